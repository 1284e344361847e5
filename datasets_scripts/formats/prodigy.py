"""Prodigy: `spans`, `relations` from a head to a child, and the annotator's `answer`."""

from collections.abc import Hashable

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import (
    Record,
    as_record,
    has,
    has_item_with,
    integer,
    optional_string,
    records,
    string,
)
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.source import Row


def _recognises(record: Record) -> bool:
    return (
        has(record, "_input_hash", "_task_hash")
        or record.get("answer") in ("accept", "reject", "ignore")
        or has_item_with(record, "relations", "child", "child_span")
        or (has_item_with(record, "spans", "start") and not has(record, "entities"))
    )


def _accepted(record: Record) -> bool:
    return record.get("answer") in (None, "accept")


def _task(record: Record, text: str) -> Hashable:
    return (string(record, "_input_hash"), text) if has(record, "_input_hash") else None


def _choose(rows: list[Row], draft: Draft) -> list[Row]:
    """Of several answers to one input, the last accepted one counts."""
    for _ in rows[1:]:
        draft.note("further answers to a task, passed over for its last accepted one")
    return ([row for row in rows if _accepted(row.record)] or rows)[-1:]


def _argument(relation: Record, end: str, tokens: list[Record], draft: Draft) -> Hashable:
    """The key of a relation's head or child, which may be a bare token that is not among the spans."""
    if has(relation, f"{end}_span"):
        span = as_record(relation[f"{end}_span"], f'"{end}_span"')
    elif 0 <= integer(relation, end) < len(tokens):
        span = tokens[integer(relation, end)]
    else:
        return None
    key = integer(span, "start"), integer(span, "end")
    if not draft.knows(key):
        draft.note("relation arguments that were not listed as entities, added")
        draft.span(key, *key, optional_string(span, "label"))
    return key


def _annotate(record: Record, draft: Draft) -> None:
    if not _accepted(record):
        draft.leave_unannotated("rejected or ignored tasks")
        return
    if not has(record, "answer") and not record.get("spans") and not record.get("relations"):
        draft.leave_unannotated("tasks without an answer")
    spans, tokens = records(record, "spans"), records(record, "tokens") if record.get("relations") else []
    claims = [(integer(span, "start"), integer(span, "end"), optional_string(span, "text")) for span in spans]
    draft.calibrate(claims)
    ending_at: dict[int, Hashable] = {}
    for span, (start, end, quoted) in zip(spans, claims, strict=True):
        if _accepted(span):
            draft.span((start, end), start, end, optional_string(span, "label"), quoted)
        else:
            draft.reject((start, end), "rejected spans, left out")
        if has(span, "token_end"):
            ending_at[integer(span, "token_end")] = start, end
    for relation in records(record, "relations"):
        # A span stands in a relation as its last token.
        head, child = (
            ending_at[integer(relation, end)]
            if not has(relation, f"{end}_span") and integer(relation, end) in ending_at
            else _argument(relation, end, tokens, draft)
            for end in ("head", "child")
        )
        draft.relation(head, child, optional_string(relation, "label"))


FORMAT = Format("prodigy", _recognises, _annotate, task=_task, choose=_choose)
