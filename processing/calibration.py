"""From a model's own probabilities to calibrated scores, and from its candidates to results."""

import math
from typing import NamedTuple

from relweave.processing.document import Document, Entity, Relation

_TINY = 1e-7
"""About the step of float32 just below one."""


def log_odds(probability: float) -> float:
    """The logit, which stays finite at zero and one."""
    return math.log(max(probability, _TINY) / max(1 - probability, _TINY))


class Scaling(NamedTuple):
    """Platt scaling: a straight line from the log-odds that a model gives to those that dev data bears out."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, probability: float) -> float:
        return round(0.5 + 0.5 * math.tanh((self.slope * log_odds(probability) + self.intercept) / 2), 4)


def checked_threshold(threshold: float) -> float:
    """Refuse a threshold that is not a probability, such as one in percent."""
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be from 0 to 1, not {threshold}")
    return threshold


def select(
    candidates: Document, entities: Scaling, relations: Scaling, threshold: float, entity_threshold: float
) -> Document:
    """Return the document with calibrated scores, less what is under the thresholds. A relation keeps its entities."""
    linked = [(relation, relations(relation["score"])) for relation in candidates["relations"]]
    linked = [(relation, score) for relation, score in linked if score >= threshold]
    arguments = {index for relation, _ in linked for index in (relation["head"], relation["tail"])}
    kept: list[Entity] = []
    position = {}
    for index, entity in enumerate(candidates["entities"]):
        score = entities(entity["score"])
        if score >= max(threshold, entity_threshold) or index in arguments:
            position[index] = len(kept)
            kept.append(entity | {"score": score})
    links: list[Relation] = [
        {"head": position[link["head"]], "tail": position[link["tail"]], "type": link["type"], "score": score}
        for link, score in linked
    ]
    return candidates | {"entities": kept, "relations": links}
