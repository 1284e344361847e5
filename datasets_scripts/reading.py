"""Reads annotated data, or bare texts, from wherever and in whatever format they are."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.folders import SPLITS, split_named
from relweave.datasets_scripts.formats import READERS
from relweave.datasets_scripts.labels import Labels
from relweave.datasets_scripts.locating import locate
from relweave.datasets_scripts.parsing import parse_corpus, parse_texts
from relweave.datasets_scripts.source import Layout, Options, Source
from relweave.processing.document import Document

FORMATS = (*sorted(READERS), "csv", "tsv", "parquet", "text")
"""The names that `format` accepts: layouts of records, then kinds of file."""

_UNREAD = "files or splits beside the data that were not read"


def read(
    data: Any,
    *,
    split: str | None = None,
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    drop: Iterable[str] = (),
    text_column: str | None = None,
) -> Corpus:
    """Read documents with their labels.

    Args:
        data: A file or folder, `-` for standard input, a builder (`conll04`, `duie:balanced@FOLDER`), a Hub dataset
            id (`owner/name`, `owner/name:config`), a `Dataset` or `DatasetDict`, or a list of records.
        split: `train`, `dev` or `test`. By default, all the splits in that order.
        format: One of `FORMATS`, to overrule what the content suggests.
        rename: New names for entity and relation labels.
        drop: Labels to leave out.
        text_column: The field or column that holds the text.

    Raises:
        InputError: The data is missing, empty or malformed. Faulty annotations are counted in `findings` instead.
    """
    options = _options(format, text_column)
    layout = locate(data, options)
    return _corpus(data, layout, _select(data, layout, split), options, Labels(rename, drop))


def read_splits(
    data: Any,
    *,
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    drop: Iterable[str] = (),
    text_column: str | None = None,
) -> dict[str, Corpus]:
    """Like `read`, with a corpus for each of `train`, `dev` and `test` that exists. Data without splits is `train`."""
    options = _options(format, text_column)
    layout = locate(data, options)
    drop = [drop] if isinstance(drop, str) else list(drop)
    corpora = {}
    for split in (None, *SPLITS):
        if split in layout.splits:
            corpora[split or "train"] = _corpus(data, layout, layout.splits[split], options, Labels(rename, drop))
            layout.unread.clear()
    return corpora


def stream_texts(
    data: Any, *, split: str | None = None, format: str | None = None, text_column: str | None = None
) -> Iterator[Document]:
    """Lazily yield the `id` and `text` of each record in order, ignoring labels. A missing file fails at once."""
    options = _options(format, text_column, labels=False)
    layout = locate(data, options)
    if layout.unread:
        logging.getLogger(__name__).warning("%d %s, such as %s", len(layout.unread), _UNREAD, layout.unread[0])
    return parse_texts(_select(data, layout, split), options)


def _options(format: str | None, text_column: str | None, labels: bool = True) -> Options:
    if format is not None:
        format = format.lower().replace("_", "-")
        if format not in FORMATS:
            raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    return Options(format, text_column, labels)


def _name(data: Any) -> str:
    return os.fspath(data) if isinstance(data, str | os.PathLike) else "data"


def _select(data: Any, layout: Layout, split: str | None) -> list[Source]:
    """The sources of one split, or of all. Data without splits stands for whichever split is asked for."""
    if split is not None and split_named(split) is None:
        raise InputError(f"unknown split {split!r}; choose from {', '.join(SPLITS)}")
    if split is None or None in layout.splits:
        return [source for name in (None, *SPLITS) for source in layout.splits.get(name, ())]
    if split_named(split) not in layout.splits:
        raise InputError(f"{_name(data)}: no {split} split, only {', '.join(map(str, layout.splits))}")
    return layout.splits[split_named(split)]


def _corpus(data: Any, layout: Layout, sources: list[Source], options: Options, labels: Labels) -> Corpus:
    corpus = parse_corpus(sources, options, labels, _name(data))
    for path in layout.unread:
        corpus.findings.add(_UNREAD, str(path))
    return corpus
