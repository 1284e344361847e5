"""doccano: `entities` with ids and UTF-16 offsets, and `relations` between those ids."""

from relweave.datasets_scripts.counting import UTF16
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import (
    Record,
    as_list,
    as_record,
    first,
    has,
    has_item_with,
    integer,
    items,
    optional_string,
    records,
    string,
)
from relweave.datasets_scripts.formats.base import Format, column_text

_KEYS = ("entities", "label", "labels")


def _recognises(record: Record) -> bool:
    spans = first(record, *_KEYS)
    is_triplets = isinstance(spans, list) and bool(spans) and isinstance(spans[0], list | tuple) and len(spans[0]) == 3
    return (
        (is_triplets and type(spans[0][0]) is int and not has(record, "tokens", "sentences"))
        or has_item_with(record, "entities", "start_offset")
        or (isinstance(record.get("Comments"), list) and not has_item_with(record, "entities", "start"))
    )


def _text(record: Record, column: str | None) -> str:
    """Some versions export the text as `data`."""
    return column_text(record, column or ("data" if "text" not in record and "data" in record else None))


def _entity(item: object) -> Record:
    if isinstance(item, list | tuple):
        return dict(zip(("start_offset", "end_offset", "label"), as_list(item, "each label", 3), strict=False))
    return as_record(item, 'each item of "entities"')


def _annotate(record: Record, draft: Draft) -> None:
    entities, relations = [_entity(item) for item in items(record, *_KEYS)], records(record, "relations")
    if not entities and not relations:
        # An export does not say which rows anyone has looked at.
        draft.leave_unannotated("doccano rows without any label")
    claims = [(integer(entity, "start_offset"), integer(entity, "end_offset"), None) for entity in entities]
    draft.calibrate(claims, UTF16)
    for index, (entity, (start, end, _)) in enumerate(zip(entities, claims, strict=True)):
        key = optional_string(entity, "id") or str(index)
        if draft.knows(key):
            draft.note("entities with the id of an earlier one, which gets the relations")
        draft.span(key, start, end, optional_string(entity, "label"))
    for relation in relations:
        draft.relation(string(relation, "from_id"), string(relation, "to_id"), optional_string(relation, "type"))


FORMAT = Format("doccano", _recognises, _annotate, _text)
