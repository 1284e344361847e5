"""Writes documents as they are, or for an annotation tool."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from relweave.datasets_scripts.atomic import atomic_path, cannot_write, check_free_folder
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.writers import brat, doccano, label_studio
from relweave.datasets_scripts.writers.base import Export, json_text
from relweave.processing.document import Document, with_symmetric


def document_line(document: Document) -> str:
    """The document as one line of JSON, with its newline."""
    return json_text(document) + "\n"


def _document_lines(documents: Iterable[Document], export: Export) -> Iterator[str]:
    return (document_line(with_symmetric(document, export.symmetric)) for document in documents)


_FILE_WRITERS = {"documents": _document_lines, "doccano": doccano.lines, "label-studio": label_studio.lines}
TARGETS = (*_FILE_WRITERS, "brat")


def write(
    documents: Iterable[Document], out: Path | None, to: str = "documents", symmetric: Iterable[str] = ()
) -> list[str]:
    """Stream the documents to `out`, or to standard output if it is None.

    A file is replaced once the new one is complete. brat needs a new or empty folder.

    Returns:
        Lines for the user: what the target could not hold, and how to import the result.
    """
    if to not in TARGETS:
        raise InputError(f"cannot write {to!r}; choose from {', '.join(TARGETS)}")
    export = Export(frozenset(symmetric))
    if out is not None:
        _write_path(documents, Path(out), to, export)
    elif to == "brat":
        raise InputError("brat data is a folder; name a new one with --out")
    else:
        _print(_FILE_WRITERS[to](documents, export))
    return [*export.losses.lines(), *export.advice]


def _write_path(documents: Iterable[Document], out: Path, to: str, export: Export) -> None:
    try:
        if to == "brat":
            check_free_folder(out)
        elif out.is_dir():
            raise InputError(f"{out}: is a folder; name a file")
        with atomic_path(out) as partial:
            if to == "brat":
                brat.write_folder(documents, partial, export)
            else:
                with partial.open("w", encoding="utf-8", newline="") as file:
                    file.writelines(_FILE_WRITERS[to](documents, export))
    except OSError as error:
        raise cannot_write(out, error) from None


def _print(lines: Iterable[str]) -> None:
    """Write UTF-8 whatever the terminal's encoding, and hand each line on at once for the next program in a pipe."""
    sys.stdout.flush()
    binary = getattr(sys.stdout, "buffer", None)
    for line in lines:
        if binary is None:
            sys.stdout.write(line)
        else:
            binary.write(line.encode())
            binary.flush()
