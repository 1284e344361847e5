"""What a reader provides."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from relweave.datasets_scripts.columns import ID, TEXT, cell, find_column
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import Malformed, Record, as_string
from relweave.datasets_scripts.source import Row


def column_text(record: Record, column: str | None) -> str:
    """The text in the chosen column, or else in one with a usual name. Null is the empty text."""
    found = find_column(record, *((column,) if column else TEXT))
    if found is None:
        fields = ", ".join(map(str, list(record)[:12])) or "none"
        raise Malformed(
            f"no field {column or 'text'!r}, and no known format (fields: {fields}); name the text with --text-column"
        )
    return "" if record[found] is None else as_string(record[found], f'"{found}"')


@dataclass(frozen=True)
class Format:
    """One way of writing a text and its labels as a record."""

    name: str
    recognises: Callable[[Record], bool]
    """Whether a record shows a mark of this format. Never raises."""
    annotate: Callable[[Record, Draft], None]
    text: Callable[[Record, str | None], str] = column_text
    """The record's text, given the user's text column. Does not look at labels."""
    id: Callable[[Record], Any] = lambda record: cell(record, *ID)
    symmetric: Callable[[Path], set[str]] = lambda folder: set()
    """The symmetric relation types that files in the data's folder declare."""
    task: Callable[[Record, str], Hashable] = lambda record, text: None
    """Rows of a file with the same key, other than None, are one document."""
    choose: Callable[[list[Row], Draft], list[Row]] = lambda rows, draft: rows
    """Which of a document's rows are read."""
