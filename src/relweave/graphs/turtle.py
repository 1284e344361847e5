"""A graph as RDF Turtle."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import networkx as nx

from relweave.datasets_scripts.writers.base import json_text as literal

_PREFIXES = """\
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rw: <urn:relweave:term:> .
"""


def write_turtle(graph: nx.MultiDiGraph, path: Path) -> None:
    """Each edge is a plain triple, and an `rdf:Statement` that has its count, score and evidence.

    JSON's strings and numbers are Turtle's too. An IRI follows from names alone, so separate exports link up.
    """
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in _lines(graph))


def _lines(graph: nx.MultiDiGraph) -> Iterator[str]:
    yield _PREFIXES
    for kind in sorted({kind for _, kind in graph}):
        yield f"{_iri('type', kind)} a rdfs:Class ; rdfs:label {literal(kind)} ."
    for kind, symmetric in sorted({(facts["type"], facts["symmetric"]) for *_, facts in graph.edges(data=True)}):
        sort = "owl:SymmetricProperty" if symmetric else "rdf:Property"
        yield f"{_iri('relation', kind)} a {sort} ; rdfs:label {literal(kind)} ."
    for (name, kind), count in graph.nodes(data="count"):
        yield f"{_iri('entity', kind, name)} a {_iri('type', kind)} ; rdfs:label {literal(name)} ; rw:count {count} ."
    for head, tail, facts in graph.edges(data=True):
        triple = _iri("entity", *head[::-1]), _iri("relation", facts["type"]), _iri("entity", *tail[::-1])
        yield "{0} {1} {2} .\n[] a rdf:Statement ; rdf:subject {0} ; rdf:predicate {1} ; rdf:object {2} ;".format(
            *triple
        )
        places = ",\n    ".join(f"[ {_properties(_flat(place))} ]" for place in facts["evidence"])
        yield f"  {_properties({key: facts.get(key) for key in ('count', 'score')})} ;\n  rw:evidence {places} ."


def _flat(place: dict[str, Any]) -> dict[str, Any]:
    offsets = {
        f"{side}{end}": offset
        for side in ("head", "tail")
        for end, offset in zip(("Start", "End"), place[side] or (), strict=False)
    }
    return {"document": place["document"], **offsets, "score": place.get("score")}


def _properties(values: dict[str, Any]) -> str:
    return " ; ".join(f"rw:{key} {literal(value)}" for key, value in values.items() if value is not None)


def _iri(*parts: str) -> str:
    return f"<urn:relweave:{':'.join(quote(part, safe='', errors='surrogatepass') for part in parts)}>"
