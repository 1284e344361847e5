"""A dev split for data that has none."""

import math
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from relweave.inspection.windowing import Example, split_examples
from relweave.processing.document import Document

DEV_SHARE = 0.1
MAX_DEV_TEXTS = 1000
FEW_DOCUMENTS = 20
PASSAGE_WORDS = 64


def hold_out(documents: Sequence[Document], seed: int) -> tuple[list[Document], list[Document]]:
    """Return train and dev, which share no text. Dev is empty if no text with a relation can be spared.

    Dev gets a tenth of the texts that have relations, and a tenth of the others, but never a label's last example.
    When there are only a few documents, long ones are first cut into passages, at sentence starts that no label
    crosses.
    """
    if len(documents) < FEW_DOCUMENTS:
        documents = [passage for example in split_examples(documents) for passage in _passages(example)]
    labels: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for document in documents:
        labels[document["text"]].update(("entity", entity["type"]) for entity in document["entities"])
        labels[document["text"]].update(("relation", relation["type"]) for relation in document["relations"])
    remaining = Counter(chain.from_iterable(labels.values()))
    share = min(DEV_SHARE, MAX_DEV_TEXTS / len(labels))
    chance = random.Random(seed)

    def draw(texts: set[str], count: int) -> set[str]:
        drawn: set[str] = set()
        for text in chance.sample(sorted(texts), len(texts)):
            if len(drawn) < count and all(remaining[label] > 1 for label in labels[text]):
                drawn.add(text)
                remaining.subtract(labels[text])
        return drawn

    related = {document["text"] for document in documents if document["relations"]}
    if held := draw(related, math.ceil(share * len(related))):
        held |= draw(labels.keys() - related, round(share * (len(labels) - len(related))))
    return (
        [document for document in documents if document["text"] not in held],
        [document for document in documents if document["text"] in held],
    )


def _passages(example: Example) -> list[Document]:
    document, text, labels = example
    changes = [0] * (len(text.starts) + 1)
    for start, end in [*labels.entities, *(link.extent for link in labels.links)]:
        changes[start + 1] += 1
        changes[end] -= 1
    crossing = list(accumulate(changes))
    cuts = [0]
    for word in text.sentences[1:-1]:
        if not crossing[word] and word - cuts[-1] >= PASSAGE_WORDS:
            cuts.append(word)
    return _cut(document, [0, *(text.starts[word] for word in cuts[1:])]) if len(cuts) > 1 else [document]


def _cut(document: Document, offsets: list[int]) -> list[Document]:
    """Split a document at these offsets. An argument that is not in the text goes with its relation."""
    passages: list[Document] = [
        document
        | {"id": f"{document['id']}#{number}", "text": document["text"][start:end], "entities": [], "relations": []}
        for number, (start, end) in enumerate(pairwise([*offsets, len(document["text"])]))
    ]
    entities = document["entities"]
    homes = [None if entity["start"] is None else bisect_right(offsets, entity["start"]) - 1 for entity in entities]
    positions: dict[tuple[int, int], int] = {}

    def place(index: int, home: int) -> int:
        if (index, home) not in positions:
            entity = entities[index].copy()
            if homes[index] == home and entity["start"] is not None and entity["end"] is not None:
                entity["start"], entity["end"] = entity["start"] - offsets[home], entity["end"] - offsets[home]
            else:
                entity["start"] = entity["end"] = None
            positions[index, home] = len(passages[home]["entities"])
            passages[home]["entities"].append(entity)
        return positions[index, home]

    for index, home in enumerate(homes):
        place(index, home or 0)
    for relation in document["relations"]:
        home = homes[relation["head"]] or homes[relation["tail"]] or 0
        head, tail = place(relation["head"], home), place(relation["tail"], home)
        passages[home]["relations"].append({"head": head, "tail": tail, "type": relation["type"]})
    return passages
