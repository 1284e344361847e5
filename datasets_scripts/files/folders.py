"""Finds the data files of a folder, and the split that each belongs to."""

import re
from collections import defaultdict
from pathlib import Path

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.single import DATA_SUFFIXES, TEXT_SUFFIXES, file_source, suffix_of
from relweave.datasets_scripts.source import Layout, Options, Source

SPLITS = ("train", "dev", "test")
_SPLIT_WORDS = {"train": "train", "test": "test"} | dict.fromkeys(
    ("dev", "devel", "development", "val", "valid", "validation", "eval"), "dev"
)
_SPLIT_NAMES = _SPLIT_WORDS | {"training": "train", "testing": "test"}
_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|copying|notice|citation)(\.(md|txt|cff|docx))?|.*\.(conf|py)|thumbs\.db|desktop\.ini"
    r"|(.*[._-])?(types|schemas?|\w+2id|id2\w+|label_config|dataset_infos?)\.jsonl?",
    re.IGNORECASE,
)


def split_named(name: str) -> str | None:
    """`train`, `dev` or `test` for any usual name of that split."""
    return _SPLIT_NAMES.get(name.lower())


def is_ignored(name: str) -> bool:
    """Whether a file of this name is hidden, or describes the data instead of being data."""
    return name.startswith((".", "~$", "__MACOSX", "__pycache__")) or _NOT_DATA.fullmatch(name) is not None


def folder_layout(folder: Path, options: Options) -> Layout:
    """Read the folder as a folder of splits if its entries are named so, and else as one collection."""
    entries = _entries(folder)
    if [entry.name for entry in entries] == ["data"] and entries[0].is_dir():
        return folder_layout(entries[0], options)
    chosen = _choose_splits(folder, entries)
    if not chosen:
        sources, unread = _collect(folder, options)
        return Layout({None: sources}, unread)
    taken = {path for paths in chosen.values() for path in paths}
    layout = Layout({}, [entry for entry in entries if entry not in taken])
    for split, paths in chosen.items():
        for path in paths:
            sources, unread = _collect(path, options) if path.is_dir() else ([file_source(path, options)], [])
            layout.splits.setdefault(split, []).extend(sources)
            layout.unread += unread
    return layout


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=_natural)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from None
    return [path for path in paths if not is_ignored(path.name)]


def _natural(path: Path) -> tuple[str, Path]:
    """Sorts `2.txt` before `10.txt`."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), path.as_posix()), path


def walk(folder: Path, visited: set[Path]) -> list[Path]:
    """The files at any depth that are not ignored. `visited` guards against links that lead in a circle."""
    if folder.resolve() in visited:
        return []
    visited.add(folder.resolve())
    return [path for entry in _entries(folder) for path in (walk(entry, visited) if entry.is_dir() else [entry])]


def _collect(folder: Path, options: Options) -> tuple[list[Source], list[Path]]:
    """A source for each data file at any depth, and the other files."""
    files = walk(folder, set())
    annotated = {path.with_suffix(".txt") for path in files if path.suffix == ".ann"}
    if options.format == "brat" or (annotated and options.format is None):
        options = Options("brat", labels=options.labels)
        chosen = sorted(annotated | {path for path in files if path.suffix == ".txt"}, key=_natural)
        chosen = [path if path.exists() else path.with_suffix(".ann") for path in chosen]
    else:
        suffixes = {None: DATA_SUFFIXES | TEXT_SUFFIXES, "text": TEXT_SUFFIXES}.get(options.format, DATA_SUFFIXES)
        chosen = [path for path in files if suffix_of(path) in suffixes]
    if not chosen:
        raise InputError(f"{folder}: no data files in this folder (.json, .jsonl, .csv, .tsv, .parquet, .txt, .ann)")
    unread = {path for path in files if path.suffix != ".ann"}.difference(chosen)
    return [file_source(path, options, folder) for path in chosen], sorted(unread)


def _choose_splits(folder: Path, entries: list[Path]) -> dict[str, list[Path]]:
    """Entries named after one pattern, such as `conll04_*.json`, belong together; the widest pattern wins."""
    families: defaultdict[str, dict[str, list[Path]]] = defaultdict(dict)
    for entry in entries:
        if named := _split_and_pattern(entry):
            families[named[1]].setdefault(named[0], []).append(entry)
    chosen = {}
    for split in SPLITS:
        rivals = [family for family in families.values() if split in family]
        widest = [path for family in rivals if len(family) == max(map(len, rivals)) for path in family[split]]
        if len(names := list(dict.fromkeys(map(_unsharded, widest)))) > 1:
            both = " and ".join(names[:2])
            raise InputError(f"{folder}: {both} could each be the {split} split; name one file, or move the others")
        if widest:
            chosen[split] = widest
    if len(chosen) == 1 and "train" not in chosen:
        ((split, paths),) = chosen.items()
        readable = DATA_SUFFIXES | TEXT_SUFFIXES
        if others := [e for e in entries if e not in paths and (e.is_dir() or suffix_of(e) in readable)]:
            raise InputError(
                f"{folder}: {paths[0].name} is named like a {split} split, but {others[0].name} like none; "
                "name one of them, or rename them"
            )
    return chosen


def _unsharded(entry: Path) -> str:
    return re.sub(r"-\d+-of-\d+(-[0-9a-f]+)?", "", entry.name.lower())


def _split_and_pattern(entry: Path) -> tuple[str, str] | None:
    """Text files count only beside a `train.txt`: a document may well be called `test.txt`."""
    train = entry.with_name("train.txt")
    is_text_split = entry.suffix == ".txt" and train.exists() and not train.with_suffix(".ann").exists()
    if not entry.is_dir() and suffix_of(entry) not in DATA_SUFFIXES and not is_text_split:
        return None
    name = _unsharded(entry)
    if split := split_named(name.partition(".")[0]):
        return split, "*" + "".join(name.partition(".")[1:])
    words = [match for match in re.finditer(r"[^\W\d_]+", name) if match[0] in _SPLIT_WORDS]
    if len(words) != 1:
        return None
    return _SPLIT_WORDS[words[0][0]], f"{name[: words[0].start()]}*{name[words[0].end() :]}"
