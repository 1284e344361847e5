"""The one record that serves for gold data, predictions, datasets and metrics."""

from typing import NotRequired, TypedDict

UNTYPED = "Entity"
"""The type of an entity in data, or from a model, that has no entity types."""


class Entity(TypedDict):
    """A span of the text in code points, end exclusive. Offsets are null for gold that is not in the text."""

    start: int | None
    end: int | None
    text: str
    type: str
    score: NotRequired[float]


class Relation(TypedDict):
    """A typed link; `head` and `tail` index the document's entities."""

    head: int
    tail: int
    type: str
    score: NotRequired[float]


class Document(TypedDict):
    """A text with what is known about it. An annotated document has both lists, an unannotated one neither.

    `placed` is true when the labels came as strings and their offsets are relweave's choice.
    """

    id: str
    text: str
    entities: NotRequired[list[Entity]]
    relations: NotRequired[list[Relation]]
    placed: NotRequired[bool]


def is_annotated(document: Document) -> bool:
    """Whether the document's labels are known, even if there are none."""
    return "entities" in document or "relations" in document
