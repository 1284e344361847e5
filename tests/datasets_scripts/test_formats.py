"""The same sentence in every format: clean, as people save it, and damaged."""

import copy
import gzip
import json
import random

import pytest

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read, stream_texts
from relweave.datasets_scripts.writing import document_line

TEXT = "Kurt Gödel was born in Brno ."
TOKENS = TEXT.split()
LINK = {"head": 0, "tail": 1, "type": "born_in"}


def region(id, start, end, label):
    value = {"start": start, "end": end, "text": TEXT[start:end], "labels": [label]}
    return {"id": id, "type": "labels", "value": value}


RECORDS = {
    "documents": {
        "text": TEXT,
        "entities": [{"start": 0, "end": 10, "type": "Person"}, {"start": 23, "end": 27, "type": "Place"}],
        "relations": [LINK],
    },
    "spert": {
        "tokens": TOKENS,
        "entities": [{"start": 0, "end": 2, "type": "Person"}, {"start": 5, "end": 6, "type": "Place"}],
        "relations": [LINK],
    },
    "tags": {"tokens": TOKENS, "tags": ["B-Person", "L-Person", "O", "O", "O", "U-Place", "O"], "relations": [LINK]},
    "dygie": {
        "sentences": [TOKENS[:3], TOKENS[3:]],
        "ner": [[[0, 1, "Person"]], [[5, 5, "Place"]]],
        "relations": [[], [[0, 1, 5, 5, "born_in"]]],
    },
    "dygie-predictions": {
        "sentences": [TOKENS],
        "predicted_ner": [[[0, 1, "Person", 3.2, 0.9], [5, 5, "Place"]]],
        "predicted_relations": [[[0, 1, 5, 5, "born_in"]]],
    },
    "casrel": {"text": TEXT, "triple_list": [["Kurt Gödel", "born_in", "Brno"]]},
    "tplinker": {
        "text": TEXT,
        "relation_list": [
            {
                "subject": "Kurt Gödel",
                "object": "Brno",
                "predicate": "born_in",
                "subj_char_span": [0, 10],
                "obj_char_span": [23, 27],
            }
        ],
        "entity_list": [
            {"text": "Kurt Gödel", "type": "Person", "char_span": [0, 10]},
            {"text": "Brno", "type": "Place", "char_span": [23, 27]},
        ],
    },
    "duie": {
        "text": TEXT,
        "spo_list": [
            {
                "subject": "Kurt Gödel",
                "subject_type": "Person",
                "predicate": "born_in",
                "object": {"@value": "Brno"},
                "object_type": {"@value": "Place"},
            }
        ],
    },
    "doccano": {
        "text": TEXT,
        "entities": [
            {"id": 7, "label": "Person", "start_offset": 0, "end_offset": 10},
            {"id": 9, "label": "Place", "start_offset": 23, "end_offset": 27},
        ],
        "relations": [{"id": 1, "from_id": 7, "to_id": 9, "type": "born_in"}],
    },
    "label-studio": {
        "data": {"text": TEXT},
        "annotations": [
            {
                "result": [
                    region("a", 0, 10, "Person"),
                    region("b", 23, 27, "Place"),
                    {"type": "relation", "from_id": "b", "to_id": "a", "direction": "left", "labels": ["born_in"]},
                ]
            }
        ],
    },
    "prodigy": {
        "text": TEXT,
        "answer": "accept",
        "spans": [
            {"start": 0, "end": 10, "token_end": 1, "label": "Person"},
            {"start": 23, "end": 27, "label": "Place"},
        ],
        "relations": [{"head": 1, "child": 5, "child_span": {"start": 23, "end": 27}, "label": "born_in"}],
    },
    "triples": {
        "text": TEXT,
        "head": "Kurt Gödel",
        "relation": "born_in",
        "tail": "Brno",
        "head_type": "Person",
        "tail_type": "Place",
    },
}
SAVED = {
    "lines": lambda record: json.dumps(record, ensure_ascii=False).encode(),
    "bom-crlf-blank": lambda record: f"\r\n{json.dumps(record, ensure_ascii=False)}\r\n\r\n".encode("utf-8-sig"),
    "list": lambda record: json.dumps([record]).encode(),
    "indented-list": lambda record: json.dumps([record], indent=2).replace("\n", "\r\n").encode(),
    "indented-object": lambda record: json.dumps(record, indent=2, sort_keys=True).encode(),
}
CSV = f"text,head,relation,tail\n{TEXT},Kurt Gödel,born_in,Brno\n"
ANN = (
    "T1\tPerson 0 10\tKurt Gödel\nT2\tPlace 23 27\tBrno\nR1\tborn_in Arg1:T1 Arg2:T2\nE1\tX:T1 Role:T2\n*\tSame T1 T2\n"
)


@pytest.mark.parametrize("name", RECORDS)
def test_each_format_is_recognised_however_it_is_saved(name, save, spans, triples):
    types = ("Entity", "Entity") if name == "casrel" else ("Person", "Place")
    for encode in SAVED.values():
        path = save("export.dat", encode(RECORDS[name]))
        corpus = read(path)
        assert corpus.format == name
        assert spans(corpus[0]) == [(0, 10, types[0]), (23, 27, types[1])]
        assert triples(corpus[0]) == [("Kurt Gödel", "born_in", "Brno")]
        assert corpus[0].get("placed", False) == (name in ("casrel", "duie", "triples"))
        assert corpus.findings.lines() == []
        assert read(path, format=name) == corpus
        assert list(stream_texts(path)) == [{"id": "1", "text": TEXT}]


def test_compressed_files_and_json_named_txt_are_read(save):
    content = SAVED["lines"](RECORDS["duie"])
    assert read(save("a.jsonl.gz", gzip.compress(content))) == read(save("a.txt", content)) == read([RECORDS["duie"]])


def test_a_file_may_mix_formats_and_unannotated_rows():
    corpus = read([{"text": "Brno"}, RECORDS["doccano"], RECORDS["spert"], RECORDS["doccano"]])
    assert [len(document.get("relations", "no")) for document in corpus] == [2, 1, 1, 1]
    assert corpus.format == "doccano"


def test_offsets_beside_both_text_and_tokens_are_told_apart():
    expected = read([RECORDS["documents"]])
    assert read([{**RECORDS["spert"], "text": TEXT}]) == expected
    assert read([{**RECORDS["documents"], "tokens": TOKENS}]) == expected


def test_unknown_labels_and_a_wrong_format_do_not_pass_unseen(found):
    assert found(read([{"text": TEXT, "facts": [1]}]), "not read: facts") == 1
    assert found(read([RECORDS["casrel"]], format="tplinker"), "not read: triple_list") == 1


def assert_sound_or_refused(data, name):
    try:
        corpus = read(data)
    except InputError as error:
        assert name in str(error) and "\n" not in str(error)
        return
    for document in corpus:
        assert json.loads(document_line(document)) == document
        for entity in document.get("entities", ()):
            assert entity["start"] is None or document["text"][entity["start"] : entity["end"]] == entity["text"] != ""
        for relation in document.get("relations", ()):
            assert {relation["head"], relation["tail"]} <= set(range(len(document["entities"])))


def damage(content, rng):
    place = rng.randrange(len(content))
    noise = rng.choice([b"", b"9", b"-", b'"', b"\n", b",", b"\t", b":", b";", b" ", b"[", bytes([rng.randrange(256)])])
    return content[:place] + noise + content[place + rng.choice([0, 1, 1, 3, 20, 10_000]) :]


@pytest.mark.parametrize("name", [*RECORDS, "csv", "brat"])
def test_damaged_bytes_give_sound_documents_or_one_message(name, save):
    rng = random.Random(name)
    save("damaged.txt", TEXT)
    file = {"csv": "damaged.csv", "brat": "damaged.ann"}.get(name, "damaged.json")
    content = {"csv": CSV, "brat": ANN}.get(name) or json.dumps(RECORDS[name])
    for _ in range(100):
        assert_sound_or_refused(save(file, damage(content.encode(), rng)), file)


def paths(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (key,)
        yield from ((key, *rest) for rest in paths(item))


@pytest.mark.parametrize("name", RECORDS)
def test_any_wrong_value_gives_sound_documents_or_one_message(name):
    wrong = [
        None,
        True,
        -1,
        3,
        10**30,
        0.5,
        float("nan"),
        "",
        " ",
        "x\ud800",
        [],
        [[]],
        [None],
        [[1, 2, 3]],
        {},
        {"a": 1},
    ]
    for *parents, last in paths(RECORDS[name]):
        for value in wrong:
            record = part = copy.deepcopy(RECORDS[name])
            for key in parents:
                part = part[key]
            part[last] = value
            assert_sound_or_refused([record], "record 1")
            if (parents or [last])[0] not in ("text", "tokens", "sentences", "data"):
                assert [document["text"] for document in stream_texts([record])] == [TEXT]


def test_tags_in_other_schemes(spans, found):
    corpus = read([{"tokens": list("abcdefg"), "ner_tags": ["I-X", "I-X", "B-X", "I-Y", "S-Y", "B-Z", "E-Z"]}])
    assert spans(corpus[0]) == [(0, 3, "X"), (4, 5, "X"), (6, 7, "Y"), (8, 9, "Y"), (10, 13, "Z")]
    assert found(corpus, "first tag") == 2
    with pytest.raises(InputError, match="1 tags for 2 tokens"):
        read([{"tokens": ["a", "b"], "tags": ["O"]}])


def test_dygie_brackets_and_unlisted_arguments(triples, found):
    record = {"doc_key": "k", "sentences": [["NATO", "-LRB-", "OTAN", "-RRB-"]], "relations": [[[0, 0, 2, 2, "alias"]]]}
    corpus = read([record])
    assert (corpus[0]["id"], corpus[0]["text"]) == ("k", "NATO ( OTAN )")
    assert triples(corpus[0]) == [("NATO", "alias", "OTAN")]
    assert found(corpus, "not listed") == 2


def test_duie_slots_become_relations_of_the_subject(triples):
    first = {"subject": "居里夫人", "predicate": "born", "object": "华沙", "object_type": "City"}
    second = {
        "subject": "居里夫人",
        "predicate": "won",
        "object": {"@value": "诺贝尔奖", "onDate": "1903年", "inWork": None},
    }
    (document,) = read([{"text": "居里夫人生于华沙，1903年得诺贝尔奖。", "spo_list": [first, second]}])
    assert triples(document) == [
        ("居里夫人", "born", "华沙"),
        ("居里夫人", "won", "诺贝尔奖"),
        ("居里夫人", "won_onDate", "1903年"),
    ]


def test_relations_between_strings_are_triples(triples):
    (document,) = read([{"text": TEXT, "relations": [{"head": "Kurt Gödel", "type": "born_in", "tail": "Brno"}]}])
    assert triples(document) == [("Kurt Gödel", "born_in", "Brno")]


def test_a_types_file_declares_symmetric_relations_under_their_new_names(save):
    save("x_types.json", [{"relations": {"born_in": {"symmetric": True}, "other": {"symmetric": False}}}])
    assert read(save("x.json", [RECORDS["spert"]]), rename={"born_in": "from"}).symmetric == {"from"}
