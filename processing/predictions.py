"""Merging what a model found in each window into one document."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from relweave.processing.document import Document, Entity, Relation
from relweave.processing.labels import Link, Span
from relweave.processing.windows import SplitText, Window


class WindowPredictions(NamedTuple):
    """One window's entities, each with type and score, and its scored relations. Spans count the text's words."""

    window: Window
    entities: dict[Span, tuple[str, float]]
    links: dict[Link, float]


def merge_windows(
    document_id: str, text: SplitText, windows: Iterable[WindowPredictions], symmetric: Collection[str]
) -> Document:
    """Return the document: no result twice, entities in text order, offsets into the original text."""
    found: dict[Span, tuple[str, float]] = {}
    scores: dict[Link, float] = {}
    for window, window_entities, window_links in windows:
        found.update((span, label) for span, label in window_entities.items() if window.owns(span))
        for link, score in window_links.items():
            if window.owns(link.extent):
                kept = link.undirected() if link.type in symmetric else link
                scores[kept] = max(score, scores.get(kept, 0.0))
                found.setdefault(link.head, window_entities[link.head])
                found.setdefault(link.tail, window_entities[link.tail])

    index = {span: position for position, span in enumerate(sorted(found))}
    entities: list[Entity] = []
    for span in index:
        start, end = text.starts[span.start], text.ends[span.end - 1]
        entity_type, score = found[span]
        entities.append({"start": start, "end": end, "text": text.text[start:end], "type": entity_type, "score": score})
    relations: list[Relation] = [
        {"head": index[link.head], "tail": index[link.tail], "type": link.type, "score": score}
        for link, score in sorted(scores.items())
    ]
    return {"id": document_id, "text": text.text, "entities": entities, "relations": relations}
