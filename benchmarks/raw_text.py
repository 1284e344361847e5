"""Whether F1 holds on text as users have it: whole abstracts, and natural spacing around punctuation.

python benchmarks/raw_text.py scierc MODEL
python benchmarks/raw_text.py conll04 MODEL
"""

import json
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from measuring import data_folder

import relweave
from relweave.processing.document import Document

_SPARE_SPACE = re.compile(r" (?=[,.;:!?)%]|'s\b|n't\b|'')|(?<=[($]) |(?<=``) ")


def naturally_spaced(document: Document) -> Document:
    """Remove the spaces that tokenising put around punctuation."""
    gone = [match.start() for match in _SPARE_SPACE.finditer(document["text"])]
    text = _SPARE_SPACE.sub("", document["text"])
    entities = []
    for entity in document["entities"]:
        start, end = (entity[side] - bisect_left(gone, entity[side]) for side in ("start", "end"))
        entities.append(entity | {"start": start, "end": end, "text": text[start:end]})
    return document | {"text": text, "entities": entities}


def widened(document: Document) -> Document:
    """Grow each entity to whole tokens of the corpus, which is all that a system that is given them can predict."""
    text, entities = document["text"], []
    for entity in document["entities"]:
        start, end = text.rfind(" ", 0, entity["start"]) + 1, f"{text} ".index(" ", entity["end"])
        entities.append(entity | {"start": start, "end": end, "text": text[start:end]})
    return document | {"entities": entities}


def sentences_of(abstract: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Make each sentence of a DyGIE record a record of its own."""
    first = 0
    for tokens, *labels in zip(abstract["sentences"], abstract["ner"], abstract["relations"], strict=True):
        ner, relations = ([[*(index - first for index in row[:-1]), row[-1]] for row in rows] for rows in labels)
        yield {"sentences": [tokens], "ner": [ner], "relations": [relations]}
        first += len(tokens)


def main(dataset: str, model: str) -> None:
    corpus = relweave.read(data_folder() / dataset, split="test")
    if dataset == "scierc":
        abstracts = map(json.loads, (data_folder() / "scierc/test.json").read_text().splitlines())
        sentences = relweave.read([sentence for abstract in abstracts for sentence in sentences_of(abstract)])
        forms = {"sentences": sentences, "whole abstracts": corpus}
    else:
        forms = {"tokenised": corpus, "natural spacing": list(map(naturally_spaced, corpus))}
    extract = relweave.load(model)
    results = {name: (documents, extract(documents)) for name, documents in forms.items()}
    if dataset == "conll04":
        results["widened to the corpus's tokens"] = corpus, list(map(widened, results["tokenised"][1]))
    for name, (documents, found) in results.items():
        scores = relweave.score(documents, found, corpus.symmetric)
        entity, strict = scores["entity_f1"], scores["relation_strict_f1"]
        print(f"{name}: {len(documents)} documents, entity F1 {entity:.1f}, strict F1 {strict:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
