"""How a document's relations share entities (Zeng et al., 2018)."""

from collections import Counter

from relweave.processing.document import Document

OVERLAP_CLASSES = ("Normal", "SEO", "EPO")


def overlap_classes(document: Document) -> set[str]:
    """Return EPO if two relations share both entities, SEO if two share one, both if both, and else Normal.

    Entities are compared as strings, as the papers do. A document without relations has no class.
    """
    entities = document.get("entities", [])
    triples = {
        (entities[relation["head"]]["text"], relation["type"], entities[relation["tail"]]["text"])
        for relation in document.get("relations", [])
    }
    pairs = Counter(frozenset((head, tail)) for head, _, tail in triples)
    uses = Counter(entity for pair in pairs for entity in pair)
    classes = {name for name, counts in (("EPO", pairs), ("SEO", uses)) if max(counts.values(), default=0) > 1}
    return classes or ({"Normal"} if triples else set())
