"""Fitting a processor's scores to dev data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.metrics.scoring import verdicts
from relweave.processing.calibration import Scaling, log_odds
from relweave.processing.document import Document, is_annotated
from relweave.processing.processing_base import RelationExtractionProcessor

THRESHOLD = 0.4
"""F1 peaks where the calibrated threshold is half of it, and is flat around there. This errs towards precision."""

USUAL = Scaling(0.5, -0.3)
"""What a trained model needs as a rule. A fit starts here, and a small dev split moves it little."""

_FIRMNESS = np.diag([25.0, 4.0])
"""The precision of that prior, for the slope and the intercept."""

_FLATTEST = 0.05
_STEPS = 200


def before_calibration(config: RelationExtractionConfig) -> dict[str, Any]:
    """A processor's settings until it has seen dev data. A model that decides for itself needs no threshold."""
    return {"entity_scaling": USUAL, "relation_scaling": USUAL, "threshold": THRESHOLD * config.proposes_candidates}


def calibrate(
    processor: RelationExtractionProcessor,
    config: RelationExtractionConfig,
    gold: Sequence[Document],
    candidates: Sequence[Document],
) -> None:
    """Make a score the chance that a result is right, which for a relation is under the main score."""
    entities: list[tuple[float, bool]] = []
    relations: list[tuple[float, bool]] = []
    criterion = config.main_score.removesuffix("_f1")
    for wanted, found in zip(gold, candidates, strict=True):
        if is_annotated(wanted):
            right = verdicts(wanted, found, config.symmetric_relations)
            entities += zip((entity["score"] for entity in found["entities"]), right["entity"], strict=True)
            relations += zip((relation["score"] for relation in found["relations"]), right[criterion], strict=True)
    processor.entity_scaling, processor.relation_scaling = list(fit_scaling(entities)), list(fit_scaling(relations))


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
