import json

import pytest

from relweave import InputError, score
from relweave.metrics.pairing import positions_for
from support.documents import FLAT, document

TEXT = "Ada met Babbage in London"
ENTITIES = [("Ada", "Person"), ("Babbage", "Person"), ("London", "Place")]
GOLD = document(TEXT, ENTITIES, [("Ada", "met", "Babbage"), ("Ada", "in", "London")])


def f1s(scores):
    return [round(scores[f"relation_{name}_f1"]) for name in ("strict", "boundaries", "text")]


def test_a_wrong_entity_type_fails_only_the_strict_score():
    scores = score([GOLD], [document(TEXT, [*ENTITIES[:2], ("London", "Person")], [("Ada", "in", "London")])])
    assert f1s(scores) == [0, 67, 67]
    assert (scores["relation_boundaries_precision"], scores["relation_boundaries_recall"]) == (100, 50)
    assert scores["relation_boundaries_macro_f1"] == 50
    assert scores["per_type"]["entity"]["Person"]["f1"] == 80


def test_another_mention_passes_only_the_text_score():
    gold = document("Ada, yes Ada, in London", [("Ada", "Person"), ("London", "Place")], [("Ada", "in", "London")])
    predicted = gold | {"entities": [{"start": 9, "end": 12, "type": "Person"}, gold["entities"][1]]}
    assert f1s(score([gold], [predicted])) == [0, 0, 100]


def test_symmetric_relations_match_either_way_and_count_once():
    both = document(TEXT, ENTITIES, [("Babbage", "met", "Ada"), ("Ada", "met", "Babbage"), ("Ada", "in", "London")])
    assert f1s(score([GOLD], [both])) == [80, 80, 80]
    assert f1s(score([GOLD], [both], ["met"])) == f1s(score([both], [GOLD], ["met"])) == [100, 100, 100]
    assert f1s(score([GOLD], [both], "met")) == [100, 100, 100]
    assert f1s(score([GOLD], [both], "never_met")) == [80, 80, 80]


def test_gold_that_is_not_in_the_text_counts_as_missed():
    gold = GOLD | {"entities": [*GOLD["entities"][:2], {"start": None, "end": None, "text": "UK", "type": "Place"}]}
    assert score([gold], [gold])["relation_strict_recall"] == 50
    assert score([gold], [GOLD])["relation_text_recall"] == 50


def test_unannotated_gold_is_not_a_negative():
    scores = score([GOLD, {"id": "1", "text": TEXT}], [GOLD, GOLD])
    assert (scores["documents"], scores["relation_strict_precision"]) == (1, 100)


def test_predictions_are_found_in_any_order_and_none_may_be_missing():
    assert positions_for(FLAT, FLAT[::-1]) == [4, 3, 2, 1, 0]
    with pytest.raises(InputError, match=r"1 of 5 gold documents.*'ada'"):
        positions_for(FLAT, FLAT[1:])


def test_it_gives_sperts_own_figures(real_data, command):
    folder = real_data / "conll04"
    scores = json.loads(
        command("score", folder / "conll04_test.json", folder / "spert_predictions_test.json", "--json").out
    )
    names = ("entity", "relation_boundaries", "relation_strict")
    assert [round(scores[f"{name}_f1"], 2) for name in names] == [83.40, 61.85, 60.43]
    assert [round(scores[f"{name}_macro_f1"], 2) for name in names] == [79.85, 63.06, 61.64]
