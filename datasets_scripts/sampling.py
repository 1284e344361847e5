"""A seeded sample in which no relation type is more frequent than a cap."""

import random
from collections import Counter
from collections.abc import Sequence

from relweave.processing.document import Document


def sample_capped(documents: Sequence[Document], cap: int, seed: int = 0) -> list[Document]:
    """Choose whole documents at random, so that no type has more than `cap` relations.

    Documents with rare types go first: they often hold frequent types too, and would find those full. Documents
    without relations are not taken, nor is a text twice. The sample keeps the order of `documents`.
    """
    counts = [Counter(relation["type"] for relation in document.get("relations", ())) for document in documents]
    totals = Counter(type for count in counts for type in count.elements())
    order = [index for index, count in enumerate(counts) if count]
    random.Random(seed).shuffle(order)
    order.sort(key=lambda index: min(totals[type] for type in counts[index]))
    filled: Counter[str] = Counter()
    taken: dict[str, int] = {}
    for index in order:
        text = documents[index]["text"]
        if text not in taken and all(filled[type] + count <= cap for type, count in counts[index].items()):
            filled.update(counts[index])
            taken[text] = index
    return [documents[index] for index in sorted(taken.values())]
