"""CasRel: `text` and a `triple_list` of `[subject, relation, object]` strings, and layouts very like it."""

from collections.abc import Mapping

from relweave.datasets_scripts.columns import cell
from relweave.datasets_scripts.draft import Draft, Triple
from relweave.datasets_scripts.fields import Record, as_string, has, items, wrong
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.triples import HEAD, named_triple

_KEYS = ("triple_list", "triples", "spo_list", "relations")


def _recognises(record: Record) -> bool:
    if has(record, "triple_list", "triples"):
        return True
    spo, relations = record.get("spo_list"), record.get("relations")
    if isinstance(spo, list) and spo:
        return isinstance(spo[0], list | tuple)
    if isinstance(relations, list) and relations and not has(record, "entities", "tokens", "words"):
        item = relations[0]
        return isinstance(item, list | tuple) or (isinstance(item, Mapping) and isinstance(cell(item, *HEAD), str))
    return False


def _annotate(record: Record, draft: Draft) -> None:
    if not has(record, *_KEYS):
        draft.leave_unannotated()
    draft.placed = True
    for item in items(record, *_KEYS):
        if isinstance(item, Mapping):
            draft.triple(named_triple(item))
        elif isinstance(item, list | tuple) and len(item) == 3:
            draft.triple(Triple(*(as_string(part, "each part of a triple") for part in item)))
        else:
            raise wrong("each triple", "[subject, relation, object]", item)


FORMAT = Format("casrel", _recognises, _annotate)
