"""What the tokenised formats share: tokens become text by joining them with one space."""

from collections.abc import Hashable
from itertools import accumulate
from typing import Any

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import (
    Malformed,
    Record,
    as_list,
    as_string,
    first,
    integer,
    optional_string,
    records,
    score,
    string,
)
from relweave.processing.words import split_words


def as_tokens(value: Any, what: str) -> list[str]:
    """A list of strings."""
    return [as_string(token, f"each token of {what}") for token in as_list(value, what)]


def tokens_of(record: Record) -> list[str]:
    """The record's tokens."""
    return as_tokens(first(record, "tokens", "words"), '"tokens"')


def joined_tokens(record: Record, column: str | None) -> str:
    """The text of a record with `tokens`."""
    return " ".join(tokens_of(record))


def counts_tokens(record: Record) -> bool | None:
    """Whether the entities of a record with both `text` and `tokens` count tokens. None if both readings fit."""
    try:
        spans = [(integer(entity, "start"), integer(entity, "end")) for entity in records(record, "entities")]
        count, words = len(tokens_of(record)), split_words(string(record, "text"))
    except Malformed:
        return None
    if any(end > count for _, end in spans):
        return False
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    return None if all(start in starts and end in ends for start, end in spans) else True


class TokenSpans:
    """Adds entities to a draft by token offsets."""

    def __init__(self, tokens: list[str], draft: Draft) -> None:
        self._starts = [0, *accumulate(len(token) + 1 for token in tokens)]
        self._draft = draft

    def add(self, key: Hashable, start: int, end: int, type: str | None, score: float | None = None) -> None:
        """Add the entity of the tokens from `start` up to, but without, `end`."""
        if 0 <= start < end < len(self._starts):
            self._draft.span(key, self._starts[start], self._starts[end] - 1, type, score=score)
        else:
            self._draft.reject(key, "entities with an empty or impossible token span, left out")


def add_indexed_relations(record: Record, draft: Draft) -> None:
    """Add `relations` whose `head` and `tail` are positions in the list of entities."""
    for relation in records(record, "relations"):
        type = optional_string(relation, "type", "label")
        draft.relation(integer(relation, "head"), integer(relation, "tail"), type, score(relation))
