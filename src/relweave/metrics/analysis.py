"""A closer look at one score: by kind of document, against another system, and against the model's own confidence."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from relweave.metrics.overlap import OVERLAP_CLASSES, overlap_classes
from relweave.metrics.scoring import facts_of, measures, verdicts
from relweave.processing.document import Document

TRIPLE_COUNTS = ("0", "1", "2", "3", "4+")
RESAMPLES = 2000
CALIBRATION_BINS = 10


def analyse(
    gold: Sequence[Document], predicted: Sequence[Document], main_score: str, symmetric: Collection[str] = ()
) -> dict[str, Any]:
    """Break the main score down, for annotated documents that are paired by position.

    `by_overlap` and `by_triples` class the documents by their gold relations. `symmetric_twice` counts a symmetric
    relation in each direction, as the Entity Factor paper does. `calibration_error` is None without scores.
    """
    counts = _counts(gold, predicted, main_score, symmetric)
    classes = list(map(overlap_classes, gold))
    sizes = np.minimum(counts[:, 2], len(TRIPLE_COUNTS) - 1)

    def group(members: Any) -> dict[str, float]:
        return {"documents": int(np.sum(members)), **measures(*counts[members].sum(0).tolist())}

    twice = counts + _counts(gold, predicted, main_score, symmetric, only=symmetric) if symmetric else None
    return {
        "by_overlap": {name: group([name in own for own in classes]) for name in OVERLAP_CLASSES},
        "by_triples": {name: group(sizes == size) for size, name in enumerate(TRIPLE_COUNTS)},
        "symmetric_twice": None if twice is None else measures(*twice.sum(0).tolist()),
        "calibration_error": calibration_error(gold, predicted, main_score, symmetric),
    }


def paired_bootstrap(
    gold: Sequence[Document],
    first: Sequence[Document],
    second: Sequence[Document],
    main_score: str,
    symmetric: Collection[str] = (),
) -> dict[str, float]:
    """Return the first system's F1 less the second's, and a 95% interval from drawing the same documents for both."""
    counts = np.stack([_counts(gold, found, main_score, symmetric) for found in (first, second)], 1)

    def difference(documents: np.ndarray) -> float:
        one, other = (measures(*totals)["f1"] for totals in documents.sum(0).tolist())
        return one - other

    chance = np.random.default_rng(0)
    low, high = np.quantile([difference(chance.choice(counts, len(counts))) for _ in range(RESAMPLES)], [0.025, 0.975])
    return {"difference": difference(counts), "low": float(low), "high": float(high)}


def calibration_error(
    gold: Sequence[Document], predicted: Sequence[Document], main_score: str, symmetric: Collection[str] = ()
) -> float | None:
    """The expected calibration error of the relations: the mean gap between score and precision, in bins of score."""
    scores = [relation.get("score") for found in predicted for relation in found.get("relations", [])]
    if not scores or None in scores:
        return None
    criterion = main_score.removesuffix("_f1")
    right = [one for pair in zip(gold, predicted, strict=True) for one in verdicts(*pair, symmetric)[criterion]]
    given = np.array(scores, float)
    bins = np.clip(given * CALIBRATION_BINS, 0, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, given - right)).sum() / len(given))


def _counts(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    main_score: str,
    symmetric: Collection[str],
    only: Collection[str] | None = None,
) -> np.ndarray:
    """Return each document's correct, predicted and gold relations, `[N, 3]`, perhaps of `only` some types."""

    def facts(document: Document, side: str) -> set[Any]:
        listed = facts_of(document, symmetric, side)[main_score.removesuffix("_f1")]
        return {fact for fact in listed if only is None or fact[0] in only}

    pairs = ((facts(one, "gold"), facts(other, "predicted")) for one, other in zip(gold, predicted, strict=True))
    return np.array([(len(wanted & found), len(found), len(wanted)) for wanted, found in pairs]).reshape(-1, 3)
