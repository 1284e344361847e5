import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relweave.training.rates import freeze, learning_rates
from relweave.training.rewriting import Rewriter
from support.documents import FLAT, NESTED, document
from support.encoders import FAMILIES
from support.models import build

TRAILING = document(
    "It was Ada who was born in London, it rained.",
    [("Ada", "Person"), ("London", "Place")],
    [("Ada", "born_in", "London")],
)


@pytest.fixture(scope="module")
def rows(encoder):
    return build(encoder)[1].training_rows([*FLAT, NESTED, TRAILING])


def mentions(row):
    words = row["word_ids"]
    return [
        (tuple(row["input_ids"][(words >= start) & (words < end)]), kind) for start, end, kind in row["entity_labels"]
    ]


@settings(max_examples=25)
@given(st.integers(0, 1000), st.sampled_from([0, 0.5, 1]))
def test_labels_follow_their_words(rows, seed, swapped):
    known = {mention for row in rows for mention in mentions(row)}
    before = [row["entity_labels"].copy() for row in rows]
    rewriter = Rewriter(rows, 128, swapped, 0.5)
    varied = rewriter(random.Random(seed))
    assert len(varied) == len(rewriter) == len(rows) + 3
    assert {mention for row in varied for mention in mentions(row)} <= known
    for row, new, labels in zip(rows, varied, before, strict=False):
        assert (new["relation_labels"] == row["relation_labels"]).all()
        assert (new["entity_labels"][:, 2] == labels[:, 2]).all()
        assert (row["entity_labels"] == labels).all()
    assert (list(map(mentions, varied[: len(rows)])) == list(map(mentions, rows))) == (not swapped) or swapped == 0.5
    assert all(len(row["entity_labels"]) > 1 and not len(row["relation_labels"]) for row in varied[len(rows) :])


def test_no_row_outgrows_the_encoder(rows):
    longest = max(len(row["input_ids"]) for row in rows)
    varied = (row for seed in range(20) for row in Rewriter(rows, longest, 1, 1)(random.Random(seed)))
    assert max(len(row["input_ids"]) for row in varied) <= longest


def test_data_that_has_unrelated_rows_gets_no_more(rows):
    unrelated = [row | {"relation_labels": row["relation_labels"][:0]} for row in rows]
    assert len(Rewriter(rows + unrelated, 128, 0, 0.2)) == 2 * len(rows)


@pytest.mark.parametrize("family", FAMILIES)
def test_rates_fall_towards_the_frozen_layers(encoders, family):
    model, _ = build(encoders(family))
    assert sorted(set(learning_rates(model, 8, 0.5, 100).values())) == [2, 4, 8, 100]
    freeze(model, False, 1)
    assert sorted(set(learning_rates(model, 8, 0.5, 100).values())) == [8, 100]
