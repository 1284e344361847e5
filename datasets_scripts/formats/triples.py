"""Tables with one triple per row: text, head, relation and tail, and optionally the types and offsets of both."""

from typing import Any

from relweave.datasets_scripts.columns import cell, find_column
from relweave.datasets_scripts.draft import Draft, Triple
from relweave.datasets_scripts.fields import Malformed, Record, as_integer, as_string
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.source import Row

HEAD = ("head", "subject", "subj", "head_text", "head_entity", "entity1", "e1", "source")
TAIL = ("tail", "object", "obj", "tail_text", "tail_entity", "entity2", "e2", "target")
_RELATION = ("relation", "predicate", "relation_type", "rel", "label", "type")


def _value(record: Record, *names: str) -> Any:
    value = cell(record, *names)
    return None if isinstance(value, str) and not value.strip() else value


def _string(record: Record, *names: str) -> str | None:
    value = _value(record, *names)
    return None if value is None else as_string(value, f'"{names[0]}"')


def _suffixed(names: tuple[str, ...], suffix: str) -> list[str]:
    return [f"{name}_{suffix}" for name in names]


def named_triple(record: Record) -> Triple:
    """The triple of a record that names its parts."""
    for names in HEAD, _RELATION, TAIL:
        if find_column(record, *names) is None:
            raise Malformed(f'a triple needs "{names[0]}" (or "{names[1]}"), but has {", ".join(map(str, record))}')
    return Triple(
        _string(record, *HEAD) or "",
        _string(record, *_RELATION),
        _string(record, *TAIL) or "",
        _string(record, *_suffixed(HEAD, "type")),
        _string(record, *_suffixed(TAIL, "type")),
    )


def _recognises(record: Record) -> bool:
    return len(record) > 2 and all(find_column(record, *names) is not None for names in (HEAD, TAIL))


def _choose(rows: list[Row], draft: Draft) -> list[Row]:
    if not draft.text.strip():
        draft.note("table rows without a text")
    filled = [row for row in rows if any(_value(row.record, *names) is not None for names in (HEAD, _RELATION, TAIL))]
    if not filled:
        draft.leave_unannotated("texts without a triple")
    return filled


def _span(record: Record, names: tuple[str, ...]) -> tuple[int, int] | None:
    start, end = (_value(record, *_suffixed(names, edge)) for edge in ("start", "end"))
    if start is None or end is None:
        return None
    return as_integer(start, f'"{names[0]}_start"'), as_integer(end, f'"{names[0]}_end"')


def _annotate(record: Record, draft: Draft) -> None:
    triple = named_triple(record)
    head, tail = _span(record, HEAD), _span(record, TAIL)
    if head is None or tail is None:
        draft.triple(triple)
        return
    keys = (head, triple.head, triple.head_type), (tail, triple.tail, triple.tail_type)
    for key in keys:
        if not draft.knows(key):
            draft.span(key, *key[0], key[2], quoted=key[1])
    draft.relation(*keys, triple.type)


FORMAT = Format("triples", _recognises, _annotate, task=lambda record, text: text or None, choose=_choose)
