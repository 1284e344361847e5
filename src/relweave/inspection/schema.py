"""The label schema and main score that annotated data implies."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from relweave.datasets_scripts.errors import InputError
from relweave.processing.document import UNTYPED, Document


class Schema(NamedTuple):
    """Label names in sorted order, under the names that configs and processors use."""

    entity_types: list[str]
    relation_types: list[str]
    symmetric_relations: list[str]


def learn_schema(documents: Sequence[Document], symmetric: Collection[str] = (), typed: bool = True) -> Schema:
    """Collect the labels. Unless `typed`, all entities share one type."""
    entity_types = {entity["type"] for document in documents for entity in document.get("entities", [])}
    relation_types = relation_types_of(documents)
    return Schema(
        sorted(entity_types) if typed and entity_types else [UNTYPED],
        sorted(relation_types),
        sorted(relation_types.intersection(symmetric)),
    )


def relation_types_of(documents: Sequence[Document]) -> set[str]:
    """The relation types that occur."""
    return {relation["type"] for document in documents for relation in document.get("relations", [])}


def check_symmetric(names: Collection[str], documents: Sequence[Document]) -> None:
    """Refuse a symmetric type that the data lacks, which is a misspelling."""
    known = relation_types_of(documents)
    if unknown := sorted(set(names) - known):
        raise InputError(f"symmetric type {unknown[0]!r} is not among the data's relations: {', '.join(sorted(known))}")


def main_score(documents: Sequence[Document], schema: Schema) -> str:
    """Text match for labels that came without offsets, boundaries without entity types, and else strict."""
    by_offsets = "relation_boundaries_f1" if schema.entity_types == [UNTYPED] else "relation_strict_f1"
    return score_for(documents, by_offsets)


def score_for(documents: Sequence[Document], usual: str) -> str:
    """Text match if any of the labels came without offsets, and else `usual`."""
    return "relation_text_f1" if any(document.get("placed") for document in documents) else usual


def has_overlapping_entities(document: Document) -> bool:
    """Whether two different spans share a character."""
    offsets = {(entity["start"], entity["end"]) for entity in document.get("entities", [])}
    spans = sorted((start, end) for start, end in offsets if start is not None and end is not None)
    return any(following < end for (_, end), (following, _) in pairwise(spans))
