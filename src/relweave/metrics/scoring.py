"""Precision, recall and F1, in percent, against the gold data as given.

It imports only the standard library, since it is also published beside the `evaluate` metric.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

CRITERIA = ("entity", "relation_strict", "relation_boundaries", "relation_text")
MEASURES = ("precision", "recall", "f1")

Fact = tuple[str, Hashable]
"""A label, and what else must match."""


def score(
    gold: Iterable[Mapping[str, Any]], predicted: Iterable[Mapping[str, Any]], symmetric: Collection[str] = ()
) -> dict[str, Any]:
    """Score two sequences of documents, paired by position. Unannotated gold documents are passed over.

    For each of `CRITERIA` the result has `CRITERION_precision`, `_recall` and `_f1` (micro), the same three with
    `CRITERION_macro_`, and `per_type[CRITERION][TYPE]`. Relations whose type is in `symmetric` match in either
    direction and count once.
    """
    counts = {criterion: (Counter[str](), Counter[str](), Counter[str]()) for criterion in CRITERIA}
    documents = 0
    for gold_document, predicted_document in zip(gold, predicted, strict=True):
        if gold_document.get("entities") is None and gold_document.get("relations") is None:
            continue
        documents += 1
        wanted, found = facts_of(gold_document, symmetric, "gold"), facts_of(predicted_document, symmetric, "predicted")
        for criterion, counters in counts.items():
            expected_facts, given_facts = set(wanted[criterion]), set(found[criterion])
            groups = (expected_facts & given_facts, given_facts, expected_facts)
            for counter, facts in zip(counters, groups, strict=True):
                for label, _ in facts:
                    counter[label] += 1

    result: dict[str, Any] = {"documents": documents}
    per_type = {}
    for criterion, (correct, given, expected) in counts.items():
        types = {label: measures(correct[label], given[label], expected[label]) for label in sorted(given | expected)}
        micro = measures(correct.total(), given.total(), expected.total())
        for measure in MEASURES:
            result[f"{criterion}_{measure}"] = micro[measure]
            result[f"{criterion}_macro_{measure}"] = sum(row[measure] for row in types.values()) / max(len(types), 1)
        per_type[criterion] = types
    return result | {"per_type": per_type}


def verdicts(
    gold: Mapping[str, Any], predicted: Mapping[str, Any], symmetric: Collection[str] = ()
) -> dict[str, list[bool]]:
    """Return, for each criterion, whether each of the predicted entities or relations is right."""
    wanted = {criterion: set(facts) for criterion, facts in facts_of(gold, symmetric, "gold").items()}
    found = facts_of(predicted, symmetric, "predicted")
    return {criterion: [fact in wanted[criterion] for fact in facts] for criterion, facts in found.items()}


def facts_of(document: Mapping[str, Any], symmetric: Collection[str], side: str) -> dict[str, list[Fact]]:
    """Return what must match under each criterion, for each of the document's entities or relations in turn."""
    both_ways = [symmetric] if isinstance(symmetric, str) else symmetric
    entities = document.get("entities") or []
    texts = [entity.get("text") or document["text"][entity["start"] : entity["end"]] for entity in entities]
    # An entity that is not in the text gets an identity that the other side cannot have.
    spans = [
        (side, text) if entity["start"] is None else (entity["start"], entity["end"])
        for entity, text in zip(entities, texts, strict=True)
    ]
    typed: list[Fact] = [(entity["type"], span) for entity, span in zip(entities, spans, strict=True)]

    def links(arguments: list[Any]) -> list[Fact]:
        facts: list[Fact] = []
        for relation in document.get("relations") or []:
            pair = (arguments[relation["head"]], arguments[relation["tail"]])
            facts.append((relation["type"], frozenset(pair) if relation["type"] in both_ways else pair))
        return facts

    return dict(zip(CRITERIA, (typed, links(typed), links(spans), links(texts)), strict=True))


def measures(correct: int, predicted: int, gold: int) -> dict[str, float]:
    """Return precision, recall and F1, with the counts that they rest on."""
    return {
        "precision": 100 * correct / max(predicted, 1),
        "recall": 100 * correct / max(gold, 1),
        "f1": 200 * correct / max(predicted + gold, 1),
        "gold": gold,
        "predicted": predicted,
    }
