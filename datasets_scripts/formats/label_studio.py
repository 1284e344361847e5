"""Label Studio: tasks with `data`, and `annotations` or `predictions` whose `result` lists regions and relations."""

from collections.abc import Mapping
from typing import Any

from relweave.datasets_scripts.columns import ID, TEXT, cell, find_column
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import (
    Malformed,
    Record,
    as_list,
    as_record,
    as_string,
    has,
    integer,
    items,
    optional_string,
    records,
    score,
    string,
    wrong,
)
from relweave.datasets_scripts.formats.base import Format, column_text

SYMMETRIC_KEY = "relweave_symmetric"
"""Where in a task's `data` the writer lists the symmetric relation types."""


def _is_minimal_export(record: Record) -> bool:
    return has(record, "annotation_id") and has(record, "annotator", "lead_time") and not has(record, "data")


def _recognises(record: Record) -> bool:
    if not isinstance(record.get("data"), Mapping):
        return _is_minimal_export(record)
    return has(record, "annotations", "completions", "predictions") or find_column(record, *TEXT) is None


def _data(record: Record) -> Record:
    return as_record(record["data"], '"data"') if has(record, "data") else record


def _text(record: Record, column: str | None) -> str:
    data = _data(record)
    strings = [key for key, value in data.items() if isinstance(value, str) and key != find_column(data, *ID)]
    return column_text(data, column or find_column(data, *TEXT) or (strings[0] if len(strings) == 1 else None))


def _id(record: Record) -> Any:
    """The user's own id wins over the number that Label Studio gave the task."""
    own = cell(_data(record), *ID)
    return record.get("id") if own is None else own


def _chosen(record: Record, draft: Draft) -> Record | None:
    """The annotation marked as ground truth, else the one changed last; in a file made for import, the prediction."""
    if not has(record, "annotations", "completions") and record.get("predictions"):
        draft.note("tasks with only predictions, read as labels that nobody has checked")
        candidates = records(record, "predictions")
    else:
        annotations = records(record, "annotations", "completions")
        candidates = [one for one in annotations if not one.get("was_cancelled") and not one.get("skipped")]
        if not candidates:
            draft.leave_unannotated("cancelled tasks" if annotations else "unfinished tasks")
            return None
    for _ in candidates[1:]:
        draft.note("further annotations of a task, passed over for its ground truth or latest one")
    return max(reversed(candidates), key=_rank)


def _rank(annotation: Record) -> tuple[bool, str]:
    return bool(annotation.get("ground_truth")), str(annotation.get("updated_at") or annotation.get("created_at") or "")


def _region_labels(value: Record) -> list[str | None]:
    paths = [as_list(path, 'each path of "taxonomy"', 1)[-1] for path in items(value, "taxonomy")]
    return [as_string(label, "each label") for label in [*items(value, "labels"), *paths]]


def _add_regions(results: list[Record], draft: Draft) -> None:
    regions = []
    for result in results:
        value = as_record(result.get("value"), 'the "value" of a result')
        if has(value, "startOffset"):
            raise Malformed("regions of HTML or paragraphs cannot be read; only those of a <Text> tag can")
        if has(value, "start") and (result.get("type") == "labels" or has(value, "labels", "taxonomy")):
            quoted = optional_string(value, "text")
            start, end = integer(value, "start"), integer(value, "end")
            # The editor spells a line break in a region's text as backslash and n.
            if quoted and "\\n" in quoted and len(quoted) > end - start:
                quoted = quoted.replace("\\n", "\n")
            regions.append((result, value, (start, end, quoted)))
        else:
            draft.note("results that are neither labelled regions nor relations, not read")
    draft.calibrate([claim for _, _, claim in regions])
    for result, value, (start, end, quoted) in regions:
        labels = _region_labels(value)
        if len(labels) > 1:
            draft.note("regions with several labels, read as one entity each; the first gets the relations")
        for label in labels or [None]:
            draft.span(optional_string(result, "id"), start, end, label, quoted, score(result))


def _add_relation(result: Record, draft: Draft) -> None:
    head, tail, direction = string(result, "from_id"), string(result, "to_id"), result.get("direction") or "right"
    if direction not in ("right", "left", "bi"):
        raise wrong('"direction"', "right, left or bi", direction)
    if direction == "left":
        head, tail = tail, head
    for label in _region_labels(result) or [None]:
        draft.relation(head, tail, label, score(result), two_way=direction == "bi")


def _annotate(record: Record, draft: Draft) -> None:
    if _is_minimal_export(record):
        raise Malformed("Label Studio's JSON-MIN and CSV exports leave out the relations; export as JSON instead")
    draft.labels.declare_symmetric(as_string(name, SYMMETRIC_KEY) for name in items(_data(record), SYMMETRIC_KEY))
    results = records(_chosen(record, draft) or {}, "result")
    _add_regions([result for result in results if result.get("type") != "relation"], draft)
    for result in results:
        if result.get("type") == "relation":
            _add_relation(result, draft)


FORMAT = Format("label-studio", _recognises, _annotate, _text, _id)
