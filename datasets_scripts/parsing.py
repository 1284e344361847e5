"""Turns the records of some sources into documents."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from relweave.datasets_scripts.columns import ID, TEXT, find_column
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.fields import Record, located, wrong
from relweave.datasets_scripts.findings import Findings
from relweave.datasets_scripts.formats import READERS, recognise
from relweave.datasets_scripts.formats.base import Format, column_text
from relweave.datasets_scripts.labels import Labels
from relweave.datasets_scripts.source import Options, Row, Source
from relweave.processing.document import Document, is_annotated

_DEFAULT = READERS["documents"]


class _Task(NamedTuple):
    """The rows that make one document."""

    reader: Format
    id: str
    text: str
    rows: list[Row]


def parse_texts(sources: Sequence[Source], options: Options) -> Iterator[Document]:
    """Stream each record's id and text, without a look at its labels."""
    forced, column = READERS.get(options.format or ""), options.text_column
    number = 0
    for number, (where, record) in enumerate((row for source in sources for row in source.rows()), 1):
        reader = forced or recognise(record) or _DEFAULT
        text = column_text if column and find_column(record, column) else reader.text
        with located(where):
            document: Document = {"id": _id(reader, record, number), "text": text(record, column)}
        yield document
    if not number and sources[0].path:
        raise _empty(sources[0])


def parse_corpus(sources: Sequence[Source], options: Options, labels: Labels, name: str) -> Corpus:
    """Read texts and labels. A record without an id gets its position, counted from 1 through all the sources."""
    corpus = Corpus()
    formats: Counter[str] = Counter()
    declaring: set[tuple[str, Path]] = set()
    ids: set[str] = set()
    inherited = Findings()
    count = 0
    for source in sources:
        rows = list(source.rows())
        if source.earlier is not None:
            labels.declare_symmetric(source.earlier.symmetric)
            inherited.include(source.earlier.findings)
        elif not rows:
            corpus.findings.add("empty files", source.name)
        # A corpus holds documents, whatever format and text column its files had.
        for task in _tasks(rows, options if source.earlier is None else Options(), count + 1):
            draft = Draft(task.text, task.rows[0].where, labels, corpus.findings)
            if task.id in ids:
                draft.note("documents with the id of an earlier one, kept")
            ids.add(task.id)
            corpus.append(_annotate(task, draft, options))
            formats[source.earlier.format if source.earlier else task.reader.name] += 1
            if source.path:
                declaring.add((task.reader.name, source.path.parent))
        count += len(rows)
    if not corpus and sources[0].earlier is None:
        raise _empty(sources[0])
    for format, folder in declaring:
        labels.declare_symmetric(READERS[format].symmetric(folder))
    corpus.findings.inherit(inherited)
    corpus.symmetric = labels.settle(corpus.findings, name)
    corpus.format = max(formats, key=formats.__getitem__, default=corpus.format)
    return corpus


def _tasks(rows: list[Row], options: Options, first_number: int) -> list[_Task]:
    """Group the rows of one source into documents. A row that shows no format has the one that most rows show."""
    forced = READERS.get(options.format or "")
    shown = [forced or recognise(row.record) for row in rows]
    votes = Counter(reader.name for reader in shown if reader)
    usual = READERS[max(votes, key=votes.__getitem__, default=_DEFAULT.name)]
    tasks: dict[Hashable, _Task] = {}
    for number, (reader, row) in enumerate(zip(shown, rows, strict=True), first_number):
        reader = reader or usual
        with located(row.where):
            text = reader.text(row.record, options.text_column)
            key = reader.task(row.record, text)
            task = _Task(reader, _id(reader, row.record, number), text, [])
        tasks.setdefault(number if key is None else (reader.name, key), task).rows.append(row)
    return list(tasks.values())


def _annotate(task: _Task, draft: Draft, options: Options) -> Document:
    for where, record in task.reader.choose(task.rows, draft):
        draft.where = where
        with located(where):
            task.reader.annotate(record, draft)
    document = draft.finish(task.id)
    if not is_annotated(document) and (task.reader is _DEFAULT or options.format == task.reader.name):
        _note_unread_fields(task.rows[0].record, options, draft)
    return document


def _empty(source: Source) -> InputError:
    return InputError(f"{source.name}{':1' if source.path else ''}: empty: it holds no records")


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
