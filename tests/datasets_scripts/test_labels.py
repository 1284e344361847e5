import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relweave.datasets_scripts.counting import UTF16
from relweave.datasets_scripts.reading import read

TEXT = "Ada Lovelace was born in London."
ADA, LONDON = {"start": 0, "end": 12, "type": "Person"}, {"start": 25, "end": 31, "type": "Place"}


def document(*labels, entities=(ADA, LONDON)):
    relations = [{"head": 0, "tail": 1, "type": label} for label in labels]
    return {"text": TEXT, "entities": list(entities), "relations": relations}


@pytest.mark.parametrize(
    ("text", "head", "tail", "starts"),
    [
        ("Paris is large. Curie lived in Paris", "Curie", "Paris", (16, 31)),
        ("art : a party", "a", "art", (6, 0)),
        ("York is older than New York", "New York", "York", (19, 0)),
        ("5 is less than 5.2", "than", "5", (10, 0)),
        ("City and City", "City", "City", (0, 9)),
        ("one City", "City", "City", (4, 4)),
        ("北京很大。故宫在北京", "故宫", "北京", (5, 8)),
        ("an American poet", "poet", "America", (12, 3)),
        ("New\u00a0York, USA", " New York ", "USA", (0, 10)),
    ],
)
def test_strings_are_placed_on_sensible_mentions(text, head, tail, starts):
    (placed,) = read([{"text": text, "triple_list": [[head, "r", tail]]}])
    (relation,) = placed["relations"]
    assert (placed["entities"][relation["head"]]["start"], placed["entities"][relation["tail"]]["start"]) == starts


def test_a_string_that_is_not_in_the_text_stays_as_gold(triples, spans, found):
    corpus = read([{"text": TEXT, "triple_list": [["Byron", "r", "LONDON"]]}])
    assert triples(corpus[0]) == [("Byron", "r", "LONDON")]
    assert spans(corpus[0]) == [(None, None, "Entity")] * 2
    assert (found(corpus, "not in the text"), found(corpus, "letter case")) == (2, 1)
    again = read(corpus)
    assert (again, again.format, again.findings.lines()) == (corpus, "casrel", corpus.findings.lines())


def test_entities_without_offsets_are_placed_but_null_offsets_stay(spans):
    (placed,) = read([document(entities=[{"text": "London"}, {"text": "Ada", "start": None, "end": None}])])
    assert spans(placed) == [(25, 31, "Entity"), (None, None, "Entity")]
    assert placed["placed"]


def test_placing_is_quick_in_a_long_text_with_many_repeats():
    text = " ".join(f"the item {number} is in the box ." for number in range(10_000))
    started = time.process_time()
    (placed,) = read([{"text": text, "triple_list": [[f"the item {n}", "in", "the box"] for n in range(10_000)]}])
    assert time.process_time() - started < 5
    assert len(placed["relations"]) == 10_000


@pytest.mark.parametrize(
    ("entity", "span", "cause"),
    [
        ({"start": 24, "end": 31}, (25, 31), "trimmed"),
        ({"start": 25, "end": 99}, (25, 32), "past the text"),
        ({"start": 22, "end": 28, "text": "London"}, (25, 31), "moved"),
        ({"start": 25, "end": 31, "text": "Vienna"}, (None, None), "not in the text"),
        ({"start": 40, "end": 45}, None, "impossible"),
        ({"start": -6, "end": -1}, None, "impossible"),
    ],
)
def test_spans_are_repaired_or_counted(entity, span, cause, spans, found):
    corpus = read([document("born_in", entities=[ADA, entity])])
    assert spans(corpus[0])[1:] == ([(*span, "Entity")] if span else [])
    assert found(corpus, cause) == 1
    assert found(corpus, "left out too") == (span is None)


def test_gold_stays_as_given(spans, found):
    corpus = read([document("r", "r", entities=[ADA, {**LONDON, "end": 28, "score": 0.5}, ADA])])
    assert spans(corpus[0]) == [(0, 12, "Person"), (25, 28, "Place"), (0, 12, "Person")]
    assert (len(corpus[0]["relations"]), corpus[0]["entities"][1]["score"], found(corpus, "twice")) == (2, 0.5, 2)


def test_renaming_and_dropping(triples, found):
    corpus = read([document("a", "b", "c", "NA", "no_relation")], rename={"a": "A", "NA": "n", "typo": "x"}, drop=["b"])
    assert [label for _, label, _ in triples(corpus[0])] == ["A", "c", "n"]
    assert [found(corpus, words) for words in ("dropped", "no relation", "do not occur")] == [1, 1, 1]
    (without_people,) = read([document("a")], drop=["Person"])
    assert (len(without_people["entities"]), without_people["relations"]) == (1, [])


def test_doubtful_labels_are_pointed_out(found):
    corpus = read([document("born_in", "Born in"), document(entities=[{"start": 0, "end": 3}])])
    assert found(corpus, "only in case") == found(corpus, "beside other types") == 1


def test_scierc_labels_are_known_to_be_symmetric_in_any_file():
    assert read([document("USED-FOR", "PART-OF", "COMPARE")]).symmetric == {"COMPARE"}
    assert read([document("USED-FOR", "PART-OF", "COMPARE", "owns")]).symmetric == set()


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.text("a😀é𠮷\n", max_size=12))
def test_utf16_offsets_translate_both_ways(text):
    for offset in range(len(text) + 1):
        units = len(text[:offset].encode("utf-16-le")) // 2
        assert (UTF16.from_code_points(text)(offset), UTF16.to_code_points(text)(units)) == (units, offset)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.text("ab 1-京😀\u0301\u200d\r\n", max_size=20), st.lists(st.slices(20), min_size=2, max_size=6))
def test_any_substring_is_placed_where_it_stands(text, cuts):
    strings = [text[cut.start : cut.stop].strip() for cut in cuts]
    (placed,) = read([{"text": text, "triple_list": [[strings[0], "r", string] for string in strings]}])
    assert [placed["entities"][relation["tail"]]["text"] for relation in placed["relations"]] == strings
    assert all(text[one["start"] : one["end"]] == one["text"] for one in placed["entities"] if one["text"])
    assert all(one["start"] is not None for one in placed["entities"] if one["text"])
