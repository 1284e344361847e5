import torch

from relweave.modeling.span_scorer import likely_spans


def test_of_overlapping_spans_only_the_best_stays_unless_they_may_nest():
    logits = torch.full((1, 5, 5), -torch.inf)
    for first, last, logit in [(0, 1, 2.0), (1, 2, 3.0), (2, 2, 1.0), (3, 3, -0.5), (4, 4, 0.5)]:
        logits[0, first, last] = logit
    assert likely_spans(logits, nested=True)[0].nonzero().tolist() == [[0, 1], [1, 2], [2, 2], [3, 3], [4, 4]]
    assert likely_spans(logits, nested=False)[0].nonzero().tolist() == [[1, 2], [3, 3], [4, 4]]
