import io
import subprocess
import sys
import tracemalloc

import datasets
import pytest

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files import text as text_files
from relweave.datasets_scripts.reading import read, read_splits, stream_texts

SENTENCE = '"Emma" is by Austen, Jane.'
QUOTED = '"""Emma"" is by Austen, Jane."'


def texts(documents):
    return [document["text"] for document in documents]


@pytest.mark.parametrize(
    "content",
    [
        f"text,head,relation,tail\n{QUOTED},Emma,by,Austen\n",
        f"\ufeffNovels;;;\r\n;;;\r\nText;HEAD ;Relation;Tail;\r\n{QUOTED};Emma;by;Austen;\r\n;;;\r\n\r\n",
        f"sep=|\nsubject|predicate|object|sentence\nEmma|by|Austen|{QUOTED}",
        f"text\thead\trelation\ttail\r{SENTENCE}\tEmma\tby\tAusten\r",
        f"text\thead\trelation\ttail\n{QUOTED}\tEmma\tby\tAusten\ntext\thead\trelation\ttail\n",
        f"head, relation, tail, text\nEmma, by, Austen, {QUOTED}\n",
        f"text,head,head start,head end,relation,tail,tail_start,tail_end\n{QUOTED},Emma,1,5.0,by,Austen,13,19\n",
    ],
)
def test_tables_as_people_save_them(content, save, triples):
    (document,) = read(save("a.csv", content))
    assert (document["text"], triples(document)) == (SENTENCE, [("Emma", "by", "Austen")])


def test_rows_with_one_text_are_one_document(save, triples):
    rows = ["id,text,head,relation,tail", "x,a b,a,r,b", "y,c d,,,", "z,a b,b,r,a", "w,e f,e,none,f"]
    path = save("a.csv", "\n".join(rows))
    related, unannotated, negative = read(path)
    assert (related["id"], triples(related)) == ("x", [("a", "r", "b"), ("b", "r", "a")])
    assert unannotated == {"id": "y", "text": "c d"}
    assert negative["relations"] == []
    assert [document["id"] for document in stream_texts(path)] == ["x", "y", "z", "w"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", "", r"a\.jsonl:1: empty"),
        ("a.json", "[]", r"a\.json:1: empty"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', r"a\.jsonl:3: not valid JSON"),
        ("a.json", '[\n{"text": "a"},\n{"text": "b"}\n', r"a\.json:4: .*cut short"),
        ("a.json", '[\n{"text": "a"},\n7]', r"a\.json:3 \(record 2\): a record must be an object"),
        ("a.jsonl", '{"body": "a"}', r"a\.jsonl:1: no field 'text'.*body"),
        ("a.jsonl", '{"text": ' + "[" * 100_000 + "}", r"a\.jsonl:1: JSON nested too deeply"),
        ("a.jsonl", '{"text": ' + "9" * 10_000 + "}", r"a\.jsonl:1: a number"),
        ("a.csv", "text\nParis\nGödel\n".encode("cp1252"), r"a\.csv:3: not UTF-8"),
        ("a.txt", "Gödel".encode("utf-16"), r"a\.txt:1: not UTF-8"),
        ("a.xlsx", b"PK\x03\x04\x00", r"a\.xlsx:1: a zip archive"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,"c\n3,d\n', r"a\.csv:4: a quoted cell is not closed"),
        ("a.csv", "id,text\n1,a, b\n", r"a\.csv:2: 3 cells"),
        ("a.csv", "id,text\n1,a\n2", r"a\.csv:3: the row ends"),
        ("a.csv", "text,text\na,b", r"a\.csv:1: .* twice"),
        ("a.xml", "<corpus/>", r"a\.xml:1: unknown format"),
        ("a.parquet", b"PAR1 cut", r"a\.parquet: not a sound Parquet file"),
        ("a.jsonl.gz", b"\x1f\x8b\x08", r"a\.jsonl\.gz: cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_stop_with_file_line_and_cause(name, content, message, save):
    for reader in read, stream_texts:
        with pytest.raises(InputError, match=message):
            list(reader(save(name, content)))


@pytest.mark.parametrize("content", ["a" * 200, "a\n" * 100])
def test_the_size_limit(content, save, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_RECORD", 100)
    with pytest.raises(InputError, match="more than 100 characters"):
        read(save("a.txt", content))


@pytest.mark.parametrize(
    "names",
    [
        ("x_train.json", "x_dev.json", "x_test.json"),
        ("Train.jsonl", "valid.json", "test.ndjson"),
        ("training/a.json", "validation/b.json", "testing/c/d.json"),
        ("data/train-00000-of-00001.json", "data/validation-00000-of-00001.json", "data/test-00000-of-00001.json"),
        ("train.txt", "dev.txt", "test.txt"),
    ],
)
def test_folders_of_splits(names, save, tmp_path):
    save("README.md", "About")
    for split, name in zip(("train", "dev", "test"), names, strict=True):
        save(name, [{"text": split}])
    assert {split: texts(corpus) for split, corpus in read_splits(tmp_path).items()} == {
        split: [split] for split in ("train", "dev", "test")
    }
    assert [(one["id"], one["text"]) for one in read(tmp_path)] == [("1", "train"), ("2", "dev"), ("3", "test")]
    assert read(tmp_path, split="validation") == [{"id": "1", "text": "dev"}]


def test_other_files_beside_splits_are_reported_and_rivals_refused(save, tmp_path, found):
    for name in "x_train.json", "x_test.json", "predictions_test.json", "rel2id.json":
        save(name, [{"text": name}])
    assert texts(corpus := read(tmp_path)) == ["x_train.json", "x_test.json"]
    assert found(corpus, "not read") == 1
    with pytest.raises(InputError, match="no dev split, only train, test"):
        read(tmp_path, split="dev")
    save("x_dev.json", [{"text": ""}])
    save("x_val.json", [{"text": ""}])
    with pytest.raises(InputError, match="could each be the dev split"):
        read(tmp_path)


def test_text_files_are_documents_with_their_text_unchanged(save, tmp_path, caplog):
    for name, content in {
        "10.txt": "a\r\n\r\nb ",
        "2.txt": "",
        "sub/test.txt": '{"a": 1}',
        "scan.pdf": "",
        ".hidden.txt": "",
    }.items():
        save(name, content)
    assert [tuple(one.values()) for one in stream_texts(tmp_path)] == [
        ("2", ""),
        ("10", "a\r\n\r\nb "),
        ("sub/test", '{"a": 1}'),
    ]
    assert "scan.pdf" in caplog.text


def test_a_chosen_column_keeps_ids_and_empty_texts(save):
    expected = [{"id": "007", "text": "a\r\nb"}, {"id": "8", "text": ""}]
    table = save("a.csv", 'ID,text,Body\n007,x,"a\r\nb"\n8,y,\n')
    lines = save("a.jsonl", [{"id": "007", "body": "a\r\nb", "tokens": ["x"]}, {"id": 8, "body": None}])
    assert list(stream_texts(table, text_column="body")) == list(stream_texts(lines, text_column="body")) == expected


def test_standard_input_is_read_only_as_far_as_needed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO('{"text": "é"}\nbroken'.encode()), encoding="ascii"))
    stream = stream_texts("-")
    assert next(stream) == {"id": "1", "text": "é"}
    with pytest.raises(InputError, match="standard input:2"):
        next(stream)


@pytest.mark.parametrize(("header", "line"), [("", '{"text": "%s"}\n'), ("text\n", "%s\n")])
def test_streaming_takes_constant_memory(header, line, save):
    path = save("large", header + line % ("word " * 2000) * 500)
    tracemalloc.start()
    count = sum(1 for _ in stream_texts(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 1_000_000) == (500, True)


def test_datasets_in_memory_on_disk_and_as_parquet(tmp_path, spans):
    tags = datasets.List(datasets.ClassLabel(names=["O", "B-Place"]))
    features = datasets.Features(tokens=datasets.List(datasets.Value("string")), ner_tags=tags)
    dataset = datasets.Dataset.from_dict({"tokens": [["in", "Brno"]], "ner_tags": [[0, 1]]}, features)
    dataset.to_parquet(tmp_path / "data.bin")
    datasets.DatasetDict(validation=dataset).save_to_disk(tmp_path / "saved")
    for data in dataset, dataset.to_iterable_dataset(), tmp_path / "data.bin", tmp_path / "saved":
        assert spans(read(data)[0]) == [(3, 7, "Place")]
    assert list(read_splits(tmp_path / "saved")) == ["dev"]


def test_hub_ids_and_mistyped_paths(monkeypatch, tmp_path):
    asked = []

    def load_dataset(id, config):
        asked.append((id, config))
        if id != "owner/name":
            raise FileNotFoundError("not on the Hub")
        return datasets.DatasetDict(test=datasets.Dataset.from_list([{"text": "Brno"}]))

    monkeypatch.setattr(datasets, "load_dataset", load_dataset)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    assert read_splits("owner/name:small") == {"test": [{"id": "1", "text": "Brno"}]}
    for path in "train.jsonl", "dta/train.jsonl", "data/trian", "./x", "corpus", "", "x" * 5000, "dta/corpus":
        with pytest.raises(InputError, match="no such file"):
            read(path)
    assert asked == [("owner/name", "small"), ("dta/corpus", None)]


def test_small_files_need_no_heavy_library(save):
    save("brat/a.txt", "Brno")
    paths = [save("brat/a.ann", "T1\tPlace 0 4\tBrno").parent, save("a.csv", "text\na"), save("a.json", [{"text": ""}])]
    script = (
        "import sys; from relweave.datasets_scripts import reading, writing\n"
        "for path in sys.argv[1:]: writing.write(reading.read(path), None)\n"
        "print({'torch', 'transformers', 'datasets', 'pandas', 'pyarrow'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True, check=True).stdout
    assert output.splitlines()[3:] == ["set()"]
