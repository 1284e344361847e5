"""relweave's own record."""

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import (
    Record,
    as_string,
    has,
    has_item_with,
    integer,
    items,
    optional_string,
    records,
    score,
    string,
)
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.tokens import add_indexed_relations, counts_tokens
from relweave.datasets_scripts.placement import Mentions


def _recognises(record: Record) -> bool:
    return has_item_with(record, "entities", "start", "text") and (
        not has(record, "tokens") or counts_tokens(record) is False
    )


def _annotate(record: Record, draft: Draft) -> None:
    if not has(record, "entities", "relations"):
        draft.leave_unannotated()
    entities = records(record, "entities")
    spans = {
        index: (integer(entity, "start"), integer(entity, "end"), optional_string(entity, "text"))
        for index, entity in enumerate(entities)
        if has(entity, "start", "end") or not has(entity, "text")
    }
    draft.calibrate(list(spans.values()))
    # Null offsets say that the string is not in the text; absent ones leave the choice to us.
    unplaced = {string(entity, "text").strip() for entity in entities if "start" not in entity}
    mentions = Mentions(draft.text if unplaced else "", unplaced)
    draft.placed = bool(unplaced) or record.get("placed") is True
    for index, entity in enumerate(entities):
        type = optional_string(entity, "type", "label")
        if index in spans:
            start, end, quoted = spans[index]
            draft.span(index, start, end, type, quoted, score(entity))
        else:
            quoted = string(entity, "text")
            draft.entity(
                index, None if "start" in entity else mentions.first(quoted.strip()), quoted, type, score(entity)
            )
    add_indexed_relations(record, draft)
    draft.labels.declare_symmetric(as_string(name, 'each of "symmetric"') for name in items(record, "symmetric"))


FORMAT = Format("documents", _recognises, _annotate)
