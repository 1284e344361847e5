"""One reader per format."""

from relweave.datasets_scripts.fields import Record
from relweave.datasets_scripts.formats import documents, spert
from relweave.datasets_scripts.formats.base import Format

READERS = {module.FORMAT.name: module.FORMAT for module in (spert, documents)}
"""In the order in which they are tried."""


def recognise(record: Record) -> Format | None:
    """The format that the record shows a mark of. A bare text, or one with empty lists, shows none."""
    return next((reader for reader in READERS.values() if reader.recognises(record)), None)
