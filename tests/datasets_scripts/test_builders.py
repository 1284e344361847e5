import hashlib
import threading
from collections import Counter
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import datasets
import pytest

from relweave.datasets_scripts.builders import BUILDERS, FEATURES
from relweave.datasets_scripts.builders.download import Remote
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read, read_splits
from relweave.datasets_scripts.sampling import sample_capped


def rows(numbers, *predicates):
    spo = [{"subject": "a", "predicate": predicate, "object": {"@value": "b"}} for predicate in predicates]
    return [{"text": f"a b {number}", "spo_list": spo} for number in numbers]


def tally(corpus):
    return Counter(relation["type"] for document in corpus for relation in document["relations"])


@pytest.fixture
def served(save, tmp_path, monkeypatch):
    """Point the WebNLG builder at a server on loopback, with an empty cache."""
    file = save("served/train.json", rows([1], "r"))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=file.parent))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    remote = Remote(f"http://127.0.0.1:{server.server_port}/train.json", hashlib.sha256(file.read_bytes()).hexdigest())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(BUILDERS["webnlg"], "downloads", {"star": {"train": remote}})
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    yield file
    server.shutdown()
    server.server_close()


def test_a_download_is_cached(served):
    expected = read(served)
    assert read("webnlg") == expected
    served.unlink()
    assert read("webnlg") == expected


def test_a_changed_or_missing_download_is_refused(served, tmp_path):
    served.write_text("changed")
    with pytest.raises(InputError, match=r"checksum.*webnlg:star@FOLDER"):
        read("webnlg")
    served.unlink()
    with pytest.raises(InputError, match=r"cannot be downloaded.*404"):
        read("webnlg")
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("data", "message"),
    [("duie", "does not allow redistribution"), ("duie:big", "full, balanced"), ("duie@nowhere", "no such folder")],
)
def test_builder_mistakes(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_balanced_duie_is_capped_and_leaks_nothing(save, tmp_path):
    save("duie_train.json/duie_train.json", rows(range(400), "often"))
    save("more_train.json", rows(range(400, 403), "often", "rare"))
    save("dev_data/dev_data.json", rows(range(100), "often"))
    save("duie_test2.json", [{"text": "unlabelled"}])
    splits = read_splits(f"duie:balanced@{tmp_path}")
    assert [tally(corpus) for corpus in splits.values()] == [{"often": 230, "rare": 3}, {"often": 46}, {"often": 46}]
    together = [document for corpus in splits.values() for document in corpus]
    assert len({one["text"] for one in together}) == len({one["id"] for one in together}) == len(together)
    assert [len(corpus) for corpus in read_splits(f"duie@{tmp_path}").values()] == [403, 100]


def test_the_sample_depends_on_the_seed_alone():
    corpus = read(rows(range(50), "r", "r"))
    assert sample_capped(corpus, 9, seed=1) == sample_capped(corpus, 9, seed=1) != sample_capped(corpus, 9, seed=2)
    assert tally(sample_capped(corpus, 9)) == {"r": 8}


@pytest.mark.parametrize("name", BUILDERS)
def test_builders_work_through_datasets(name, save, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    save("data/train.json", rows([1, 2], "r"))
    folder = save("data/dev.json", rows([3], "r")).parent
    builder = BUILDERS[name](data_dir=str(folder), cache_dir=str(tmp_path / "cache"))
    builder.download_and_prepare()
    built = builder.as_dataset()
    assert (list(built), built["train"].features) == (["train", "validation"], FEATURES)
    assert read_splits(built) == read_splits(f"{name}@{folder}")
    assert builder.info.citation and builder.info.license and builder.info.homepage
