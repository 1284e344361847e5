"""`relweave.write_graph`: choosing a graph's format, and writing it whole or not at all."""

from os import PathLike
from pathlib import Path

import networkx as nx

from relweave.catalog import GRAPH_FORMATS
from relweave.datasets_scripts.atomic import atomic_path, check_free_folder
from relweave.datasets_scripts.errors import InputError
from relweave.graphs.graphml import write_graphml
from relweave.graphs.tables import write_neo4j, write_spreadsheet
from relweave.graphs.turtle import write_turtle

_WRITERS = dict(zip(GRAPH_FORMATS, (write_graphml, write_spreadsheet, write_neo4j, write_turtle), strict=True))
_ENDINGS = {".graphml": "graphml", ".csv": "csv", ".ttl": "turtle"}


def write_graph(graph: nx.MultiDiGraph, out: str | PathLike[str], to: str | None = None) -> None:
    """Write a result of `to_graph` as `graphml`, `csv`, `turtle`, or `neo4j`, which is a folder.

    By default the format is the one that the file's ending names.
    """
    writer = _WRITERS[graph_format(Path(out), to)]
    with atomic_path(Path(out)) as path:
        writer(graph, path)


def graph_format(out: Path, to: str | None) -> str:
    """Return the format for this output, or say why it cannot be written."""
    to = to or _ENDINGS.get(out.suffix.lower())
    if to is None or to not in _WRITERS:
        raise InputError(f"{out}: end the name in {', '.join(_ENDINGS)}, or choose --to from {', '.join(_WRITERS)}")
    if to == "neo4j":
        check_free_folder(out)
    elif out.is_dir():
        raise InputError(f"{out}: is a folder; name a file")
    return to
