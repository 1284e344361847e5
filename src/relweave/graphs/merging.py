"""`relweave.to_graph`: mentions become nodes, and relations become edges that keep their evidence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import networkx as nx

from relweave.datasets_scripts.reading import read
from relweave.graphs.names import Aliases, Names, tidy
from relweave.messages import tell
from relweave.processing.document import Document, Entity, type_names

Node = tuple[str, str]
"""A name and a type."""


def to_graph(
    data: Any, *, aliases: Aliases | None = None, symmetric: Collection[str] = (), **reading: Any
) -> nx.MultiDiGraph:
    """Merge the documents into one graph.

    A node is `(name, type)`, and has `name`, `type` and the `count` of its mentions. An edge has its relation type as
    its key, and `type`, `symmetric`, `count`, `evidence` and, unless it is gold, its best `score`. Each piece of
    evidence has the `document` id, the offsets of its `head` and `tail`, and any `score`.

    Args:
        data: Documents, or anything else that `relweave.read` takes.
        aliases: Names that mean the same.
        symmetric: Relation types that hold in both directions, beside those that the data declares. Each pair then
            has one edge.
        reading: The options of `relweave.read`.
    """
    names = Names(aliases)
    corpus = read(data, **reading)
    tell(*corpus.findings.lines())
    both_ways = corpus.symmetric.union(type_names(symmetric))
    nodes = nodes_of(corpus, names)
    graph = nx.MultiDiGraph()
    for (name, kind), count in Counter(node for own in nodes for node in own).items():
        graph.add_node((name, kind), name=name, type=kind, count=count)

    evidence = defaultdict(list)
    for document, own in zip(corpus, nodes, strict=True):
        stated: dict[Any, dict[str, Any]] = {}
        for relation in document.get("relations", ()):
            ends = [
                (own[index], _offsets(document["entities"][index])) for index in (relation["head"], relation["tail"])
            ]
            (head, head_offsets), (tail, tail_offsets) = (
                sorted(ends, key=str) if relation["type"] in both_ways else ends
            )
            # One place in the text counts once, even if it is given twice or in both directions.
            place = stated.setdefault(
                ((head, tail, relation["type"]), str([head_offsets, tail_offsets])),
                {"document": document["id"], "head": head_offsets, "tail": tail_offsets},
            )
            if "score" in relation:
                place["score"] = max(relation["score"], place.get("score", relation["score"]))
        for (edge, _), place in stated.items():
            evidence[edge].append(place)

    for (head, tail, kind), places in evidence.items():
        scores = [place["score"] for place in places if "score" in place]
        best = {"score": max(scores)} if scores else {}
        graph.add_edge(
            head, tail, kind, type=kind, symmetric=kind in both_ways, count=len(places), evidence=places, **best
        )
    return graph


def nodes_of(documents: Sequence[Document], names: Names) -> list[list[Node]]:
    """Return the node of each entity of each document. It is spelt as the aliases say, or else as most mentions are."""
    spellings: dict[Node, Counter[str]] = defaultdict(Counter)
    given: dict[Node, str] = {}
    keys: list[list[Node]] = []
    for document in documents:
        keys.append([])
        for entity in document.get("entities", ()):
            name, spelling = names.resolve(entity["text"], entity["type"])
            keys[-1].append(key := (name, entity["type"]))
            spellings[key][tidy(entity["text"])] += 1
            if spelling:
                given[key] = spelling
    shown = {key: (given.get(key) or counts.most_common(1)[0][0], key[1]) for key, counts in spellings.items()}
    return [[shown[key] for key in own] for own in keys]


def _offsets(entity: Entity) -> list[int] | None:
    return None if entity["start"] is None or entity["end"] is None else [entity["start"], entity["end"]]
