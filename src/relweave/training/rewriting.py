"""Varying the training rows from epoch to epoch: other entities, and new rows that state no relation."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from relweave.processing.processing_base import Row


class Word(NamedTuple):
    """A word's token ids and letter case."""

    tokens: tuple[int, ...]
    case: int


class Piece(NamedTuple):
    """Words, and the labels of the entities among them, `[E, 3]`."""

    words: list[Word]
    entities: np.ndarray


class Rewriter:
    """Gives each epoch its rows. Their number is the same in every epoch.

    Args:
        rows: The data.
        max_tokens: The longest row that the encoder reads.
        swapped_entities: The share of entities that are replaced by another of their type.
        unrelated_share: Rows without a relation are added until there are this many for each row of the data.
    """

    def __init__(self, rows: Sequence[Row], max_tokens: int, swapped_entities: float, unrelated_share: float) -> None:
        self.rows = rows
        self.max_tokens = max_tokens
        self.swapped_entities = swapped_entities
        self.mentions: dict[int, list[list[Word]]] = defaultdict(list)
        for row in rows if swapped_entities else ():
            words = _words(row)
            for start, end, kind in row["entity_labels"].tolist():
                self.mentions[kind].append(words[start:end])

        unrelated = sum(len(row["entity_labels"]) > 1 and not len(row["relation_labels"]) for row in rows)
        self.added = max(0, int(unrelated_share * len(rows)) - unrelated)
        cuts = [(row, *_cuts(row)) for row in (rows if self.added else ())]
        self.openings = [(row, ends) for row, ends, _ in cuts if ends]
        self.closings = [(row, starts) for row, _, starts in cuts if starts]
        if not self.openings or not self.closings:
            self.added = 0

    def __len__(self) -> int:
        return len(self.rows) + self.added

    def __call__(self, chance: random.Random) -> list[Row]:
        rows = [*self.rows, *(self._spliced(chance) for _ in range(self.added))]
        return [self._swapped(row, chance) for row in rows] if self.swapped_entities else rows

    def _spliced(self, chance: random.Random) -> Row:
        """Join the opening of one row to the close of another. Each names an entity, and holds no whole relation."""
        (first, ends), (second, starts) = chance.choice(self.openings), chance.choice(self.closings)
        opening, closing = _piece(first, 0, chance.choice(ends)), _piece(second, chance.choice(starts), None)
        closing.entities[:, :2] += len(opening.words)
        joined = Piece(opening.words + closing.words, np.concatenate([opening.entities, closing.entities]))
        return self._row(first, joined, first["relation_labels"][:0])

    def _swapped(self, row: Row, chance: random.Random) -> Row:
        """An entity that overlaps another stays."""
        words, entities = _piece(row, 0, None)
        for index in range(len(entities)):
            start, end, kind = entities[index].tolist()
            alone = ((entities[:, 0] < end) & (entities[:, 1] > start)).sum() == 1
            if chance.random() < self.swapped_entities and alone:
                words[start:end] = other = chance.choice(self.mentions[kind])
                entities[:, :2] += (entities[:, :2] >= end) * (len(other) - (end - start))
        return self._row(row, Piece(words, entities), row["relation_labels"])

    def _row(self, source: Row, piece: Piece, relations: np.ndarray) -> Row:
        """Put the piece in place of the source's words. If that is too long for the encoder, the source stays."""
        first, *_, last = np.flatnonzero(source["word_ids"] >= 0).repeat(2)
        lengths = [len(word.tokens) for word in piece.words]
        middle = {
            "input_ids": np.array([token for word in piece.words for token in word.tokens]),
            "word_ids": np.repeat(np.arange(len(lengths)), lengths),
            "case_ids": np.repeat([word.case for word in piece.words], lengths),
        }
        row = {key: np.concatenate([source[key][:first], new, source[key][last + 1 :]]) for key, new in middle.items()}
        if len(row["input_ids"]) > self.max_tokens:
            return source
        return row | {"entity_labels": piece.entities, "relation_labels": relations}


def _words(row: Row) -> list[Word]:
    inside = row["word_ids"] >= 0
    tokens, cases = row["input_ids"][inside].tolist(), row["case_ids"][inside].tolist()
    cuts = np.flatnonzero(np.diff(row["word_ids"][inside], prepend=-1, append=-1)).tolist()
    return [Word(tuple(tokens[start:end]), cases[start]) for start, end in pairwise(cuts)]


def _piece(row: Row, start: int, end: int | None) -> Piece:
    words, entities = _words(row)[start:end], row["entity_labels"] - [start, start, 0]
    return Piece(words, entities[(entities[:, 0] >= 0) & (entities[:, 1] <= len(words))])


def _cuts(row: Row) -> tuple[list[int], list[int]]:
    """Return where an opening may end and a close may start. A cut leaves a word between itself and any entity."""
    entities = row["entity_labels"][:, :2]
    cuts = np.arange(row["word_ids"].max() + 2)[:, None]
    free = ~((entities[:, 0] <= cuts) & (cuts <= entities[:, 1])).any(1)
    before, after = entities[:, 1] <= cuts, entities[:, 0] >= cuts
    ends, starts = (
        np.flatnonzero(free & side.any(1) & ~side[:, row["relation_labels"][:, :2]].all(2).any(1)).tolist()
        for side in (before, after)
    )
    return ends, starts
