import json

import pytest

import relweave
from relweave.inspection.language import guess_language
from relweave.inspection.report import inspect_splits
from relweave.inspection.windowing import fit_windows, split_examples
from relweave.metrics.overlap import overlap_classes
from support.documents import FLAT, NESTED, SHARED_PAIR, document, write_documents
from support.programs import run_python


def report(train, **others):
    return inspect_splits({name: relweave.read(part) for name, part in {"train": train, **others}.items()})


def test_overlap_classes():
    assert [overlap_classes(one) for one in (*FLAT[:2], SHARED_PAIR, FLAT[-1])] == [{"Normal"}, {"SEO"}, {"EPO"}, set()]


def test_the_model_is_the_one_that_can_represent_the_data():
    assert report(FLAT)["model"] == "unire"
    baselines = {"casrel": 75, "tplinker": 100, "rsan": 75, "pure": 75}
    many = [FLAT[0] | {"relations": [{"head": 0, "tail": 1, "type": f"r{number}"}]} for number in range(21)]
    assert report(many)["model"] == "react"
    harder = report([SHARED_PAIR, NESTED])
    assert harder["model"] == "unire"
    assert inspect_splits({"train": relweave.read([SHARED_PAIR])}, presets=["paper"])["model"] == "react"
    assert harder["splits"]["train"]["best_recall"] == {
        "default": {"unire": 100, "react": 100} | baselines,
        "paper": {"unire": 50, "react": 75} | baselines,
    }


def test_shared_texts_and_unreachable_labels_are_counted():
    apart = document("Londoners.\n\nAda", [("London", "Place"), ("Ada", "Person")], [("Ada", "born_in", "London")])
    found = report(FLAT, dev=[FLAT[0], apart])
    assert found["shared_texts"] == {"dev in train": 1}
    assert sorted(found["splits"]["dev"]["out_of_reach"].items()) == [
        ("entities that start or end inside a word (learnt as the whole word)", 1),
        ("relations that fit no window", 1),
    ]
    assert found["splits"]["dev"]["best_recall"]["default"]["react"] == 50


def test_windows_follow_the_data():
    assert fit_windows(split_examples(FLAT)) == (64, 16, True)
    far = document(f"Ada left. {'It rained. ' * 30}London", [("Ada", "P"), ("London", "P")], [("Ada", "in", "London")])
    assert fit_windows(split_examples([far])) == (188, 94, False)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ada Lovelace was born in London.", "en"),
        ("周杰伦的专辑Jay在台北发行。", "zh"),
        ("夏目漱石は東京で生まれた。", "multilingual"),
        ("Rembrandt werd geboren in Leiden.", "multilingual"),
        ("Пушкин родился в Москве.", "multilingual"),
    ],
)
def test_language(text, language):
    assert guess_language([{"text": text}]) == language


def test_the_command(command, tmp_path):
    data = write_documents(tmp_path / "data.jsonl", [*FLAT, {"text": "Unfinished."}])
    split = json.loads(command("inspect", data, "--json").out)["splits"]["train"]
    assert (split["documents"], split["unannotated_documents"], split["relation_types"]["born_in"]) == (6, 1, 4)
    assert "Normal 50.0%, SEO 50.0%, EPO 0.0%" in command("inspect", data).out


def test_commands_without_a_model_do_not_import_torch(flat_file):
    script = f"""
import sys
from relweave.cli.main import main
for words in (["inspect"], ["convert"], ["score", {str(flat_file)!r}]):
    assert main([*words, {str(flat_file)!r}]) == 0
print(sorted({{"torch", "transformers", "datasets"}} & set(sys.modules)))
"""
    assert run_python("-c", script).endswith("[]\n")
