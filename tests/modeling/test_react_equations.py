"""Eq. 13 to 22 of the REACT paper, against values worked out by hand for features of width one."""

import math

import pytest
import torch

from relweave import ReactConfig
from relweave.modeling.cascade_nearest import pair_nearest
from relweave.modeling.spans import span_means
from relweave.modeling.taggers import TailTagger

# Three words and one of padding. The head is words 0 and 1.
FEATURES = torch.tensor([[[1.0], [3.0], [-1.0], [99.0]]])
MASK = torch.tensor([[True, True, True, False]])
HEAD = torch.tensor([[0, 0, 2]])
# v = 2 and S_g = 1, so e = 2 tanh(0.5 v - S_g + 0.25 s) = 0.4898, 1.2703, -0.4898.
ALPHA = [0.28107, 0.61341, 0.10552]


def tagger(**settings):
    module = TailTagger(1, ReactConfig.from_preset("paper", relation_types=["r"], **settings))
    weights = {
        "attention.head.weight": [[0.5]],
        "attention.sentence.weight": [[-1.0]],
        "attention.word.weight": [[0.25]],
        "attention.score.weight": [[2.0]],
        "gate.sentence.weight": [[math.log(3)]],
        "gate.sentence.bias": [0.0],
        "gate.word.weight": [[2.0]],
        "gate.word.bias": [-1.0],
        "gate.value.weight": [[1.0], [-2.0]],
        "gate.value.bias": [0.0, 0.5],
    }
    module.load_state_dict({name: torch.tensor(value) for name, value in weights.items()}, strict=False)
    return module


def fused(**settings):
    return tagger(**settings).fuse(FEATURES, MASK, HEAD)[0, :3].T.tolist()


def near(values):
    return pytest.approx(values, abs=2e-4)


def test_eq_13_averages_the_heads_words():
    assert span_means(FEATURES, torch.tensor([[[0, 2], [1, 3], [2, 3]]])).flatten().tolist() == [2, 1, -1]


def test_eq_15_and_16_weigh_real_words_only():
    weights = tagger().attention(FEATURES, MASK, torch.tensor([[1.0]]), torch.tensor([[2.0]]), HEAD[:, 0])
    assert weights[0].tolist() == near([*ALPHA, 0])


def test_eq_14_to_18_scale_each_word_by_its_weight():
    seen, plain = fused(entity_gate=False)
    assert seen == near([0.28107, 1.84023, -0.10552])
    assert plain == [1, 3, -1]


def test_eq_19_to_22_gate_and_join():
    first, second, plain = fused()
    # sigmoid(ln 3 * S_g) = 0.75, times tanh(s^k).
    assert first == near([0.20542, 0.71312, -0.07885])
    # sigmoid(2 s^k - 1) = 0.39225, 0.93586, 0.22952, times tanh(0.5 - 2 s^k) = -0.06206, -0.99655, 0.61133.
    assert second == near([-0.02434, -0.93263, 0.14031])
    assert plain == [1, 3, -1]


def test_default_changes_multiply_by_n_and_add_the_head():
    seen, _ = fused(entity_gate=False, rescale_attention=True, add_head_vector=True)
    assert seen == near([2.84321, 7.52069, 1.68344])


def test_without_attention_the_head_is_added():
    assert fused(entity_attention=False, entity_gate=False)[0] == [3, 5, 1]


def test_each_start_takes_the_nearest_end_at_or_after_it():
    starts, ends = [1, 1, -1, 1, 1, -1], [-1, -1, 1, 1, -1, 1]
    logits = torch.tensor([starts, ends], dtype=torch.float).T[None, :, None]
    spans, _ = pair_nearest(logits, torch.tensor([[True] * 5 + [False]]))
    assert spans.tolist() == [[0, 0, 3, 0], [0, 1, 3, 0], [0, 3, 4, 0]]
