import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relweave.datasets_scripts.atomic import atomic_path
from relweave.datasets_scripts.builders import to_dataset
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read
from relweave.datasets_scripts.writing import TARGETS, document_line, write

LABELS = st.sampled_from(["Person", "born in", "born_in", "/a:b", "人物", '<"&>', "#x", "-"])
WORDS = st.sampled_from(["Brno", "e\u0301", "北京", "😀", "𠮷", "👩‍🔬", "\\n", '"', "1;2"])
GAPS = st.sampled_from(["", " ", "  ", "\t", "\n", "\r\n", "\r", "\u2028"])


@st.composite
def documents(draw):
    text, edges = draw(GAPS), []
    for word in draw(st.lists(WORDS, min_size=1, max_size=6)):
        edges.append((len(text), len(text) + len(word)))
        text += word + draw(GAPS)
    if draw(st.integers(0, 5)) == 0:
        return {"text": text}
    entities = [
        {"start": min(one[0], other[0]), "end": max(one[1], other[1]), "type": draw(LABELS)}
        for one, other in draw(st.lists(st.tuples(*[st.sampled_from(edges)] * 2), min_size=1, max_size=4))
    ]
    index = st.integers(0, len(entities) - 1)
    relations = draw(st.lists(st.fixed_dictionaries({"head": index, "tail": index, "type": LABELS}), max_size=4))
    return {"text": text, "entities": entities, "relations": relations}


def in_order(corpus):
    return [{**one, "relations": sorted(one.get("relations", ()), key=str)} for one in corpus]


@pytest.mark.parametrize("target", TARGETS)
@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(records=st.lists(documents(), min_size=1, max_size=3), symmetric=st.sets(LABELS, max_size=2))
def test_round_trips(target, records, symmetric, tmp_path_factory):
    corpus, out = read(records), tmp_path_factory.mktemp("trip") / "out"
    write(corpus, out, target, symmetric)
    back = read(out)
    assert in_order(back) == in_order(corpus)
    if target in ("brat", "label-studio"):
        assert back.symmetric >= symmetric & {one["type"] for record in records for one in record.get("relations", ())}


@pytest.fixture
def predicted():
    entities = [
        {"start": 2, "end": 7, "text": "Marie", "type": "Person", "score": 0.75},
        {"start": 8, "end": 14, "text": "Pierre", "type": '<"P">', "score": 0.5},
        {"start": None, "end": None, "text": "Paris", "type": "Place"},
    ]
    relations = [{"head": 0, "tail": tail, "type": type, "score": 0.1} for tail, type in ((1, "a"), (1, "b"), (2, "c"))]
    return {"id": "x", "text": "😀 Marie Pierre", "entities": entities, "relations": relations, "placed": True}


def test_document_files_and_datasets_lose_nothing(predicted, tmp_path):
    corpus = [predicted, {"id": "y", "text": ""}, {"id": "z", "text": "Brno", "entities": [], "relations": []}]
    assert write(corpus, tmp_path / "new/a.jsonl") == []
    to_dataset(corpus).to_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "new/a.jsonl") == read(tmp_path / "a.parquet") == read(to_dataset(corpus)) == corpus
    assert read(to_dataset(corpus[1:2])) == corpus[1:2]


def test_half_a_surrogate_pair_is_escaped_or_refused():
    document = {"id": "1", "text": "北\ud83d\u2028"}
    assert document_line(document).encode() == '{"id": "1", "text": "北\\ud83d\\u2028"}\n'.encode()
    with pytest.raises(InputError, match="surrogate"):
        to_dataset([document])


def test_doccano_gets_utf16_offsets_and_losses_are_told(predicted, capsys):
    notes = "\n".join(write([predicted], None, "doccano", ["a"]))
    record = json.loads(capsys.readouterr().out)
    assert record["entities"][0] == {"id": 0, "label": "Person", "start_offset": 3, "end_offset": 8}
    assert record["relations"][1] == {"id": 1, "from_id": 0, "to_id": 1, "type": "b"}
    assert all(words in notes for words in ("1 entities without offsets", "1 relations to", "scores", "--symmetric a"))


def test_label_studio_gets_predictions_with_one_relation_per_pair(predicted, capsys):
    notes = write([predicted], None, "label-studio")
    (task,) = json.loads(capsys.readouterr().out)
    marie, _, link = task["predictions"][0]["result"]
    assert (marie["value"]["start"], marie["score"], link["labels"]) == (2, 0.75, ["a", "b"])
    interface = ElementTree.fromstring(notes[-1].partition(": ")[2])
    assert [label.get("value") for label in interface.iter("Label")] == ['<"P">', "Person"]


def test_brat_ids_stay_inside_the_folder(tmp_path):
    ids = ["../up", "/root", "a", "A", "a", "a_2", "", ".", "README", "nul", "北" * 300, "\ud800"]
    notes = write([{"id": id, "text": str(number)} for number, id in enumerate(ids)], tmp_path / "out", "brat")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(int(document["text"]) for document in read(tmp_path / "out")) == list(range(len(ids)))
    assert "file name" in notes[0]


def test_existing_files_survive(predicted, save, tmp_path):
    notes = save("mine/notes.txt", "keep")
    for out, target in (notes.parent, "brat"), (notes, "brat"), (notes.parent, "documents"), (notes / "x", "doccano"):
        with pytest.raises(InputError):
            write([predicted], out, target)

    def failing():
        yield predicted
        raise KeyboardInterrupt

    for out, target in (notes, "documents"), (notes.parent / "brat", "brat"):
        with pytest.raises(KeyboardInterrupt):
            write(failing(), out, target)
    assert (list(notes.parent.iterdir()), notes.read_text()) == ([notes], "keep")


def test_atomic_path_writes_through_links_and_keeps_the_mode(save, tmp_path):
    real, link = save("real", "old"), tmp_path / "link"
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_path(link) as partial:
        partial.write_text("new")
        assert real.read_text() == "old"
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)
