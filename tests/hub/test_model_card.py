import re

import pytest
from huggingface_hub import ModelCard
from markdown_it import MarkdownIt

import relweave
from support.documents import document
from support.programs import run_without_checkout


def test_metadata_and_scores(checkpoints):
    card = ModelCard.load(checkpoints("unire") / "README.md")
    assert (card.data.library_name, card.data.language, card.data.datasets) == (
        "transformers",
        ["multilingual"],
        ["custom"],
    )
    assert card.data.base_model is None
    assert {result.metric_name: result.metric_value for result in card.data.eval_results}["relation_strict_f1"] == 100
    assert "| born_in | 4 | 100.0 | 100.0 | 100.0 |" in card.text
    assert "Entity Factor" in card.text


@pytest.mark.parametrize("name", ["unire", "react"])
def test_the_usage_example_runs(checkpoints, name, tmp_path):
    code = re.search(r"```python\n(.*?)```", (checkpoints(name) / "README.md").read_text(), re.DOTALL)[1]
    env = {"HF_MODULES_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    assert run_without_checkout("-c", code, env=env, cwd=checkpoints(name).parent) == "Ada Lovelace born_in London\n"


def test_label_names_stay_text(encoder, tmp_path):
    labels = ["<script>x</script>", "a|b\n# c", "[x](http://a.example) *b* _c_ `d` &amp; {{ 7 }}"]
    data = [document("Ada in London", [("Ada", labels[0]), ("London", labels[1])], [("Ada", labels[2], "London")])]
    relweave.train(data, tmp_path, dev=data, encoder=encoder, epochs=1)
    blocks = MarkdownIt().enable("table").parse(ModelCard.load(tmp_path / "README.md").text)
    plain = [child.content for block in blocks for child in block.children or () if child.type == "text"]
    assert f"Entity types: {labels[0]}, {labels[1]}" in plain
    assert labels[2] in plain
