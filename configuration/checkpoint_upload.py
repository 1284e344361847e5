"""Sending a checkpoint to the Hub."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from huggingface_hub import CommitInfo, HfApi
from transformers.utils import cached_file

CARD = "README.md"
PROCESSOR_FILES = ("processor_config.json", "tokenizer.json", "tokenizer_config.json")
OPTIMIZED_RECORD, OPTIMIZED_ENCODER = "optimized.json", "encoder.onnx"
"""What `relweave optimize` adds to a checkpoint."""


def copy_from_checkpoint(source: str, names: tuple[str, ...], folder: Path, token: Any = None) -> None:
    """Copy those of the named files that a checkpoint folder or Hub repository has."""
    for name in names:
        if path := cached_file(source, name, token=token, _raise_exceptions_for_missing_entries=False):
            shutil.copyfile(path, folder / name)


def upload_checkpoint(
    folder: Path, repo_id: str, *, private: bool | None = None, token: Any = None, **commit: Any
) -> CommitInfo:
    """Upload a scratch folder in one commit, with the card's example pointing at the repository.

    A new repository is private unless `private` is False. `commit` goes to `HfApi.upload_folder`.
    """
    api = HfApi(token=token)
    repo_id = api.create_repo(repo_id, private=private is not False, exist_ok=True).repo_id
    if commit.get("revision") and not commit["revision"].startswith("refs/pr"):
        api.create_branch(repo_id, branch=commit["revision"], exist_ok=True)
    if (card := folder / CARD).exists():
        text = re.sub(r'(?m)^repo = ".*"$', f"repo = {json.dumps(repo_id)}", card.read_text(encoding="utf-8"))
        card.write_text(text, encoding="utf-8")
    return api.upload_folder(repo_id=repo_id, folder_path=folder, **commit)
