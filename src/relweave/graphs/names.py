"""Which node a mention belongs to: names are normalised, and may be aliases of others."""

import unicodedata
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import regex

from relweave.datasets_scripts.columns import find_column
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.table_rows import table_rows
from relweave.datasets_scripts.files.text import read_lines

Aliases = Mapping[str, str] | str | PathLike[str]
"""From each alias to its name, or a table with the columns `alias`, `name` and perhaps `type`."""

_INVISIBLE = regex.compile(r"\p{Cf}")
_IDLE_SPACE = regex.compile(r"(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])|(?<=\p{Han}) | (?=\p{Han})")


def tidy(name: str) -> str:
    """A name as it is shown: on one line, with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def normalise(name: str) -> str:
    """A name without letter case, width, invisible characters, spaces beside punctuation, or a last full stop."""
    plain = _IDLE_SPACE.sub("", tidy(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name).casefold())))
    return plain.removesuffix(".") or plain


class _Alias(NamedTuple):
    name: str
    where: str


class Names:
    """Resolves mentions to nodes. An alias with a type holds for that type alone, and goes before one without."""

    def __init__(self, aliases: Aliases | None = None) -> None:
        self._aliases: dict[tuple[str, str], _Alias] = {}
        self._resolved: dict[tuple[str, str], tuple[str, str | None]] = {}
        for where, alias, name, kind in _entries({} if aliases is None else aliases):
            if not normalise(alias) or not normalise(name):
                raise InputError(f"{where}: a row needs both an alias and a name")
            earlier = self._aliases.setdefault((normalise(alias), normalise(kind)), _Alias(tidy(name), where))
            if normalise(earlier.name) != normalise(name):
                raise InputError(f"{where}: {alias!r} is already an alias of {earlier.name!r}, at {earlier.where}")

    def resolve(self, mention: str, kind: str) -> tuple[str, str | None]:
        """Return the node's normalised name, and its spelling if the aliases give one."""
        if (mention, kind) not in self._resolved:
            self._resolved[mention, kind] = self._follow(normalise(mention), normalise(kind))
        return self._resolved[mention, kind]

    def _follow(self, key: str, kind: str) -> tuple[str, str | None]:
        seen, spelling = {key}, None
        while alias := self._aliases.get((key, kind)) or self._aliases.get((key, "")):
            spelling, following = alias.name, normalise(alias.name)
            if following == key:
                break
            if following in seen:
                raise InputError(f"{alias.where}: the aliases lead in a circle through {alias.name!r}")
            seen.add(key := following)
        return key, spelling


def _entries(aliases: Aliases) -> Iterator[tuple[str, str, str, str]]:
    if isinstance(aliases, Mapping):
        yield from (("aliases", alias, name, "") for alias, name in aliases.items())
        return
    advice = "An alias table is CSV or TSV, under the header alias,name or alias,name,type"
    for where, row in table_rows(read_lines(Path(aliases)), str(aliases), "alias", advice):
        alias, name, kind = (find_column(row, *names) for names in (["alias"], ["name", "canonical"], ["type"]))
        if alias is None or name is None:
            raise InputError(f"{where}: no column 'name'. {advice}")
        yield where, row[alias], row[name], row[kind] if kind else ""
