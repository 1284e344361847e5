"""The one record that serves for gold data, predictions, datasets and metrics."""

from collections.abc import Collection
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NotRequired, TypedDict, cast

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

    `placed` is true when the labels came as strings and their offsets are relweave's choice. `symmetric` names
    those of its relation types that hold in both directions.
    """

    id: str
    text: str
    entities: NotRequired[list[Entity]]
    relations: NotRequired[list[Relation]]
    placed: NotRequired[bool]
    symmetric: NotRequired[list[str]]


class _Drawable(dict[str, Any]):
    """A document that draws itself in a notebook, if relweave is installed. Its copies are plain dictionaries."""

    def _repr_html_(self) -> str | None:
        return import_module("relweave.views.page").drawing(self) if find_spec("relweave") else None

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def drawable(document: Document) -> Document:
    """Return the same document as one that a notebook draws."""
    return cast(Document, _Drawable(document))


def with_symmetric(document: Document, symmetric: Collection[str]) -> Document:
    """Note which of the document's relation types are symmetric, if any are, so that a file of documents says so."""
    own = {relation["type"] for relation in document.get("relations", ())}.intersection(symmetric)
    return document | {"symmetric": sorted(own)} if own else document


def type_names(names: Collection[str]) -> set[str]:
    """The names that a caller gave. A string is one name, and not its letters."""
    return {names} if isinstance(names, str) else set(names)


def is_annotated(document: Document) -> bool:
    """Whether the document's labels are known, even if there are none."""
    return "entities" in document or "relations" in document
