"""Labels in word positions, the form in which windows and models see them."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from relweave.processing.document import Document


class Span(NamedTuple):
    """A run of words, end exclusive."""

    start: int
    end: int


class Link(NamedTuple):
    """A relation between two spans."""

    head: Span
    tail: Span
    type: str

    @property
    def extent(self) -> Span:
        """From the first word of either argument to the last."""
        return Span(min(self.head.start, self.tail.start), max(self.head.end, self.tail.end))

    def undirected(self) -> Link:
        """The one form in which a symmetric relation is kept: the earlier span is the head."""
        return Link(min(self.head, self.tail), max(self.head, self.tail), self.type)


class Labels(NamedTuple):
    """The type of each entity span, and the relations between those spans."""

    entities: dict[Span, str]
    links: list[Link]


def in_both_directions(links: list[Link], symmetric: Collection[str]) -> list[Link]:
    """Return the links, then each symmetric one turned round."""
    return links + [Link(tail, head, name) for head, tail, name in links if name in symmetric]


def word_labels(document: Document, starts: Sequence[int], ends: Sequence[int]) -> Labels:
    """Move a document's labels onto its words, which lie between `starts` and `ends`.

    A span that ends inside a word grows to the whole word. A span with several types keeps the first. An entity
    that covers no word is left out, with its relations.
    """
    spans: dict[int, Span] = {}
    entities: dict[Span, str] = {}
    for index, entity in enumerate(document.get("entities", [])):
        if entity["start"] is None or entity["end"] is None:
            continue
        span = Span(bisect_right(ends, entity["start"]), bisect_left(starts, entity["end"]))
        if span.start < span.end:
            spans[index] = span
            entities.setdefault(span, entity["type"])
    links = [
        Link(spans[relation["head"]], spans[relation["tail"]], relation["type"])
        for relation in document.get("relations", [])
        if relation["head"] in spans and relation["tail"] in spans
    ]
    return Labels(entities, list(dict.fromkeys(links)))


def labels_within(labels: Labels, ranges: Sequence[Span]) -> list[Labels]:
    """Return the labels that lie wholly inside each range. The ranges' starts and ends must both be in order."""
    starts, ends = [span.start for span in ranges], [span.end for span in ranges]
    parts = [Labels({}, []) for _ in ranges]

    def holding(span: Span) -> list[Labels]:
        return parts[bisect_left(ends, span.end) : bisect_right(starts, span.start)]

    for span, entity_type in labels.entities.items():
        for part in holding(span):
            part.entities[span] = entity_type
    for link in labels.links:
        for part in holding(link.extent):
            part.links.append(link)
    return parts
