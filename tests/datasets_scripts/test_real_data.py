import hashlib

import pytest

from relweave.datasets_scripts.builders import BUILDERS
from relweave.datasets_scripts.reading import read, read_splits
from relweave.datasets_scripts.writing import TARGETS, write

CONLL04 = [(922, 3377, 1283), (231, 893, 343), (288, 1079, 422)]


def labels(corpus, key):
    return sum(len(document[key]) for document in corpus)


@pytest.mark.parametrize(
    ("folder", "format", "counts", "symmetric"),
    [
        ("conll04", "spert", CONLL04, set()),
        ("conll04_bioul", "tags", CONLL04, set()),
        ("scierc", "dygie", [(350, 5598, 3219), (50, 811, 455), (100, 1685, 974)], {"COMPARE", "CONJUNCTION"}),
        ("scierc_spert", "spert", [(551, 1685, 974)], {"Compare", "Conjunction"}),
        ("webnlg_tplinker", "tplinker", [(703, 2187, 2208)], set()),
        ("samples/brat/brat_tutorial", "brat", [(5, 66, 42)], {"Alias"}),
        ("samples/brat/materials_syntheses", "brat", [(8, 1113, 1044)], set()),
        ("samples/doccano/captier", "doccano", [(1500, 7053 - 40, 5907 - 5)], set()),
        ("samples/label_studio/biographynet", "label-studio", [(2, 13, 7)], set()),
        ("samples/label_studio/kiji", "label-studio", [(1, 5, 2)], set()),
        ("samples/prodigy/rel_component", "prodigy", [(149, 466, 267 - 34)], set()),
    ],
)
def test_counts(folder, format, counts, symmetric, real_data):
    corpora = list(read_splits(real_data / folder).values())
    assert [(len(one), labels(one, "entities"), labels(one, "relations")) for one in corpora] == counts
    assert (corpora[0].format, corpora[0].symmetric) == (format, symmetric)


@pytest.mark.parametrize(("folder", "counts"), [("webnlg", [11776, 1118, 1591]), ("webnlg_exact", [11313, 1224, 1607])])
def test_every_webnlg_triple_is_placed_on_whole_words(folder, counts, real_data, found):
    corpora = read_splits(real_data / folder).values()
    assert [labels(corpus, "relations") for corpus in corpora] == counts
    assert sum(found(corpus, "strings") + found(corpus, "not in the text") for corpus in corpora) == 0


def test_both_forms_of_conll04_agree(real_data):
    assert read(real_data / "conll04_bioul") == read(f"conll04@{real_data / 'conll04'}")


@pytest.mark.parametrize("target", TARGETS)
def test_scierc_survives_each_target(target, real_data, tmp_path, triples):
    corpus = read(real_data / "scierc", split="dev")
    write(corpus, tmp_path / "out", target, corpus.symmetric)
    back = read(tmp_path / "out")
    assert back.symmetric == corpus.symmetric
    assert {one["id"]: (one["entities"], sorted(triples(one))) for one in back} == {
        one["id"]: (one["entities"], sorted(triples(one))) for one in corpus
    }


@pytest.mark.parametrize(
    ("name", "config", "pattern"),
    [
        ("conll04", "default", "conll04/conll04_{}.json"),
        ("scierc", "default", "scierc/{}.json"),
        ("webnlg", "star", "webnlg/{}_triples.json"),
        ("webnlg", "exact", "webnlg_exact/{}_triples.json"),
    ],
)
def test_download_checksums_are_those_of_the_real_files(name, config, pattern, real_data):
    for split, remote in BUILDERS[name].downloads[config].items():
        assert hashlib.sha256((real_data / pattern.format(split)).read_bytes()).hexdigest() == remote.sha256
