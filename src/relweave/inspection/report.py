"""The facts that `relweave inspect` reports, and that training reports in short."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Any

from relweave.catalog import DESIGNS, PRESETS
from relweave.datasets_scripts.corpus import Corpus
from relweave.inspection.ceiling import best_recalls, choose_model
from relweave.inspection.language import ENCODERS, guess_language
from relweave.inspection.schema import has_overlapping_entities
from relweave.inspection.windowing import Example, fit_windows, split_examples
from relweave.metrics.overlap import OVERLAP_CLASSES, overlap_classes
from relweave.processing.document import type_names
from relweave.processing.labels import Span, labels_within
from relweave.processing.windows import WindowSettings


def inspect_splits(
    splits: Mapping[str, Corpus],
    symmetric: Collection[str] = (),
    presets: Sequence[str] = PRESETS,
    models: Sequence[str] = tuple(DESIGNS),
) -> dict[str, Any]:
    """Describe the splits. The first one, and the first of `presets`, decide the windows, model and encoder."""
    examples = {name: split_examples(corpus) for name, corpus in splits.items()}
    first = next(iter(splits))
    settings = fit_windows(examples[first])
    symmetric = type_names(symmetric).union(*(corpus.symmetric for corpus in splits.values()))
    described = {
        name: _describe(corpus, examples[name], settings)
        | {"best_recall": best_recalls(examples[name], settings, symmetric, presets, models)}
        for name, corpus in splits.items()
    }
    texts = {name: {document["text"] for document in corpus} for name, corpus in splits.items()}
    language = guess_language(splits[first])
    return {
        "splits": described,
        "shared_texts": {
            f"{later} in {earlier}": sum(document["text"] in texts[earlier] for document in splits[later])
            for earlier, later in combinations(splits, 2)
        },
        "symmetric": sorted(symmetric),
        "windows": settings._asdict(),
        "language": language,
        "encoder": ENCODERS[language],
        "model": choose_model(described[first]["best_recall"][presets[0]], len(described[first]["relation_types"])),
    }


def _describe(corpus: Corpus, examples: Sequence[Example], settings: WindowSettings) -> dict[str, Any]:
    entities = Counter(entity["type"] for document in corpus for entity in document.get("entities", []))
    relations = Counter(relation["type"] for document in corpus for relation in document.get("relations", []))
    related = sum(bool(document.get("relations")) for document in corpus)
    classes = Counter(name for document in corpus for name in overlap_classes(document))
    windows = [[window.words for window in example.text.windows(settings)] for example in examples]
    faults = sum(map(_faults, examples, windows, strict=True), Counter[str]())
    return {
        "format": corpus.format,
        "documents": len(corpus),
        "unannotated_documents": len(corpus) - len(examples),
        "documents_with_relations": related,
        "documents_with_overlapping_entities": sum(map(has_overlapping_entities, corpus)),
        "repeated_texts": len(corpus) - len({document["text"] for document in corpus}),
        "windows": sum(map(len, windows)),
        "entities": entities.total(),
        "relations": relations.total(),
        "entity_types": dict(entities.most_common()),
        "relation_types": dict(relations.most_common()),
        "overlap_percent": {name: 100 * classes[name] / max(related, 1) for name in OVERLAP_CLASSES},
        "repairs": corpus.findings.counts(),
        "repair_notes": corpus.findings.lines(),
        "out_of_reach": dict(faults),
    }


def _faults(example: Example, windows: Sequence[Span]) -> Counter[str]:
    """Count the labels that no model can give back exactly."""
    document, text, labels = example
    starts, ends = set(text.starts), set(text.ends)
    placed = [entity for entity in document.get("entities", []) if entity["start"] is not None]
    parts = labels_within(labels, windows)
    typed = {(entity["start"], entity["end"], entity["type"]) for entity in placed}
    in_windows = {link for part in parts for link in part.links}
    return Counter(
        {
            "entities that are not in the text": len(document.get("entities", [])) - len(placed),
            "entities that start or end inside a word (learnt as the whole word)": sum(
                entity["start"] not in starts or entity["end"] not in ends for entity in placed
            ),
            "further types of one span (the first is learnt)": len(typed) - len({span[:2] for span in typed}),
            "relations that fit no window": len(labels.links) - len(in_windows),
        }
    )
