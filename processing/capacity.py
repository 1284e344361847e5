"""What each design can express. Each function takes one window's labels and returns those that survive."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from relweave.processing.labels import Labels, Link, Span, in_both_directions


def table_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """UniRE has one label a cell: no overlapping entities, one relation a direction, none of an entity with itself.

    Of overlapping entities, the one with more relations stays, then the longer one.
    """
    links = [link for link in labels.links if link.head != link.tail]
    uses = Counter(span for link in links for span in (link.head, link.tail))
    entities: dict[Span, str] = {}
    covered: set[int] = set()
    for span in sorted(labels.entities, key=lambda span: (-uses[span], span.start - span.end, span.start)):
        if covered.isdisjoint(range(*span)):
            covered.update(range(*span))
            entities[span] = labels.entities[span]

    kept: list[Link] = []
    filled: set[tuple[Span, Span]] = set()
    for link in links:
        cells = {(link.head, link.tail)} | ({(link.tail, link.head)} if link.type in symmetric else set())
        if link.head in entities and link.tail in entities and filled.isdisjoint(cells):
            filled |= cells
            kept.append(link)
    return Labels(entities, kept)


def span_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """REACT with scored spans has any set of spans, and any relations between them."""
    return labels


def tagger_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """CasRel and the published REACT pair each start with the nearest end, and find only related entities."""
    links = in_both_directions(labels.links, symmetric)
    heads = _paired_by_nearest_end(link.head for link in links)
    tails: dict[tuple[Span, str], list[Span]] = defaultdict(list)
    for link in links:
        tails[link.head, link.type].append(link.tail)
    kept = [
        link
        for link in links
        if link.head in heads and link.tail in _paired_by_nearest_end(tails[link.head, link.type])
    ]
    return only_related(labels, kept)


def only_related(labels: Labels, links: list[Link]) -> Labels:
    """Return these links, with those of the entities that take part in one."""
    return Labels({span: labels.entities[span] for link in links for span in (link.head, link.tail)}, links)


def _paired_by_nearest_end(spans: Iterable[Span]) -> set[Span]:
    starts, ends = set(), set()
    for start, end in spans:
        starts.add(start)
        ends.add(end)
    return {Span(start, min(end for end in ends if end > start)) for start in starts}
