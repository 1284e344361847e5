"""Training sentences that name the two entities of some relation, and state none.

Where every training sentence has a relation, a model learns that two entities of the right types are enough.
"""

import random
from collections.abc import Sequence

from relweave.inspection.language import guess_language
from relweave.processing.document import Document, Entity
from relweave.processing.processing_base import RelationExtractionProcessor, Row
from relweave.training.frames import FRAMES


class UnrelatedSentences:
    """Makes `count` new rows at each call: `share` for each row of the data, less the unrelated rows that it has.

    Data that came as triples gets none, since there a string is an entity only by having a relation.
    """

    def __init__(
        self, documents: Sequence[Document], rows: Sequence[Row], processor: RelationExtractionProcessor, share: float
    ) -> None:
        self.processor = processor
        self.frames = FRAMES.get(guess_language(documents))
        self.pairs = [
            (document["entities"][relation["head"]], document["entities"][relation["tail"]])
            for document in documents
            for relation in (() if document.get("placed") else document.get("relations", ()))
        ]
        given = sum(len(row["entity_labels"]) > 1 and not len(row["relation_labels"]) for row in rows)
        self.count = max(0, int(share * len(rows)) - given) if self.frames and self.pairs else 0

    def __call__(self, chance: random.Random) -> list[Row]:
        frames = [self.frames.draw(chance) for _ in range(self.count)] if self.frames else []
        documents = [_filled(frame, chance.sample(chance.choice(self.pairs), 2)) for frame in frames]
        # A sentence with very long entities may be cut into several rows.
        return self.processor.training_rows(documents)[: self.count]


def _filled(frame: str, arguments: list[Entity]) -> Document:
    text, *rest = frame.split("{}")
    entities: list[Entity] = []
    for entity, following in zip(arguments, rest, strict=True):
        entities.append(entity | {"start": len(text), "end": len(text) + len(entity["text"])})
        text += entity["text"] + following
    return {"id": "", "text": text, "entities": entities, "relations": []}
