"""The scores as an `evaluate` metric. `evaluate.load` copies this file with the one module that it imports."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import datasets
import evaluate

from .scoring import score


class RelationExtraction(evaluate.Metric):
    """Documents are stored as JSON, since `evaluate` refuses records whose optional fields vary."""

    def add(self, *, prediction: Mapping[str, Any], reference: Mapping[str, Any]) -> None:
        """Add one predicted document and its gold document."""
        self.add_batch(predictions=[prediction], references=[reference])

    def add_batch(self, *, predictions: Iterable[Mapping[str, Any]], references: Iterable[Mapping[str, Any]]) -> None:
        """Add predicted documents and their gold documents."""
        super().add_batch(predictions=list(map(json.dumps, predictions)), references=list(map(json.dumps, references)))

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="Precision, recall and F1 of entities and relations, in percent.",
            citation="",
            inputs_description="predictions, references: relweave documents. symmetric: relation types.",
            features=datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string")),
        )

    def _compute(
        self, predictions: list[str], references: list[str], symmetric: Collection[str] = ()
    ) -> dict[str, Any]:
        return score(map(json.loads, references), map(json.loads, predictions), symmetric)
