"""Merge documents into a knowledge graph, and write it as GraphML, CSV, Neo4j import files or RDF Turtle."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from relweave.catalog import GRAPH_FORMATS
from relweave.cli import options
from relweave.datasets_scripts.errors import InputError
from relweave.messages import tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=f"the output of `extract`, or {options.DATA_HELP}")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a file, or for neo4j a folder")
    parser.add_argument("--to", choices=GRAPH_FORMATS, help="default: by the ending .graphml, .csv or .ttl")
    options.add_aliases(parser)
    options.add_symmetric(parser)
    options.add_reading(parser, split="all")


def run(args: Namespace) -> None:
    from relweave.graphs.merging import to_graph
    from relweave.graphs.writing import graph_format, write_graph

    options.check_output(args.out, args.data, args.aliases)
    to = graph_format(args.out, args.to)
    graph = to_graph(
        args.data, aliases=args.aliases, symmetric=args.symmetric, split=args.split, **options.reading(args)
    )
    if not graph:
        raise InputError(f"{args.data}: no entities to make a graph of. `relweave extract` finds them in plain text")
    write_graph(graph, args.out, to)
    tell(f"Wrote {graph.number_of_nodes()} nodes and {graph.number_of_edges()} edges to {args.out}")
