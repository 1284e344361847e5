"""Each format is read back by a parser that did not write it."""

import csv
import json

import networkx as nx
import pytest
import rdflib
from rdflib import RDF, RDFS

import relweave
from support.documents import AWKWARD, AWKWARD_NAMES, FLAT, document, triples, write_documents

DOCUMENTS = [AWKWARD, *FLAT, document("Alone.", [("Alone", "Place")], id="alone")]
TRIPLES = {triple for one in DOCUMENTS for triple in triples(one)}
FIRST_EVIDENCE = [{"document": AWKWARD["id"], "head": [0, 43], "tail": [48, 59]}]


@pytest.fixture
def export(command, tmp_path):
    def run(name, *options, status=0):
        data = write_documents(tmp_path / "data.jsonl", DOCUMENTS)
        return tmp_path / name, command("graph", data, "--out", tmp_path / name, *options, status=status).err

    return run


def rows_of(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, strict=True))


def test_graphml(export):
    path, said = export("graph.GraphML")
    graph = nx.read_graphml(path)
    names = {node: name.replace("␇", "\x07") for node, name in graph.nodes(data="name")}
    assert {(names[head], kind, names[tail]) for head, tail, kind in graph.edges(data="type")} == TRIPLES
    assert json.loads(graph.edges["n0", "n1"]["evidence"]) == FIRST_EVIDENCE
    assert "1 names have characters that XML cannot hold" in said


def test_csv_starts_no_cell_like_a_formula(export):
    rows = rows_of(export("graph.csv")[0], "utf-8-sig")
    parts = [part.strip() for row in rows for cell in row.values() for part in cell.split(";")]
    assert not [part for part in parts if part.startswith(("=", "+", "-", "@"))]
    found = {
        tuple(row[key].removeprefix("'").replace(";'", ";") for key in ("head", "relation", "tail")) for row in rows
    }
    assert found == TRIPLES | {("Alone", "", "")}
    assert json.loads(rows[0]["evidence"]) == FIRST_EVIDENCE


def test_long_evidence_continues_in_further_cells(tmp_path):
    relweave.write_graph(relweave.to_graph([FLAT[0] | {"id": str(n)} for n in range(1500)]), tmp_path / "graph.csv")
    (row,) = rows_of(tmp_path / "graph.csv", "utf-8-sig")
    cells = [cell for key, cell in row.items() if key.startswith("evidence")]
    assert max(map(len, cells)) < 32_767
    assert [place["document"] for cell in cells for place in json.loads(cell)] == list(map(str, range(1500)))


def test_neo4j_keeps_names_as_they_are(export):
    folder, _ = export("import", "--to", "neo4j")
    nodes = {row["id:ID"]: row for row in rows_of(folder / "nodes.csv")}
    edges = rows_of(folder / "relationships.csv")
    assert {(nodes[row[":START_ID"]]["name"], row[":TYPE"], nodes[row[":END_ID"]]["name"]) for row in edges} == TRIPLES
    assert (nodes["n0"]["type"], nodes["n0"][":LABEL"]) == ("<b>Kind</b>;1", "<b>Kind</b>_1")
    assert "new or empty folder" in export("import", "--to", "neo4j", status=1)[1]


def test_turtle(export):
    graph = rdflib.Graph().parse(export("graph.ttl", "--symmetric", "married")[0])
    own = rdflib.Namespace("urn:relweave:term:")
    stated = {
        node: tuple(graph.value(node, part) for part in (RDF.subject, RDF.predicate, RDF.object))
        for node in graph.subjects(RDF.type, RDF.Statement)
    }
    assert all(triple in graph for triple in stated.values())
    named = {tuple(str(graph.value(part, RDFS.label)) for part in triple): node for node, triple in stated.items()}
    assert named.keys() == TRIPLES
    place = graph.value(named[AWKWARD_NAMES[0], "+is> a:b", AWKWARD_NAMES[1]], own.evidence)
    assert [graph.value(place, own[key]).value for key in ("document", "tailStart")] == [AWKWARD["id"], 48]
    assert len(list(graph.subjects(RDF.type, rdflib.OWL.SymmetricProperty))) == 1


@pytest.mark.parametrize("name", ["graph.graphml", "graph.csv", "graph.ttl"])
def test_half_a_surrogate_pair_and_a_tiny_score_are_written(name, tmp_path):
    broken = document("a\ud83d b", [("a\ud83d", "T"), ("b", "T")], [("a\ud83d", "r", "b")])
    broken["relations"][0]["score"] = 1e-5
    relweave.write_graph(relweave.to_graph([broken]), tmp_path / name)
    assert "1e-05" in (tmp_path / name).read_text()


def test_an_unknown_ending_and_the_input_are_refused(export):
    assert "choose --to" in export("graph.json", status=1)[1]
    assert "also the input" in export("data.jsonl", "--to", "csv", status=1)[1]
