"""Chooses how one file, or standard input, is cut into records."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.arrow_rows import parquet_rows
from relweave.datasets_scripts.files.json_rows import json_rows
from relweave.datasets_scripts.files.table_rows import table_rows
from relweave.datasets_scripts.files.text import STDIN, read_lines, read_text
from relweave.datasets_scripts.source import Options, Row, Source

TEXT_SUFFIXES = {".txt", ".text", ".md"}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
DATA_SUFFIXES = {*_JSON_SUFFIXES, ".csv", ".tsv", ".parquet"}
_JSON_START = re.compile(r'\s*(\{\s*("|$)|\[\s*(\{|\]|$))')


def suffix_of(path: Path) -> str:
    """The file's ending in lower case, seen through `.gz`."""
    return (path.with_suffix("") if path.suffix == ".gz" else path).suffix.lower()


def file_source(path: Path | None, options: Options, folder: Path | None = None) -> Source:
    """The records of a file; None is standard input. A text file's id is its path within `folder`."""
    return Source(str(path or STDIN), lambda: _rows(path, options, folder), path)


def _rows(path: Path | None, options: Options, folder: Path | None) -> Iterator[Row]:
    name = str(path or STDIN)
    suffix = suffix_of(path) if path else ""
    if options.format == "brat" or suffix == ".ann" or (options.format is None and _has_annotations(path)):
        yield _brat_row(path, folder)
    elif options.format == "text" or (suffix in TEXT_SUFFIXES and not _holds_data(path, options)):
        yield Row(name, {"id": path and _id(path, folder), "text": read_text(path)})
    elif path and (suffix == ".parquet" or options.format == "parquet" or _start(path).startswith(b"PAR1")):
        yield from parquet_rows(path)
    else:
        lines = read_lines(path)
        top = []
        for line in lines:
            top.append(line)
            if line.strip():
                break
        else:
            return
        is_json = (suffix in _JSON_SUFFIXES and top[-1].lstrip()[0] in "{[") or _JSON_START.match(top[-1])
        if is_json and options.format not in ("csv", "tsv"):
            yield from json_rows(chain(top, lines), name)
        else:
            yield from table_rows(chain(top, lines), name, options.text_column)


def _holds_data(path: Path | None, options: Options) -> bool:
    """Whether a file named like plain text is to be read as records."""
    if options.format:
        return True
    return options.labels and re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"', _start(path)) is not None


def _start(path: Path | None) -> bytes:
    """The first bytes of a regular file. A pipe must not be read twice, and errors are left to the real reading."""
    try:
        if path and path.is_file():
            with path.open("rb") as file:
                return file.read(256)
    except OSError:
        pass
    return b""


def _has_annotations(path: Path | None) -> bool:
    return path is not None and path.suffix == ".txt" and path.with_suffix(".ann").is_file()


def _brat_row(path: Path | None, folder: Path | None) -> Row:
    if path is None:
        raise InputError(f"{STDIN}: brat data is a folder of .txt and .ann files, and cannot be piped")
    text, annotations = path.with_suffix(".txt"), path.with_suffix(".ann")
    if not text.is_file():
        raise InputError(f"{path}: brat annotations need their text, but there is no {text.name} beside them")
    return Row(str(annotations), {"id": _id(text, folder), "text": read_text(text), "ann": annotations})


def _id(path: Path, folder: Path | None) -> str:
    return path.relative_to(folder or path.parent).with_suffix("").as_posix()
