"""One reader per format."""

from relweave.datasets_scripts.fields import Record
from relweave.datasets_scripts.formats import (
    brat,
    casrel,
    doccano,
    documents,
    duie,
    dygie,
    label_studio,
    prodigy,
    spert,
    tags,
    tplinker,
    triples,
)
from relweave.datasets_scripts.formats.base import Format

READERS = {
    reader.name: reader
    for reader in (
        brat.FORMAT,
        label_studio.FORMAT,
        doccano.FORMAT,
        prodigy.FORMAT,
        dygie.FORMAT,
        dygie.PREDICTIONS,
        tplinker.FORMAT,
        casrel.FORMAT,
        duie.FORMAT,
        tags.FORMAT,
        spert.FORMAT,
        documents.FORMAT,
        triples.FORMAT,
    )
}
"""In the order in which they are tried."""


def recognise(record: Record) -> Format | None:
    """The format that the record shows a mark of. A bare text, or one with empty lists, shows none."""
    return next((reader for reader in READERS.values() if reader.recognises(record)), None)
