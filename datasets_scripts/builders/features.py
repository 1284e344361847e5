"""The document record as `datasets` features."""

from collections.abc import Iterable
from typing import Any

import datasets
from datasets import List, Value

from relweave.datasets_scripts.errors import InputError
from relweave.processing.document import Document, is_annotated

_LABEL = {"type": Value("string"), "score": Value("float64")}
_ENTITY = {"start": Value("int64"), "end": Value("int64"), "text": Value("string"), **_LABEL}
_RELATION = {"head": Value("int64"), "tail": Value("int64"), **_LABEL}
FEATURES = datasets.Features(
    id=Value("string"), text=Value("string"), entities=List(_ENTITY), relations=List(_RELATION), placed=Value("bool")
)
"""Both lists are null in an unannotated document, and `score` is null in gold."""


def to_example(document: Document) -> dict[str, Any]:
    """The document with every field that `FEATURES` has."""
    example: dict[str, Any] = {**dict.fromkeys(FEATURES), **document, "placed": document.get("placed", False)}
    if is_annotated(document):
        for key in "entities", "relations":
            example[key] = [{"score": None, **label} for label in example[key] or ()]
    return example


def to_dataset(documents: Iterable[Document]) -> datasets.Dataset:
    """A dataset that `read` turns back into the same documents."""
    examples = [to_example(document) for document in documents]
    try:
        return datasets.Dataset.from_dict({key: [example[key] for example in examples] for key in FEATURES}, FEATURES)
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end]
        raise InputError(f"half of a surrogate pair cannot be stored in a dataset: {near!a}") from None
