"""Finds where in a text the strings of a triple stand."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from relweave.datasets_scripts.labels import fold
from relweave.processing.words import is_unspaced, split_words

Span = tuple[int, int]
_JOINERS = "-_.,/"


class Mentions:
    """The best mentions of some strings in one text.

    Whole words beat parts of words. Among whole words, a mention loses if it lies inside a mention of another of
    the strings (`York` in `New York`), and then if it is part of a compound (`5` in `5.2`).
    """

    def __init__(self, text: str, strings: Iterable[str]) -> None:
        self._text = text
        self._spans = split_words(text)
        self._words = [text[start:end] for start, end in self._spans]
        self._positions: defaultdict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self._words):
            self._positions[word].append(position)
        self.remarks: dict[str, str] = {}
        """What there is to say about each string that is not simply a run of the text's words."""
        found = {string: self._find(string) for string in strings if string}
        nested = _nested([span for spans in found.values() for span in spans])
        self._best: dict[str, list[Span]] = {}
        for string, spans in found.items():
            faults = [(span in nested, self._in_compound(span)) for span in spans]
            least = min(faults, default=None)
            self._best[string] = [span for span, fault in zip(spans, faults, strict=True) if fault == least]
        self._pairs: dict[tuple[str, str], tuple[Span, Span]] = {}

    def first(self, string: str) -> Span | None:
        """The first of the string's best mentions, or None if it is not in the text."""
        return next(iter(self._best.get(string, ())), None)

    def pair(self, head: str, tail: str) -> tuple[Span | None, Span | None]:
        """The closest two mentions, overlapping only if they must. The earlier pair wins a tie."""
        heads, tails = self._best.get(head), self._best.get(tail)
        if not heads or not tails:
            return self.first(head), self.first(tail)
        if (head, tail) not in self._pairs:
            if len(heads) <= len(tails):
                pairs = [(span, other) for span in heads for other in _around(span, tails)]
            else:
                pairs = [(other, span) for span in tails for other in _around(span, heads)]
            self._pairs[head, tail] = min(pairs, key=_distance)
        return self._pairs[head, tail]

    def _find(self, string: str) -> list[Span]:
        spans = self._same_words(string)
        if exact := [(start, end) for start, end in spans if self._text[start:end] == string]:
            return exact
        if (start := self._text.find(string)) >= 0:
            self.remarks[string] = "strings found only inside a longer word, placed there"
            return [(start, start + len(string))]
        if spans:
            self.remarks[string] = "strings found only with other spacing, placed there"
        elif fold(string) and fold(string) in self._folded:
            self.remarks[string] = "strings that the text has only in another letter case or spelling, not placed"
        return spans

    @cached_property
    def _folded(self) -> str:
        return fold(self._text)

    def _same_words(self, string: str) -> list[Span]:
        """Look the string up by its rarest word, so that a long text is not searched once per string."""
        words = [string[start:end] for start, end in split_words(string)]
        places = [(self._positions.get(word, []), offset) for offset, word in enumerate(words)]
        positions, offset = min(places, key=lambda place: len(place[0]), default=([], 0))
        firsts = (position - offset for position in positions if position >= offset)
        return [
            (self._spans[first][0], self._spans[first + len(words) - 1][1])
            for first in firsts
            if self._words[first : first + len(words)] == words
        ]

    def _in_compound(self, span: Span) -> bool:
        start, end = span
        sides = self._text[max(start - 2, 0) : start][::-1], self._text[end : end + 2]
        return any(len(side) == 2 and _continues(*side) for side in sides)


def _continues(near: str, far: str) -> bool:
    letter = far if near in _JOINERS else near
    return letter.isalnum() and not is_unspaced(letter)


def _nested(spans: list[Span]) -> set[Span]:
    nested, reach = set(), 0
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if span[1] <= reach:
            nested.add(span)
        reach = max(reach, span[1])
    return nested


def _around(span: Span, others: list[Span]) -> list[Span]:
    index = bisect_left(others, span)
    return others[max(index - 2, 0) : index + 2]


def _distance(pair: tuple[Span, Span]) -> tuple[bool, int, tuple[Span, Span]]:
    gap = max(pair[0][0], pair[1][0]) - min(pair[0][1], pair[1][1])
    return gap < 0, abs(gap), pair
