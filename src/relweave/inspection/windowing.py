"""Window settings that suit annotated data."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from relweave.processing.document import Document, is_annotated
from relweave.processing.labels import Labels, word_labels
from relweave.processing.windows import SplitText, WindowSettings

SMALLEST, USUAL, LARGEST = 64, 128, 256
"""Window sizes in words. A window is larger than `USUAL` only for long sentences or distant relations."""

COVERAGE = 0.995
"""The share of sentences and relations that the windows are made to hold."""


class Example(NamedTuple):
    """An annotated document with its words, and its labels on those words."""

    document: Document
    text: SplitText
    labels: Labels


def split_examples(documents: Iterable[Document]) -> list[Example]:
    """Split the annotated documents into words."""
    texts = ((document, SplitText(document["text"])) for document in documents if is_annotated(document))
    return [Example(document, text, word_labels(document, text.starts, text.ends)) for document, text in texts]


def fit_windows(examples: Sequence[Example]) -> WindowSettings:
    """Read sentence by sentence if relations hardly ever leave one. Size windows to hold sentences and relations.

    A model that has never seen a relation between sentences would invent them if it were shown several at once.
    """
    extents = [(text, link.extent) for _, text, labels in examples for link in labels.links]
    inside = sum(
        bisect_right(text.sentences, start) == bisect_right(text.sentences, end - 1) for text, (start, end) in extents
    )
    by_sentence = inside >= COVERAGE * len(extents)

    reach = _covering(end - start for _, (start, end) in extents)
    sentence = _covering(end - start for _, text, _ in examples for start, end in pairwise(text.sentences))
    paragraph = _covering(end - start for _, text, _ in examples for start, end in pairwise(text.paragraphs))
    size = min(LARGEST, max(SMALLEST, sentence, 2 * reach, 0 if by_sentence else min(paragraph, USUAL)))
    return WindowSettings(size, min(max(reach, size // 4), size // 2), by_sentence)


def _covering(lengths: Iterable[int]) -> int:
    ordered = sorted(lengths)
    return ordered[int(COVERAGE * len(ordered))] if ordered else 0
