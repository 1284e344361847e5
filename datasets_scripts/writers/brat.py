"""A brat collection: a `.txt` and an `.ann` file per document, and `annotation.conf`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from relweave.datasets_scripts.files.folders import is_ignored
from relweave.datasets_scripts.formats.brat import ORIGINAL_LABEL
from relweave.datasets_scripts.writers.base import Export, Sheet
from relweave.processing.document import Document

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]|\\A\ufeff")
_WITHIN_LINE = re.compile(r"\S(?:[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]*\S)?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class _Names:
    """Hands out each name once, by numbering repeats."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted
        while self._uses[name.casefold()]:
            self._uses[wanted.casefold()] += 1
            name = f"{wanted}_{self._uses[wanted.casefold()]}"
        self._uses[name.casefold()] += 1
        return name


class _Labels:
    """The form in which each label is stored: brat allows only letters, digits, `_` and `-`."""

    def __init__(self) -> None:
        self.entities: dict[str, str] = {}
        self.relations: dict[str, str] = {}
        self._originals: dict[str, str] = {}

    def store(self, label: str, kind: dict[str, str]) -> str:
        if label not in kind:
            stored = re.sub(r"[^\w-]|^-", "_", label)
            while self._originals.setdefault(stored, label) != label:
                stored += "_"
            kind[label] = stored
        return kind[label]

    def configuration(self, symmetric: frozenset[str]) -> Iterator[str]:
        for stored, label in self._originals.items():
            if stored != label:
                yield f"{ORIGINAL_LABEL} {stored} {quote(label, errors='replace')}"
        yield from ("[entities]", *sorted(self.entities.values()), "", "[relations]")
        yield "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
        for label, stored in sorted(self.relations.items()):
            yield f"{stored}\tArg1:<ENTITY>, Arg2:<ENTITY>{', <REL-TYPE>:symmetric' if label in symmetric else ''}"
        yield from ("", "[events]", "", "[attributes]")


def write_folder(documents: Iterable[Document], folder: Path, export: Export) -> None:
    """Fill a new folder. Files are named after the ids, as far as those are safe and distinct file names."""
    folder.mkdir()
    names, labels = _Names(), _Labels()
    for sheet in export.sheets(documents):
        export.lose_scores_and_negatives(sheet)
        name = names.claim(_file_name(sheet.id))
        if name != sheet.id:
            export.lose("ids that are no safe and distinct file name, changed", sheet.id)
        text = _UNSTORABLE.sub("\ufffd", sheet.text)
        if text != sheet.text:
            export.lose("texts with characters that a text file cannot hold, replaced by U+FFFD", sheet.id)
        (folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="")
        _write_lines(folder / f"{name}.ann", _annotations(sheet._replace(text=text), labels))
    _write_lines(folder / "annotation.conf", labels.configuration(export.symmetric))


def _file_name(id: str) -> str:
    name = re.sub(r"[^\w.@&+=,-]", "_", id).encode()[:200].decode(errors="ignore")
    return f"doc{name}" if is_ignored(f"{name}.txt") or _RESERVED.fullmatch(name) else name


def _annotations(sheet: Sheet, labels: _Labels) -> Iterator[str]:
    for index, (start, end, type, _) in sheet.regions.items():
        # An annotation is one line, so an entity that crosses a line break is written in pieces.
        pieces = list(_WITHIN_LINE.finditer(sheet.text, start, end))
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces) or f"{start} {end}"
        yield f"T{index + 1}\t{labels.store(type, labels.entities)} {offsets}\t{' '.join(piece[0] for piece in pieces)}"
    for index, relation in enumerate(sheet.relations, 1):
        type = labels.store(relation["type"], labels.relations)
        yield f"R{index}\t{type} Arg1:T{relation['head'] + 1} Arg2:T{relation['tail'] + 1}"


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")
