"""The recall that a model would reach if it gave back every label that it can represent."""

from collections.abc import Collection, Sequence
from functools import cache

from relweave.catalog import DESIGNS, MAIN_MODELS, Design
from relweave.inspection.schema import learn_schema, main_score
from relweave.inspection.windowing import Example
from relweave.metrics.scoring import score
from relweave.processing.document import Document
from relweave.processing.labels import labels_within
from relweave.processing.predictions import WindowPredictions, merge_windows
from relweave.processing.windows import WindowSettings

NEGLIGIBLE = 1.0
"""A difference in best recall, in points, that does not decide between models."""

MANY_RELATIONS = 20
"""With more relation types the cascade goes first, since training the table costs words squared times labels."""


def best_prediction(example: Example, design: Design, settings: WindowSettings, symmetric: Collection[str]) -> Document:
    """Return the document that a perfect model of this design extracts."""
    windows = example.text.windows(settings)
    found = []
    for window, part in zip(windows, labels_within(example.labels, [window.words for window in windows]), strict=True):
        entities, links = design.capacity(part, symmetric)
        scored = {span: (name, 1.0) for span, name in entities.items()}
        found.append(WindowPredictions(window, scored, dict.fromkeys(links, 1.0)))
    return merge_windows(example.document["id"], example.text, found, symmetric)


def best_recalls(
    examples: Sequence[Example],
    settings: WindowSettings,
    symmetric: Collection[str],
    presets: Sequence[str],
    models: Sequence[str],
) -> dict[str, dict[str, float]]:
    """Return each model's best recall under its main score, by preset."""
    gold = [example.document for example in examples]

    @cache
    def recall(design: Design) -> float:
        scores = score(gold, (best_prediction(each, design, settings, symmetric) for each in examples), symmetric)
        return scores[main_score(gold, learn_schema(gold, typed=design.typed)).replace("_f1", "_recall")]

    return {preset: {name: recall(DESIGNS[name][preset]) for name in models} for preset in presets}


def choose_model(recalls: dict[str, float], relation_types: int) -> str:
    """Return the first of the main models that can represent about as much of the data as any of them."""
    best = max(recalls[name] for name in MAIN_MODELS)
    preferred = MAIN_MODELS if relation_types <= MANY_RELATIONS else MAIN_MODELS[::-1]
    return next(name for name in preferred if recalls[name] >= best - NEGLIGIBLE)
