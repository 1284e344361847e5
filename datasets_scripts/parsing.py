"""Turns the records of some sources into documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from relweave.datasets_scripts.columns import ID, TEXT, find_column
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.fields import Record, located, wrong
from relweave.datasets_scripts.formats import READERS, recognise
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.labels import Labels
from relweave.datasets_scripts.source import Options, Row, Source
from relweave.processing.document import Document, is_annotated

_DEFAULT = READERS["documents"]


def parse_texts(sources: Sequence[Source], options: Options) -> Iterator[Document]:
    """Stream each record's id and text, without a look at its labels."""
    forced = READERS.get(options.format or "")
    for number, (where, record) in enumerate((row for source in sources for row in source.rows()), 1):
        reader = forced or recognise(record) or _DEFAULT
        with located(where):
            document: Document = {"id": _id(reader, record, number), "text": reader.text(record, options.text_column)}
        yield document


def parse_corpus(sources: Sequence[Source], options: Options, labels: Labels, name: str) -> Corpus:
    """Read texts and labels. A record without an id gets its position, counted from 1 through all the sources."""
    corpus = Corpus()
    formats: Counter[str] = Counter()
    declaring: set[tuple[str, Path]] = set()
    ids: set[str] = set()
    count = 0
    for source in sources:
        rows = list(source.rows())
        if not rows and source.earlier is None:
            if len(sources) == 1:
                raise InputError(f"{source.name}{':1' if source.path else ''}: empty: it holds no records")
            corpus.findings.add("empty files", source.name)
        for reader, number, (where, record) in _assign_readers(rows, options):
            with located(where):
                draft = Draft(reader.text(record, options.text_column), where, labels, corpus.findings)
                reader.annotate(record, draft)
                document = draft.finish(_id(reader, record, count + number))
            if document["id"] in ids:
                corpus.findings.add("documents with the id of an earlier one, kept", where)
            if not is_annotated(document) and reader is _DEFAULT:
                _note_unread_fields(record, options, draft)
            ids.add(document["id"])
            formats[source.earlier.format if source.earlier else reader.name] += 1
            if source.path:
                declaring.add((reader.name, source.path.parent))
            corpus.append(document)
        count += len(rows)
    for format, folder in declaring:
        labels.declare_symmetric(READERS[format].symmetric(folder))
    earlier = Corpus()
    for source in sources:
        if source.earlier is not None:
            labels.declare_symmetric(source.earlier.symmetric)
            earlier.findings.include(source.earlier.findings)
    corpus.findings.inherit(earlier.findings)
    corpus.symmetric = labels.settle(corpus.findings, name)
    corpus.format = max(formats, key=formats.__getitem__, default=corpus.format)
    return corpus


def _assign_readers(rows: list[Row], options: Options) -> Iterator[tuple[Format, int, Row]]:
    """Give each row its reader and number. A row that shows no format has that of its file."""
    forced = READERS.get(options.format or "")
    shown = [forced or recognise(row.record) for row in rows]
    usual = next(filter(None, shown), _DEFAULT)
    for number, (reader, row) in enumerate(zip(shown, rows, strict=True), 1):
        yield reader or usual, number, row


def _id(reader: Format, record: Record, number: int) -> str:
    value = reader.id(record)
    if isinstance(value, list | dict):
        raise wrong("the id", "a string or a number", value)
    return str(number if value is None or value == "" else value)


def _note_unread_fields(record: Record, options: Options, draft: Draft) -> None:
    """Labels in an unknown layout must not pass for plain text unnoticed."""
    read = find_column(record, *((options.text_column,) if options.text_column else TEXT)), find_column(record, *ID)
    if unread := [str(key) for key, value in record.items() if key not in read and value not in (None, "")]:
        draft.note(f"records without known labels, kept as unannotated text; not read: {', '.join(unread[:8])}")
