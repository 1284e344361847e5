"""Writes documents as they are, or for an annotation tool."""

import sys
from collections.abc import Iterable
from pathlib import Path

from relweave.datasets_scripts.atomic import atomic_path
from relweave.datasets_scripts.writers.base import json_text
from relweave.processing.document import Document

TARGETS = ("documents",)


def document_line(document: Document) -> str:
    """The document as one line of JSON, with its newline."""
    return json_text(document) + "\n"


def write(
    documents: Iterable[Document], out: Path | None, to: str = "documents", symmetric: Iterable[str] = ()
) -> list[str]:
    """Write the documents."""
    if out is None:
        sys.stdout.writelines(map(document_line, documents))
        return []
    with atomic_path(out) as partial, partial.open("w", encoding="utf-8") as file:
        file.writelines(map(document_line, documents))
    return []
