"""Works out what `DATA` is, and where the records of each of its splits are."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.fields import as_record, located
from relweave.datasets_scripts.files.arrow_rows import dataset_rows
from relweave.datasets_scripts.files.folders import SPLITS, folder_layout, split_named
from relweave.datasets_scripts.files.single import DATA_SUFFIXES, TEXT_SUFFIXES, file_source, suffix_of
from relweave.datasets_scripts.source import Layout, Options, Row, Source

_BUILDER = re.compile(r"(?P<name>[A-Za-z0-9]+)(:(?P<config>[\w-]+))?(@(?P<folder>.+))?")
_HUB_ID = re.compile(r"(?P<id>(?P<owner>\w[\w.-]*)/\w[\w.-]*)(:(?P<config>[\w.-]+))?", re.ASCII)


def locate(data: Any, options: Options) -> Layout:
    """A local path wins over a builder's name, and that over a Hub id."""
    if not isinstance(data, str | os.PathLike):
        return _in_memory(data, "data")
    name = os.fspath(data)
    if name == "-":
        return Layout({None: [file_source(None, options)]})
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - `Path.expanduser` raises for an unknown user
    if name and os.path.isdir(path):  # noqa: PTH112 - `Path.is_dir` raises for an overlong name
        return _saved_dataset(path) or folder_layout(path, options)
    if name and os.path.exists(path):  # noqa: PTH110
        return Layout({None: [file_source(path, options)]})
    if match := _BUILDER.fullmatch(name):
        from relweave.datasets_scripts.builders import BUILDERS

        if builder := BUILDERS.get(match["name"].lower()):
            return _in_memory(builder.corpora(match["config"], match["folder"]), name)
        raise InputError(f"{name}: no such file or folder, and not one of the datasets {', '.join(BUILDERS)}")
    match = _HUB_ID.fullmatch(name)
    looks_local = suffix_of(path) in {*DATA_SUFFIXES, *TEXT_SUFFIXES, ".ann"}
    if match and not looks_local and not os.path.isdir(match["owner"]):  # noqa: PTH112
        return _in_memory(_from_hub(match["id"], match["config"]), name)
    raise InputError(f"{name}: no such file or folder")


def _from_hub(id: str, config: str | None) -> Any:
    import datasets

    try:
        return datasets.load_dataset(id, config)
    except Exception as error:  # `datasets` and its HTTP client share no base class for their errors.
        cause = " ".join(str(error).split())
        raise InputError(f"{id}: no such file or folder, nor could a Hub dataset be loaded: {cause}") from None


def _saved_dataset(folder: Path) -> Layout | None:
    """A folder written by `save_to_disk`."""
    if not (folder / "dataset_dict.json").is_file() and not any(folder.glob("data-*-of-*.arrow")):
        return None
    import datasets

    try:
        return _in_memory(datasets.load_from_disk(str(folder)), str(folder))
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{folder}: not a sound saved dataset: {error}") from None


def _in_memory(data: Any, name: str) -> Layout:
    if not isinstance(data, Mapping):
        return Layout({None: [_memory_source(data, name)]})
    if not data or not all(isinstance(part, Iterable) and not isinstance(part, str) for part in data.values()):
        raise InputError(f"{name}: expected a list of records or a mapping of splits; put a single record in a list")
    layout = Layout({})
    for key, part in data.items():
        split = split_named(str(key))
        if split is None and len(data) > 1:
            layout.unread.append(Path(name, str(key)))
        else:
            layout.splits.setdefault(split, []).append(_memory_source(part, f"{name}[{key}]"))
    if not layout.splits:
        raise InputError(f"{name}: none of the splits {', '.join(map(str, data))} is one of {', '.join(SPLITS)}")
    return layout


def _memory_source(data: Any, name: str) -> Source:
    datasets = sys.modules.get("datasets")
    if datasets and isinstance(data, datasets.Dataset | datasets.IterableDataset):
        return Source(name, lambda: dataset_rows(data, name))
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise InputError(f"{name}: expected a path, a dataset or a list of records, not {type(data).__name__}")

    def rows() -> Iterator[Row]:
        for number, record in enumerate(data, 1):
            where = f"{name}: record {number}"
            with located(where):
                yield Row(where, as_record(record, "a record"))

    return Source(name, rows, earlier=data if isinstance(data, Corpus) else None)
