"""Varying the training rows from epoch to epoch, by swapping entities and by adding sentences without a relation."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from relweave.processing.processing_base import Row
from relweave.training.unrelated import UnrelatedSentences


class Word(NamedTuple):
    """A word's token ids and letter case."""

    tokens: tuple[int, ...]
    case: int


class Rewriter:
    """Gives each epoch its rows. Their number is the same in every epoch.

    Args:
        rows: The data.
        max_tokens: The longest row that the encoder reads.
        swapped_entities: The share of entities that are replaced by another of their type.
        unrelated: What makes the added rows, if any are added.
    """

    def __init__(
        self, rows: Sequence[Row], max_tokens: int, swapped_entities: float, unrelated: UnrelatedSentences | None = None
    ) -> None:
        self.rows = rows
        self.max_tokens = max_tokens
        self.swapped_entities = swapped_entities
        self.unrelated = unrelated
        self.mentions: dict[int, list[list[Word]]] = defaultdict(list)
        for row in rows if swapped_entities else ():
            words = _words(row)
            for start, end, kind in row["entity_labels"].tolist():
                self.mentions[kind].append(words[start:end])

    def __len__(self) -> int:
        return len(self.rows) + (self.unrelated.count if self.unrelated else 0)

    def __call__(self, chance: random.Random) -> list[Row]:
        rows = [self._swapped(row, chance) if self.swapped_entities else row for row in self.rows]
        return rows + (self.unrelated(chance) if self.unrelated else [])

    def _swapped(self, row: Row, chance: random.Random) -> Row:
        """An entity that overlaps another stays. So does a whole row, if it would grow too long for the encoder."""
        original = _words(row)
        words, entities = original.copy(), row["entity_labels"].copy()
        for index in range(len(entities)):
            start, end, kind = entities[index].tolist()
            alone = ((entities[:, 0] < end) & (entities[:, 1] > start)).sum() == 1
            if chance.random() < self.swapped_entities and alone:
                words[start:end] = other = chance.choice(self.mentions[kind])
                entities[:, :2] += (entities[:, :2] >= end) * (len(other) - (end - start))
        if words == original:
            return row
        first, *_, last = np.flatnonzero(row["word_ids"] >= 0).repeat(2)
        lengths = [len(word.tokens) for word in words]
        middle = {
            "input_ids": np.array([token for word in words for token in word.tokens]),
            "word_ids": np.repeat(np.arange(len(words)), lengths),
            "case_ids": np.repeat([word.case for word in words], lengths),
        }
        changed = {key: np.concatenate([row[key][:first], new, row[key][last + 1 :]]) for key, new in middle.items()}
        labels = {"entity_labels": entities, "relation_labels": row["relation_labels"]}
        return row if len(changed["input_ids"]) > self.max_tokens else changed | labels


def _words(row: Row) -> list[Word]:
    inside = row["word_ids"] >= 0
    tokens, cases = row["input_ids"][inside].tolist(), row["case_ids"][inside].tolist()
    cuts = np.flatnonzero(np.diff(row["word_ids"][inside], prepend=-1, append=-1)).tolist()
    return [Word(tuple(tokens[start:end]), cases[start]) for start, end in pairwise(cuts)]
