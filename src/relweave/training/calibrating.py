"""Fitting a processor's scores and thresholds to dev data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.metrics.scoring import verdicts
from relweave.processing.calibration import Scaling, log_odds
from relweave.processing.document import Document, is_annotated
from relweave.processing.processing_base import RelationExtractionProcessor

THRESHOLDS = np.arange(50, 4, -1) / 100
"""What a default threshold is chosen from, highest first."""

SPARED_F1 = 0.025
"""A threshold is raised until it costs this share of the F1 on dev. Most other text states fewer relations."""

USUAL = Scaling(0.8, -0.2)
"""What a trained model needs as a rule. A fit starts here, and a small dev split moves it little."""

_FIRMNESS = np.diag([25.0, 4.0])
"""The precision of that prior, for the slope and the intercept."""

_FLATTEST = 0.05
_STEPS = 200


def before_calibration(config: RelationExtractionConfig) -> dict[str, Any]:
    """A processor's settings until it has seen dev data. A model that decides for itself needs no threshold."""
    threshold = 0.35 * config.proposes_candidates
    return {"entity_scaling": USUAL, "relation_scaling": USUAL, "threshold": threshold, "entity_threshold": threshold}


def calibrate(
    processor: RelationExtractionProcessor,
    config: RelationExtractionConfig,
    gold: Sequence[Document],
    candidates: Sequence[Document],
) -> None:
    """Make a score the chance that a result is right, which for a relation is under the main score.

    A model that proposes candidates also gets its thresholds.
    """
    entities: list[tuple[float, bool]] = []
    relations: list[tuple[float, bool]] = []
    criterion = config.main_score.removesuffix("_f1")
    for wanted, found in zip(gold, candidates, strict=True):
        if is_annotated(wanted):
            right = verdicts(wanted, found, config.symmetric_relations)
            entities += zip((entity["score"] for entity in found["entities"]), right["entity"], strict=True)
            relations += zip((relation["score"] for relation in found["relations"]), right[criterion], strict=True)
    scalings = fit_scaling(entities), fit_scaling(relations)
    processor.entity_scaling, processor.relation_scaling = map(list, scalings)
    if config.proposes_candidates:
        counts = [sum(len(one.get("entities", ())) for one in gold), sum(len(one.get("relations", ())) for one in gold)]
        processor.entity_threshold, processor.threshold = (
            choose_threshold([scaling(score) for score, _ in judged], count)
            for scaling, judged, count in zip(scalings, (entities, relations), counts, strict=True)
        )


def choose_threshold(scores: Sequence[float], gold: int) -> float:
    """Return the highest threshold whose F1 is near the best. It is the F1 that the scores expect, which is smooth."""
    chances = np.array(scores)
    kept = chances >= THRESHOLDS[:, None]
    expected = kept @ chances / np.maximum(kept.sum(1) + gold, 1)
    return float(THRESHOLDS[np.argmax(expected >= (1 - SPARED_F1) * expected.max())])


def fit_scaling(judged: Sequence[tuple[float, bool]]) -> Scaling:
    """Logistic regression of being right on the log-odds of a score, with `USUAL` as its prior."""
    inputs = np.array([(log_odds(score), 1.0) for score, _ in judged]).reshape(-1, 2)
    right = np.array([right for _, right in judged], float)
    # A bound on the curvature, in place of the curvature, makes every step an improvement.
    step = np.linalg.inv(inputs.T @ inputs / 4 + _FIRMNESS)
    line = np.array(USUAL)
    for _ in range(_STEPS):
        errors = 0.5 + 0.5 * np.tanh(inputs @ line / 2) - right
        line -= step @ (inputs.T @ errors + _FIRMNESS @ (line - USUAL))
    return Scaling(max(_FLATTEST, round(float(line[0]), 4)), round(float(line[1]), 4))
