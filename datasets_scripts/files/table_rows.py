"""Records from CSV and TSV."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from relweave.datasets_scripts.columns import TEXT, find_column
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.text import MAX_RECORD
from relweave.datasets_scripts.source import Row

HEADER_LINES = 30
"""The header is looked for in this many lines; titles and notes may stand above it."""

_ADVICE = "Name the column with --text-column, or use --format text for plain text"


def table_rows(lines: Iterator[str], name: str, text_column: str | None, advice: str = _ADVICE) -> Iterator[Row]:
    """Stream the rows below the header, which is the first line that names the text column.

    `advice` ends the message if there is no such line.
    """
    csv.field_size_limit(MAX_RECORD)
    wanted = (text_column,) if text_column else TEXT
    header, separator, number = _find_header(lines, name, wanted, advice)
    text_index = header.index(find_column(header, *wanted) or "")
    spaced = len(header) > 1 and all(column.startswith(" ") for column in header[1:])
    header = [column.strip() for column in header]
    if repeated := [column for column, count in Counter(header).items() if column and count > 1]:
        raise InputError(f"{name}:{number}: the header names the column {repeated[0]!r} twice")
    taken: list[str] = []

    def remember() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(remember(), delimiter=separator, skipinitialspace=spaced, strict=True)
    while True:
        number += len(taken)
        taken.clear()
        where = f"{name}:{number + 1}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if separator != "\t" or len(taken) != 1:
                raise InputError(f"{where}: a quoted cell is not closed properly ({error})") from None
            # Many programs write TSV without any quoting, so a cell may simply begin with a quotation mark.
            cells = taken[0].rstrip("\r\n").split("\t")
        if cells is None:
            return
        if any(extra.strip() for extra in cells[len(header) :]):
            raise InputError(
                f"{where}: {len(cells)} cells under a header of {len(header)}; quote cells that contain {separator!r}"
            )
        is_empty_text = len(header) == 1 and taken[0].startswith('"')
        if is_empty_text or (any(value.strip() for value in cells) and [value.strip() for value in cells] != header):
            if len(cells) <= text_index:
                raise InputError(f"{where}: the row ends after {len(cells)} of {len(header)} cells, before its text")
            cells += [""] * (len(header) - len(cells))
            yield Row(where, dict(zip(header, cells, strict=False)))


def _names(cells: list[str]) -> list[str]:
    """The cells that could be a column's name. A line of broken JSON has none."""
    return [cell for cell in cells if len(cell) < 200 and not cell.lstrip().startswith(("{", "["))]


def _find_header(lines: Iterator[str], name: str, wanted: tuple[str, ...], advice: str) -> tuple[list[str], str, int]:
    top = ""
    for number, line in enumerate(islice(lines, HEADER_LINES), 1):
        top = top or line.strip()
        if line.startswith(("# ", '"# ')):
            continue
        splits = [(next(csv.reader([line], delimiter=separator), []), separator) for separator in ",\t;|"]
        if headers := [split for split in splits if find_column(_names(split[0]), *wanted)]:
            return *max(headers, key=lambda split: len(split[0])), number
    raise InputError(
        f"{name}:1: unknown format: neither JSON nor a table with a column {wanted[0]!r} (it begins {top[:80]!r}). "
        + advice
    )
