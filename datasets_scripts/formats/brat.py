"""brat standoff: a `.txt` file, an `.ann` file beside it, and the collection's `annotation.conf`."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.fields import Malformed, Record
from relweave.datasets_scripts.files.text import read_lines, read_text
from relweave.datasets_scripts.formats.base import Format

ORIGINAL_LABEL = "# relweave label:"
"""Starts a comment in `annotation.conf` that gives a stored label and its percent-encoded original."""

MAX_ALL_PAIRS = 50
"""A larger equivalence set becomes a chain instead of all its pairs."""

_OFFSETS = r"[0-9]{1,18} +[0-9]{1,18}"
_ROLE = r"[^\s:]+(?::[^\s:]+)+"
_SHAPES = {
    "T": re.compile(rf"(\S+)\s+(\S+) +({_OFFSETS}(?: *; *{_OFFSETS})*)(?:[\t ](.*))?", re.DOTALL),
    "R": re.compile(rf"(\S+)\s+(\S+)\s+({_ROLE}\s+{_ROLE})(\s.*)?", re.DOTALL),
    "E": re.compile(rf"(\S+)\s+({_ROLE})((?:\s+{_ROLE})*)(\s*)"),
    "*": re.compile(r"(\S+)\s+(\S+)((?:\s+\S+)+)(\s*)"),
}
_UNREAD = {"A": "attributes", "M": "attributes", "N": "normalisations", "#": "notes"}


class _Line(NamedTuple):
    where: str
    id: str
    type: str
    body: str
    text: str | None


def _configuration(folder: Path) -> str:
    """brat looks for the file in the document's folder and then upwards."""
    paths = (parent / "annotation.conf" for parent in (folder, *folder.absolute().parents[:2]))
    return next((read_text(path) for path in paths if path.is_file()), "")


def _original_labels(configuration: str) -> dict[str, str]:
    pairs = re.findall(rf"^{ORIGINAL_LABEL} (\S+) (\S+)", configuration, re.MULTILINE)
    return {stored: unquote(original) for stored, original in pairs}


def _symmetric(folder: Path) -> set[str]:
    configuration = _configuration(folder)
    originals = _original_labels(configuration)
    names = re.findall(r"^[ \t]*([^\s#<]\S*)[ \t].*<REL-TYPE>:\S*\bsymmetric", configuration, re.MULTILINE)
    return {originals.get(name, name) for name in names}


def _lines(path: Path, draft: Draft) -> Iterator[_Line]:
    for number, raw in enumerate(read_lines(path), 1):
        line, draft.where = raw.rstrip("\r\n").lstrip(), f"{path}:{number}"
        if not line:
            continue
        if line[0] in _UNREAD:
            draft.note(f"brat {_UNREAD[line[0]]}, not read")
        elif line[0] in _SHAPES and (match := _SHAPES[line[0]].fullmatch(line)):
            yield _Line(draft.where, *match.groups())
        else:
            raise InputError(f"{draft.where}: not a brat annotation: {line[:80]!r}")


def _add_entities(lines: list[_Line], originals: dict[str, str], draft: Draft) -> None:
    offsets = [[int(number) for number in re.findall("[0-9]+", line.body)] for line in lines]
    draft.calibrate([(two[0], two[1], line.text) for line, two in zip(lines, offsets, strict=True) if len(two) == 2])
    for line, numbers in zip(lines, offsets, strict=True):
        draft.where = line.where
        if draft.knows(line.id):
            draft.note("entities with the id of an earlier one, which gets the relations")
        start, end, quoted = min(numbers), max(numbers), line.text
        if len(numbers) == 2:
            start, end = numbers
        else:
            quoted = None
            edges = sorted(numbers)[1:-1]
            if any(draft.text[left:right].strip() for left, right in zip(edges[::2], edges[1::2], strict=True)):
                draft.note("discontinuous entities, read as one span from the first piece to the last")
        draft.span(line.id, start, end, originals.get(line.type, line.type), quoted)


def _arguments(body: str) -> list[tuple[str, str]]:
    return [(role, target) for role, _, target in (argument.rpartition(":") for argument in body.split())]


def _links(line: _Line, draft: Draft) -> Iterator[tuple[str, str, str]]:
    """The head id, tail id and label of each relation that a line stands for."""
    if line.id[0] == "R":
        arguments = _arguments(line.body)
        if [role.lower() for role, _ in arguments] == ["arg2", "arg1"]:
            arguments.reverse()
        yield arguments[0][1], arguments[1][1], line.type
    elif line.id[0] == "E":
        for role, target in _arguments(line.body):
            # brat numbers the repeats of a role: Theme, Theme2. In Arg1 and A0 the number is the name.
            base = role.rstrip("0123456789")
            yield line.id, target, role if base.lower() in ("", "a", "arg") else base
    else:
        members = line.body.split()
        if len(members) > MAX_ALL_PAIRS:
            draft.note(f"equivalence sets of more than {MAX_ALL_PAIRS} entities, read as a chain")
        for head, tail in pairwise(members) if len(members) > MAX_ALL_PAIRS else combinations(members, 2):
            yield head, tail, line.type


def _annotate(record: Record, draft: Draft) -> None:
    path = record.get("ann")
    if not isinstance(path, Path):
        raise Malformed("brat data is a folder of .txt and .ann files")
    lines = list(_lines(path, draft)) if path.exists() else []
    if not lines:
        # brat makes an empty file for every text, whether or not anyone has looked at it.
        draft.leave_unannotated("brat texts with a missing or empty .ann file")
    originals = _original_labels(_configuration(path.parent))
    _add_entities([line for line in lines if line.id[0] == "T"], originals, draft)
    triggers = {line.id: line.type.rpartition(":")[2] for line in lines if line.id[0] == "E"}
    for line in lines:
        draft.where = line.where
        if line.id[0] == "*":
            draft.labels.declare_symmetric([originals.get(line.type, line.type)])
        for head, tail, label in () if line.id[0] == "T" else _links(line, draft):
            draft.relation(triggers.get(head, head), triggers.get(tail, tail), originals.get(label, label))


FORMAT = Format("brat", lambda record: isinstance(record.get("ann"), Path), _annotate, symmetric=_symmetric)
