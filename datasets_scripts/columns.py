"""The names under which tables and flat records keep their text, id and triple."""

from functools import lru_cache
from typing import Any

from relweave.datasets_scripts.fields import Record
from relweave.datasets_scripts.labels import fold

TEXT = ("text", "sentence", "content", "document")
ID = ("id", "doc_key", "doc_id", "document_id", "orig_id")

_fold = lru_cache(maxsize=1024)(fold)


def find_column(names: Any, *wanted: str) -> str | None:
    """The first wanted name among `names`, as it is spelt there. Letter case, spaces and punctuation may differ."""
    for name in wanted:
        if name in names:
            return name
        for candidate in names:
            if isinstance(candidate, str) and _fold(candidate) == _fold(name) != "":
                return candidate
    return None


def cell(record: Record, *wanted: str) -> Any:
    """The value in the first wanted column that exists, or None."""
    column = find_column(record, *wanted)
    return None if column is None else record[column]
