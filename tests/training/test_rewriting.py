import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relweave.training.rates import freeze, learning_rates
from relweave.training.rewriting import Rewriter
from relweave.training.unrelated import UnrelatedSentences
from support.documents import FLAT, NESTED, document
from support.encoders import FAMILIES
from support.models import build


@pytest.fixture(scope="module")
def rows(encoder):
    return build(encoder)[1].training_rows([*FLAT, NESTED])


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
    rewriter = Rewriter(rows, 128, swapped)
    varied = rewriter(random.Random(seed))
    assert len(varied) == len(rewriter) == len(rows)
    assert {mention for row in varied for mention in mentions(row)} <= known
    for row, new, labels in zip(rows, varied, before, strict=True):
        assert (new["relation_labels"] == row["relation_labels"]).all()
        assert (new["entity_labels"][:, 2] == labels[:, 2]).all()
        assert (row["entity_labels"] == labels).all()
    assert swapped == 0.5 or (list(map(mentions, varied)) == list(map(mentions, rows))) == (not swapped)


def test_no_row_outgrows_the_encoder(rows):
    longest = max(len(row["input_ids"]) for row in rows)
    varied = (row for seed in range(20) for row in Rewriter(rows, longest, 1)(random.Random(seed)))
    assert max(len(row["input_ids"]) for row in varied) <= longest


def unrelated(encoder, documents, share=1):
    _, processor = build(encoder)
    return UnrelatedSentences(documents, processor.training_rows(documents), processor, share)


@pytest.mark.parametrize("documents", [FLAT[:3], FLAT[3:4]])
def test_added_sentences_name_a_related_pair_and_have_no_relation(encoder, rows, documents):
    made = unrelated(encoder, documents * 20)(random.Random(0))
    assert len(made) == 20 * len(documents)
    assert {(len(row["entity_labels"]), len(row["relation_labels"])) for row in made} == {(2, 0)}
    known = {frozenset(mentions(row)[index] for index in link[:2]) for row in rows for link in row["relation_labels"]}
    assert {frozenset(mentions(row)) for row in made} <= known


def test_none_are_added_to_data_that_has_them_or_came_as_triples_or_is_in_another_language(encoder):
    german = document(
        "Kant lebte in Königsberg.", [("Kant", "Person"), ("Königsberg", "Place")], [("Kant", "lived_in", "Königsberg")]
    )
    for documents in ([FLAT[0], FLAT[1] | {"relations": []}], [FLAT[0] | {"placed": True}] * 2, [german] * 2):
        assert unrelated(encoder, documents, 0.5)(random.Random(0)) == []
    assert unrelated(encoder, FLAT[:2], 0.5).count == 1


@pytest.mark.parametrize("family", FAMILIES)
def test_rates_fall_towards_the_frozen_layers(encoders, family):
    model, _ = build(encoders(family))
    assert sorted(set(learning_rates(model, 8, 0.5, 100).values())) == [2, 4, 8, 100]
    freeze(model, False, 1)
    assert sorted(set(learning_rates(model, 8, 0.5, 100).values())) == [8, 100]
