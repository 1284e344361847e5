"""Translates offsets that were not counted in code points of the text at hand."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from relweave.processing.words import split_words

Translation = Callable[[int], int]
Claim = tuple[int, int, str | None]
"""A start, an end, and the string that the file says stands there, if it says."""


class Counting(NamedTuple):
    """A way to count in which each match of `pattern` is `extra` units longer than its code points."""

    name: str
    pattern: re.Pattern[str]
    extra: int

    def to_code_points(self, text: str) -> Translation:
        """From this counting to code points of `text`."""
        starts = [match.start() + self.extra * index for index, match in enumerate(self.pattern.finditer(text))]
        return lambda offset: offset - self.extra * bisect_left(starts, offset)

    def from_code_points(self, text: str) -> Translation:
        """From code points of `text` to this counting."""
        starts = [match.start() for match in self.pattern.finditer(text)]
        return lambda offset: offset + self.extra * bisect_left(starts, offset)


CODE_POINTS = Counting("code points", re.compile(r"\A(?!)"), 0)
UTF16 = Counting("UTF-16 units", re.compile("[\U00010000-\U0010ffff]"), 1)
_COUNTINGS = (
    CODE_POINTS,
    UTF16,
    Counting("a copy of the text with LF line ends", re.compile("\r\n"), -1),
    Counting("a copy of the text with CRLF line ends", re.compile("(?<!\r)\n"), 1),
)


def same_string(found: str, quoted: str) -> bool:
    """Whether two strings differ at most in spacing and letter case."""
    return found == quoted or "".join(found.split()).casefold() == "".join(quoted.split()).casefold()


def choose_counting(text: str, claims: Sequence[Claim], usual: Counting) -> Counting:
    """The counting that fits most claims; `usual` wins a tie.

    A claim with a string fits if that string stands there. One without fits if it starts and ends with a word. That
    is weaker evidence, so it only ever decides between code points and `usual`.
    """
    quoted = all(claim[2] is not None for claim in claims)
    others = [other for other in _COUNTINGS if other is CODE_POINTS or (quoted and other.pattern.search(text))]
    candidates = list(dict.fromkeys([usual if usual.pattern.search(text) else CODE_POINTS, *others]))
    if len(candidates) == 1:
        return candidates[0]
    words = [] if quoted else split_words(text)
    starts, ends = {start for start, _ in words}, {end for _, end in words}

    def fit(counting: Counting) -> int:
        move = counting.to_code_points(text)
        total = 0
        for start, end, string in claims:
            if string is None:
                total += move(start) in starts and move(end) in ends
            else:
                found = text[move(start) : move(end)]
                total += (found == string) + same_string(found, string)
        return total

    return max(candidates, key=fit)
