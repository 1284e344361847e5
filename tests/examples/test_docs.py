"""The manual's Python runs, and its tables of settings are those of the code."""

import json
import re
import shutil

import pytest

from relweave import ReactConfig, UnireConfig
from support.programs import ROOT, run_python


def test_python_examples_run(checkpoints, encoder, flat_file, tmp_path):
    shutil.copytree(checkpoints("unire"), tmp_path / "my-model")
    for split in ("train", "dev", "test", "found"):
        shutil.copy(flat_file, tmp_path / f"{split}.jsonl")
    pages = [
        ROOT / "README.md",
        *(ROOT / "docs" / f"{name}.md" for name in ("extraction", "graphs", "training", "hub")),
    ]
    blocks = [re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL) for page in pages]
    assert all(blocks)
    codes = [code.replace("sentence-transformers/all-MiniLM-L6-v2", encoder) for page in blocks for code in page]
    env = {"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1", "HF_EVALUATE_OFFLINE": "1"}
    run_python("-c", f"for code in {codes!r}: exec(code, {{}})", env=env, cwd=tmp_path)
    assert (tmp_path / "my-own-model" / "model.safetensors").exists()


@pytest.mark.parametrize(("config", "section"), [(UnireConfig, 1), (ReactConfig, 2)])
def test_preset_tables(config, section):
    text = (ROOT / "docs/models.md").read_text().split("\n## ")[section]
    rows = re.findall(r"^\| `(\w+)` \| (\S+) \| (\S+) \|", text, re.MULTILINE)
    assert config.setting_types().keys() - {name for name, *_ in rows} <= {
        "dictionary_width",
        "max_relations_per_word",
        "nested_entities",
    }
    for name, *values in rows:
        assert values == [json.dumps(getattr(config.from_preset(preset), name)).strip('"') for preset in config.presets]
