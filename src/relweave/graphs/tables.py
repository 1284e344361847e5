"""A graph as CSV: one file for spreadsheets, or the two that Neo4j imports."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import networkx as nx

from relweave.datasets_scripts.writers.base import json_text

CELL_CHARACTERS = 30_000
"""Spreadsheets cut a cell off at 32,767 characters."""

_LATER_FORMULA = re.compile(r"(?<=[;\t])(?=[\s\"]*[=+\-@])")
"""Where a spreadsheet that splits lines at semicolons or tabs would find one."""

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def write_spreadsheet(graph: nx.MultiDiGraph, path: Path) -> None:
    """A row for each edge, then for each node without one. Text that could pass for a formula gets a `'` before it."""
    rows = [
        [*head, facts["type"], *tail, facts["count"], facts.get("score", ""), *_cells(facts["evidence"])]
        for head, tail, facts in graph.edges(data=True)
    ]
    rows += [[*node, "", "", "", graph.nodes[node]["count"]] for node in nx.isolates(graph)]
    header = ["head", "head_type", "relation", "tail", "tail_type", "count", "score", "evidence"]
    header += [f"evidence_{number + 2}" for number in range(max(map(len, rows), default=0) - len(header))]
    guarded = ([_as_text(cell) for cell in row] + [""] * (len(header) - len(row)) for row in rows)
    _write(path, header, guarded, spreadsheet=True)


def write_neo4j(graph: nx.MultiDiGraph, folder: Path) -> None:
    """`nodes.csv` and `relationships.csv`, for `neo4j-admin database import`. Names are written as they are."""
    folder.mkdir()
    ids = {node: f"n{number}" for number, node in enumerate(graph)}
    # A semicolon would split a label in two.
    nodes = ([ids[node], *node, count, node[1].replace(";", "_")] for node, count in graph.nodes(data="count"))
    _write(folder / "nodes.csv", ["id:ID", "name", "type", "count:int", ":LABEL"], nodes)
    edges = (
        [
            ids[head],
            ids[tail],
            facts["type"],
            str(facts["symmetric"]).lower(),
            facts["count"],
            facts.get("score"),
            json_text(facts["evidence"]),
        ]
        for head, tail, facts in graph.edges(data=True)
    )
    header = [":START_ID", ":END_ID", ":TYPE", "symmetric:boolean", "count:int", "score:double", "evidence"]
    _write(folder / "relationships.csv", header, edges)


def _cells(evidence: list[dict[str, Any]]) -> list[str]:
    """The evidence as JSON lists that each fit a cell."""
    cells: list[list[str]] = [[]]
    size = 0
    for item in map(json_text, evidence):
        if cells[-1] and size + len(item) > CELL_CHARACTERS:
            cells.append([])
            size = 0
        cells[-1].append(item)
        size += len(item) + 2
    return [f"[{', '.join(items)}]" for items in cells]


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * bool(_FORMULA.match(cell)) + _LATER_FORMULA.sub("'", cell)


def _write(path: Path, header: list[str], rows: Iterable[Sequence[object]], spreadsheet: bool = False) -> None:
    """Excel reads UTF-8 only after a byte order mark."""
    with path.open(
        "w", encoding="utf-8-sig" if spreadsheet else "utf-8", errors="backslashreplace", newline=""
    ) as file:
        csv.writer(file).writerows(chain([header], rows))
