"""Records from one place, before their format is known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.fields import Record


class Row(NamedTuple):
    """A record and its place, such as `train.jsonl:7`."""

    where: str
    record: Record


@dataclass(frozen=True)
class Source:
    """A file, a brat folder, a dataset or a list. `rows` reads it lazily."""

    name: str
    rows: Callable[[], Iterator[Row]]
    path: Path | None = None
    earlier: Corpus | None = None
    """The corpus that the rows come from, if they were read before."""


@dataclass(frozen=True)
class Options:
    """How the user wants files to be read."""

    format: str | None = None
    text_column: str | None = None
    labels: bool = True
    """False when only the texts are wanted."""


@dataclass
class Layout:
    """The sources of each split. Data without splits has the one key None."""

    splits: dict[str | None, list[Source]]
    unread: list[Path] = field(default_factory=list)
    """Files of a folder that belong to no split."""
