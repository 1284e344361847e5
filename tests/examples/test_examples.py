import pytest
from matplotlib.image import imread

import relweave
from support.programs import ROOT, run_python


def test_datasets_map(checkpoints):
    assert run_python(ROOT / "examples/map_dataset.py", checkpoints("react")).splitlines() == [
        "It rained. []",
        "Ada Lovelace was born in London. [('Ada Lovelace', 'born_in', 'London')]",
    ]


def test_the_sample_needs_no_repair_and_its_splits_are_apart():
    splits = relweave.read_splits(ROOT / "examples/sample")
    assert {name: corpus.findings.counts() for name, corpus in splits.items()} == {"train": {}, "test": {}}
    assert not {one["text"] for one in splits["train"]} & {one["text"] for one in splits["test"]}


@pytest.mark.parametrize("name", ["unire", "react"])
def test_pictures(checkpoints, name, tmp_path):
    text = "Ada Lovelace was born in London $x^$."
    run_python(ROOT / "examples/pictures.py", checkpoints(name), text, tmp_path / "picture.png")
    red, _, blue, _ = imread(tmp_path / "picture.png").T
    assert (abs(red - blue) > 0.2).mean() > 0.01
