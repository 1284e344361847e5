"""The files of the metric's Space."""

import shutil
from pathlib import Path

from relweave.datasets_scripts.errors import InputError
from relweave.hub.cards import render
from relweave.metrics import METRIC_SCRIPT, scoring


def write_metric(repo: str, folder: Path) -> None:
    """Write the script under the repository's name, where `evaluate.load` looks, beside the scoring module."""
    script = folder / f"{repo.rpartition('/')[2]}.py"
    if script.stem == "scoring":
        raise InputError("the metric's repository cannot be named `scoring`, like the module that it imports")
    shutil.copyfile(METRIC_SCRIPT, script)
    shutil.copyfile(scoring.__file__, folder / "scoring.py")
    (folder / "README.md").write_text(render("metric_card.md.jinja", repo=repo), encoding="utf-8")
