"""Cutting a text of any length into windows that a model can read."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from relweave.processing.labels import Span
from relweave.processing.sentences import paragraph_starts, sentence_starts
from relweave.processing.words import split_words


class WindowSettings(NamedTuple):
    """How text is cut. Sizes count words."""

    size: int = 128
    overlap: int = 32
    by_sentence: bool = False
    """Whether every sentence is read alone. Otherwise every paragraph is."""


class Window(NamedTuple):
    """Words that a model reads together.

    Neighbouring windows overlap, but their cores tile the text. A result is taken from the window whose core holds
    its middle, which is a window that sees all of it if any does.
    """

    words: Span
    core: Span

    def owns(self, span: Span) -> bool:
        """Whether results with this extent are taken from this window."""
        return self.core.start <= (span.start + span.end - 1) // 2 < self.core.end


class SplitText:
    """A text with the offsets of its words, and the first word of each sentence and paragraph."""

    def __init__(self, text: str) -> None:
        spans = split_words(text)
        self.text = text
        self.starts = array("q", [start for start, _ in spans])
        self.ends = array("q", [end for _, end in spans])
        self.sentences = sentence_starts(text, self.starts)
        self.paragraphs = paragraph_starts(text, self.starts)

    def words(self) -> list[str]:
        """The words as strings."""
        return [self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]

    def windows(
        self, settings: WindowSettings, token_starts: Sequence[int] = (), max_tokens: int | None = None
    ) -> list[Window]:
        """Cover every word with windows.

        With `max_tokens`, no window has more tokens than that. `token_starts` then gives the number of tokens before
        each word, and after the last.
        """
        windows = []
        for start, last in pairwise(self.sentences if settings.by_sentence else self.paragraphs):
            core_start = start
            while True:
                limit = start + settings.size
                if max_tokens is not None:
                    limit = min(limit, bisect_right(token_starts, token_starts[start] + max_tokens) - 1)
                if limit >= last:
                    windows.append(Window(Span(start, last), Span(core_start, last)))
                    break
                overlap = min(settings.overlap, (limit - start) // 2)
                end = self._cut(max(start + overlap, windows[-1].words.end if windows else 0), limit)
                following = self._cut(start, end - overlap)
                core_end = (following + end) // 2
                windows.append(Window(Span(start, end), Span(core_start, core_end)))
                start, core_start = following, core_end
        return windows

    def _cut(self, low: int, high: int) -> int:
        """Return the last sentence start in the upper half of `low` to `high`, or else `high`."""
        sentence = self.sentences[bisect_right(self.sentences, high) - 1]
        return sentence if sentence > (low + high) // 2 else high
