"""Marking each result as right or wrong against gold data, and adding what was missed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from relweave.metrics.scoring import Fact, facts_of
from relweave.processing.document import Document

RIGHT, SPURIOUS, MISSED, MISTYPED = "right", "spurious", "missed", "mistyped"


class Verdict(NamedTuple):
    """`wanted` is, for a wrongly typed result, what the gold data has in its place."""

    status: str
    wanted: str = ""


class Marked(NamedTuple):
    """A document with the missed gold labels after its own, and a verdict on each entity and relation."""

    document: Document
    entities: list[Verdict]
    relations: list[Verdict]


def mark(gold: Document, predicted: Document, main_score: str, symmetric: Collection[str]) -> Marked:
    """Judge relations by the main score, and entities by as much of them as that score looks at."""
    criterion = main_score.removesuffix("_f1")
    wanted, found = facts_of(gold, symmetric, "gold"), facts_of(predicted, symmetric, "predicted")
    gold_entities, entities = gold.get("entities", []), list(predicted.get("entities", []))

    def entity_facts(document: Document, facts: dict[str, list[Fact]]) -> list[Fact]:
        if criterion == "relation_text":
            return [("", entity["text"]) for entity in document.get("entities", [])]
        return facts["entity"] if criterion == "relation_strict" else [("", span) for _, span in facts["entity"]]

    gold_facts, own_facts = entity_facts(gold, wanted), entity_facts(predicted, found)
    entity_verdicts, missed = _judge(
        gold_facts, own_facts, *([place for _, place in facts] for facts in (gold_facts, own_facts))
    )
    verdicts = [Verdict(status, "" if index is None else gold_facts[index][0]) for status, index in entity_verdicts]
    position = {place: index for index, (_, place) in enumerate(own_facts)}
    for index in missed:
        position.setdefault(gold_facts[index][1], len(entities))
        entities.append(gold_entities[index])
        verdicts.append(Verdict(MISSED))

    # Two relations are in the same place if they join the same two spans, or strings, in either direction.
    loose = "relation_text" if criterion == "relation_text" else "relation_boundaries"
    pairs: list[list[Any]] = [[pair for _, pair in facts[loose]] for facts in (wanted, found)]
    judged, missed = _judge(wanted[criterion], found[criterion], *(list(map(frozenset, side)) for side in pairs))
    relation_verdicts = [
        Verdict(status, "" if index is None else _difference(wanted[loose][index], own))
        for (status, index), own in zip(judged, found[loose], strict=True)
    ]
    relations = list(predicted.get("relations", []))
    for relation in (gold["relations"][index] for index in missed):
        head, tail = (position[gold_facts[index][1]] for index in (relation["head"], relation["tail"]))
        relations.append({"head": head, "tail": tail, "type": relation["type"]})
        relation_verdicts.append(Verdict(MISSED))
    return Marked(predicted | {"entities": entities, "relations": relations}, verdicts, relation_verdicts)


def confusions(marked: Iterable[Marked]) -> list[tuple[str, str, str, int]]:
    """Count the wrongly typed results by kind, gold and prediction, the commonest first."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for document, entities, relations in marked:
        labelled: tuple[tuple[str, Sequence[Any], list[Verdict]], ...] = (
            ("entity", document.get("entities", []), entities),
            ("relation", document.get("relations", []), relations),
        )
        for kind, labels, verdicts in labelled:
            counts.update(
                (kind, wanted, label["type"]) for label, (_, wanted) in zip(labels, verdicts, strict=True) if wanted
            )
    return [(*key, count) for key, count in counts.most_common()]


def _judge(
    wanted: Sequence[Fact], found: Sequence[Fact], wanted_places: Sequence[Hashable], found_places: Sequence[Hashable]
) -> tuple[list[tuple[str, int | None]], list[int]]:
    """Return each result's status, with the gold item that a wrongly typed one stands for, and the gold left."""
    right = set(wanted) & set(found)
    waiting = defaultdict(list)
    for fact, index in {fact: index for index, fact in enumerate(wanted)}.items():
        if fact not in right:
            waiting[wanted_places[index]].append(index)
    judged: list[tuple[str, int | None]] = [
        (RIGHT, None) if fact in right else (MISTYPED, waiting[place].pop()) if waiting[place] else (SPURIOUS, None)
        for fact, place in zip(found, found_places, strict=True)
    ]
    return judged, sorted(index for indices in waiting.values() for index in indices)


def _difference(wanted: Fact, found: Fact) -> str:
    if wanted == found:
        return f"{wanted[0]}, between other entity types"
    turned = isinstance(wanted[1], tuple) and isinstance(found[1], tuple) and wanted[1] != found[1]
    return f"{wanted[0]}, the other way round" if turned else wanted[0]
