"""Where the files of a public dataset lie."""

from pathlib import Path

import datasets

from relweave.datasets_scripts.errors import InputError


def own_folder(name: str | Path) -> Path:
    """The folder with the user's copy, which must exist."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        raise InputError(f"{name}: no such folder")
    return folder


def download_folder(dataset: str, config: str) -> Path:
    """The folder that keeps a configuration's downloads."""
    return Path(datasets.config.HF_DATASETS_CACHE, "relweave", dataset, config)
