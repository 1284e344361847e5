"""Algorithms 1 and 2 of the Entity Factor paper, and UniRE's losses, against values worked out by hand."""

import math

import pytest
import torch

from relweave import UnireConfig
from relweave.modeling.entity_factor import entity_factor
from relweave.modeling.spans import span_weights
from relweave.modeling.table import TableFilling
from relweave.modeling.table_decoder import block_means, decode_table, spans_by_distance
from relweave.modeling.table_spans import SpanTable


def one_hot(labels):
    return torch.nn.functional.one_hot(torch.tensor([labels]), 3).float()


def words(count, padding=0):
    return torch.tensor([[True] * count + [False] * padding])


def head(scores, **settings):
    """A table of labels null, entity and relation whose biaffine gives `scores`."""
    settings |= {"logit_dropout": 0.0, "relation_types": ["r"], "dictionary_width": 2}
    module = TableFilling(UnireConfig.from_preset("paper", **settings)).eval()
    module.biaffine.forward = lambda *_: scores
    return module


def test_algorithm_1_scales_the_rows_and_columns_of_null_words():
    scores = one_hot([[1, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0] * 5, [0] * 5])
    w = math.exp(10 / 16)  # N = 4 and m = 2, so n = 2 (8 - 2 - 1) = 10. The fifth word is padding.
    expected = torch.tensor([[1, w, 1, w], [w, 1, w, w], [1, w, 1, w], [w, w, w, 1]])
    assert torch.allclose(entity_factor(scores, words(4, 1))[0, :4, :4], expected)


@pytest.mark.parametrize(
    ("enabled", "progress", "factor"), [(True, 0.49, 1), (True, 0.5, math.exp(2 / 4)), (False, 0.9, 1)]
)
def test_the_factor_starts_after_its_share_of_training(enabled, progress, factor):
    module = head(one_hot([[1, 0], [2, 0]]), entity_factor=enabled)
    module.set_training_progress(progress)
    assert module(None, None, words(2))[0].amax(2).flatten().tolist() == pytest.approx([1, factor, factor, 1])


TABLE = one_hot([[1, 1, 0, 2], [1, 1, 0, 2], [0, 0, 0, 0], [0, 0, 0, 1]])


def test_algorithm_2_splits_where_the_mean_distance_exceeds_alpha():
    # Rows 1 and 2 differ in three cells and the columns in two: (√6 + √4) / 2 = 2.22.
    # Rows 2 and 3 differ in one cell and the columns in three: (√2 + √6) / 2 = 1.93.
    ends = {alpha: spans_by_distance(TABLE, words(4), alpha)[0].tolist() for alpha in (1.4, 1.92, 1.94, 2.22, 2.23)}
    assert ends[1.4] == ends[1.92] == [2, 0, 3, 4]
    assert ends[1.94] == ends[2.22] == [2, 0, 4, 0]
    assert ends[2.23] == [4, 0, 0, 0]
    assert spans_by_distance(TABLE, words(3, 1), 9)[0].tolist() == [3, 0, 0, 0]


def test_algorithm_2_averages_squares_and_rectangles():
    table = TABLE.clone()
    table[0, 0, 0] = torch.tensor([0.8, 0.2, 0.0])
    table[0, 1, 3] = torch.tensor([0.6, 0.0, 0.4])
    table[0, 3, :2] = torch.tensor([0.3, 0.5, 0.2])  # An entity label cannot win a rectangle.
    found = decode_table(table, torch.tensor([[2, 0, 3, 4]]), 1)
    assert found.entities.tolist() == [[0, 0, 2, 0], [0, 3, 4, 0]]
    assert found.entity_scores.tolist() == pytest.approx([3.2 / 4, 1])
    assert found.relations.tolist() == [[0, 1, 0]]
    assert found.relation_scores.tolist() == pytest.approx([1.4 / 2])


ENTITY, NO_RELATION = torch.tensor([[[0, 1, 0]]]), torch.full((1, 1, 3), -1)


def test_eq_6_is_the_mean_over_real_cells():
    scores = torch.tensor([0.5, 0.25, 0.25]).log().expand(1, 3, 3, 3)
    loss = head(scores, structure_loss_weight=0.0).loss(torch.zeros(1, 3, 2), words(2, 1), ENTITY, NO_RELATION)
    assert loss.item() == pytest.approx((math.log(4) + 3 * math.log(2)) / 4)


def test_logit_adjustment_adds_the_log_prior_in_training_only():
    module = head(torch.zeros(1, 2, 2, 3), logit_adjustment=1.0, structure_loss_weight=0.0)
    batch = {"word_ids": torch.tensor([[-1, 0, 1]]), "entity_labels": ENTITY, "relation_labels": NO_RELATION}
    module.observe_training_batches([batch])
    # Three null cells and one entity cell, with one added to each count: 4/7, 2/7, 1/7.
    loss = module.loss(torch.zeros(1, 2, 2), words(2), ENTITY, NO_RELATION)
    assert loss.item() == pytest.approx((math.log(7 / 2) + 3 * math.log(7 / 4)) / 4)
    assert not module(None, None, words(2)).any()


def test_symmetry_and_implication_losses():
    table = torch.tensor([[[[0.1, 0.9, 0.0], [0.1, 0.3, 0.6]], [[0.9, 0.1, 0.0], [0.8, 0.2, 0.0]]]])
    # The entity label differs by 0.2 across the diagonal, in two of four cells. Word 1's relation is 0.4 too likely.
    assert head(None).structure_loss(table, torch.tensor([2])).item() == pytest.approx(0.4 / 4 + 0.4 / 2)


def test_decoding_reads_the_block_means_of_the_table_that_training_fills():
    torch.manual_seed(0)
    module = SpanTable(UnireConfig(entity_types=["a", "b"], relation_types=["r", "s"], dictionary_width=8)).eval()
    torch.nn.init.normal_(module.biaffine.weight, std=0.1)
    projections = module.project(torch.randn(2, 6, 8))
    spans = torch.tensor([[1, 0, 2], [1, 1, 5], [1, 5, 6]])
    means = block_means(module(*projections, words(6).expand(2, -1))[1:], span_weights(spans[None, :, 1:], 6))[0]
    evidence = module.blocks(*projections, spans)
    heads, tails = torch.tensor([0, 0, 1, 2]), torch.tensor([0, 2, 0, 1])
    torch.testing.assert_close(evidence.types, means.diagonal().T[:, 1:3])
    torch.testing.assert_close(evidence.relations(heads, tails), (means[..., 3:] - means[..., :1])[heads, tails])
