"""Telling what a name stands for: a checkpoint folder, a local path or something on the Hub."""

from pathlib import Path
from typing import TYPE_CHECKING

from huggingface_hub.utils import validate_repo_id

from relweave.datasets_scripts.errors import InputError

if TYPE_CHECKING:
    from relweave.datasets_scripts.builders import RelationBuilder

CONFIG = "config.json"
"""Training writes it last, so a folder that has it holds a whole checkpoint."""

TRAINING_STATE = "_training"
"""The subfolder of a run that has not finished."""


def check_model_source(name: str) -> None:
    """Refuse what is neither a folder nor shaped like a Hub id, so that a mistyped path is not sent to the Hub."""
    path = Path(name)
    if path.is_dir():
        return
    if path.exists():
        raise InputError(f"{name}: a model is a folder or a Hub id, not a file")
    if not _is_hub_id(name):
        raise InputError(f"{name}: no such folder")


def public_name(source: object) -> str | None:
    """Return `source` if it names something on the Hub, and None if it is local, whose path must not be published."""
    return source if isinstance(source, str) and not Path(source).exists() and _is_hub_id(source) else None


def dataset_name(data: object) -> str | None:
    """Return the name of a builder or Hub dataset without its configuration or folder, and None for local data."""
    if not isinstance(data, str) or Path(data).exists():
        return None
    name = data.partition("@")[0].partition(":")[0]
    return name if _is_hub_id(name) else None


def builder_of(data: object) -> type[RelationBuilder] | None:
    """Return the builder that `data` names, if it names one."""
    from relweave.datasets_scripts.builders import BUILDERS

    return BUILDERS.get((dataset_name(data) or "").lower())


def _is_hub_id(name: str) -> bool:
    try:
        validate_repo_id(name)
    except ValueError:
        return False
    return True
