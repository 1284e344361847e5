"""TPLinker: a `relation_list` with character spans, and an `entity_list` that gives types."""

from relweave.datasets_scripts.counting import same_string
from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import Record, as_integer, as_list, has, optional_string, records
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.triples import named_triple


def _span(record: Record, key: str) -> tuple[int, int]:
    start, end, *_ = as_list(record.get(key), f'"{key}"', 2)
    return as_integer(start, f'the start of "{key}"'), as_integer(end, f'the end of "{key}"')


def _type(name: str | None) -> str | None:
    return None if name == "DEFAULT" else name


def _add_listed_entities(record: Record, draft: Draft) -> None:
    """The list is generated from the relations, once per use, so repeats and damaged entries carry nothing new."""
    listed = set()
    for entity in records(record, "entity_list"):
        if not has(entity, "char_span"):
            draft.note("entity_list entries without a span, left out")
            continue
        (start, end), quoted = _span(entity, "char_span"), optional_string(entity, "text")
        type = _type(optional_string(entity, "type"))
        if quoted is not None and not same_string(draft.text[start:end], quoted):
            draft.note("entity_list entries whose span does not hold their text, left out in favour of relation_list")
        elif (start, end, type) not in listed:
            listed.add((start, end, type))
            draft.span((start, end), start, end, type)


def _annotate(record: Record, draft: Draft) -> None:
    if not has(record, "relation_list", "entity_list"):
        draft.leave_unannotated()
    _add_listed_entities(record, draft)
    for relation in records(record, "relation_list"):
        triple = named_triple(relation)
        if not has(relation, "subj_char_span", "obj_char_span"):
            draft.triple(triple)
            continue
        head, tail = _span(relation, "subj_char_span"), _span(relation, "obj_char_span")
        for span, quoted, type in (head, triple.head, triple.head_type), (tail, triple.tail, triple.tail_type):
            if not draft.knows(span):
                draft.span(span, *span, _type(type), quoted)
        draft.relation(head, tail, triple.type)


FORMAT = Format("tplinker", lambda record: has(record, "relation_list", "entity_list"), _annotate)
