"""A graph as GraphML, for Gephi, yEd, Cytoscape and networkx."""

import json
import re
from pathlib import Path

import networkx as nx

from relweave.messages import tell

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(graph: nx.MultiDiGraph, path: Path) -> None:
    """Evidence is a JSON string. A character that XML cannot hold becomes its picture, such as `␇`, or `�`."""
    changed = set()

    def safe(text: str) -> str:
        cleaned = _NOT_XML.sub(lambda match: chr(0x2400 + ord(match[0])) if match[0] < " " else "\ufffd", text)
        if cleaned != text:
            changed.add(text)
        return cleaned

    ids = {node: f"n{number}" for number, node in enumerate(graph)}
    plain = nx.MultiDiGraph()
    for node, facts in graph.nodes(data=True):
        name = safe(facts["name"])
        plain.add_node(ids[node], **facts | {"name": name, "label": name, "type": safe(facts["type"])})
    for number, (head, tail, facts) in enumerate(graph.edges(data=True)):
        kind = safe(facts["type"])
        texts = {"type": kind, "label": kind, "evidence": json.dumps(facts["evidence"])}
        plain.add_edge(ids[head], ids[tail], f"e{number}", **facts | texts)
    nx.write_graphml_xml(plain, path)
    if changed:
        tell(f"{len(changed)} names have characters that XML cannot hold, written as symbols: {min(changed)!a}")
