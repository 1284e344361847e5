"""What TPLinker, RSAN and PURE can express. Each function takes one window's labels and returns what is decoded."""

from collections import defaultdict
from collections.abc import Collection
from itertools import product

from relweave.configuration.limits import MAX_SPAN_WORDS
from relweave.processing.capacity import only_related
from relweave.processing.labels import Labels, Link, Span, in_both_directions


def handshake_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """TPLinker links starts and ends separately, and two words have one direction under each relation."""
    links = in_both_directions(labels.links, symmetric)
    starts, ends = ({(link.head[side], link.tail[side], link.type) for link in links} for side in (0, 1))
    starts, ends = (
        {(head, tail, name) for head, tail, name in side if head <= tail or (tail, head, name) not in side}
        for side in (starts, ends)
    )
    starting = defaultdict(list)
    for span in only_related(labels, links).entities:
        starting[span.start].append(span)
    found = [
        Link(head, tail, name)
        for first, second, name in starts
        for head, tail in product(starting[first], starting[second])
        if (head.end, tail.end, name) in ends
    ]
    return only_related(labels, found)


def relation_tagger_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """RSAN gives a word one tag under each relation, and joins each head and tail to the nearest of the other kind."""
    links = [link.undirected() if link.type in symmetric else link for link in labels.links]
    tags: dict[tuple[str, int], tuple[int, bool, bool]] = {}
    arguments: dict[str, tuple[set[Span], set[Span]]] = defaultdict(lambda: (set(), set()))

    def tagged(name: str, role: int, span: Span) -> dict[tuple[str, int], tuple[int, bool, bool]]:
        return {(name, word): (role, word == span.end - 1, word == span.start) for word in range(*span)}

    for head, tail, name in links:
        for role, span in enumerate((head, tail)):
            arguments[name][role].add(span)
            tags |= {word: max(tag, tags.get(word, tag)) for word, tag in tagged(name, role, span).items()}
    found = []
    for name, roles in arguments.items():
        heads, tails = (
            [span for span in spans if tagged(name, role, span).items() <= tags.items()]
            for role, spans in enumerate(roles)
        )
        for head, tail in product(heads, tails):
            distance = abs(head.start - tail.start)
            if any(
                all(abs(own.start - other.start) >= distance for other in others)
                for own, others in ((head, tails), (tail, heads))
            ):
                found.append(Link(head, tail, name))
    return only_related(labels, found)


def marker_capacity(labels: Labels, symmetric: Collection[str]) -> Labels:
    """PURE has spans up to a length, one relation in each direction of a pair, and none of an entity with itself."""
    entities = {span: name for span, name in labels.entities.items() if span.end - span.start <= MAX_SPAN_WORDS}
    links = sorted(in_both_directions(labels.links, symmetric))
    last = {link[:2]: link for link in links if link.head != link.tail and {link.head, link.tail} <= entities.keys()}
    return Labels(entities, list(last.values()))
