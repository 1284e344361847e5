"""DuIE: `text` and an `spo_list` of typed strings. In version 2.0 an object has slots."""

from collections.abc import Mapping

from relweave.datasets_scripts.draft import Draft, Triple
from relweave.datasets_scripts.fields import Record, has, optional_string, records, string
from relweave.datasets_scripts.formats.base import Format

_MAIN_SLOT = "@value"


def _slots(spo: Record, key: str) -> Record:
    """Version 1.0 has a plain string where 2.0 has the main slot."""
    value = spo.get(key)
    return value if isinstance(value, Mapping) else {_MAIN_SLOT: value}


def _annotate(record: Record, draft: Draft) -> None:
    """The main slot gives the relation `predicate`, and each other slot `predicate_slot`, all from the subject."""
    if not has(record, "spo_list"):
        draft.leave_unannotated()
    draft.placed = True
    for spo in records(record, "spo_list"):
        subject, predicate = string(spo, "subject"), string(spo, "predicate")
        objects, types = _slots(spo, "object"), _slots(spo, "object_type")
        filled = [slot for slot in objects if has(objects, slot)]
        for slot in filled or [_MAIN_SLOT]:
            name = predicate if slot == _MAIN_SLOT else f"{predicate}_{slot}"
            tail = string({"object": objects.get(slot)}, "object")
            draft.triple(
                Triple(subject, name, tail, optional_string(spo, "subject_type"), optional_string(types, slot))
            )


FORMAT = Format("duie", lambda record: has(record, "spo_list"), _annotate)
