"""Convert data in any supported format to documents, or to the format of an annotation tool."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from relweave.cli import options
from relweave.datasets_scripts.reading import read
from relweave.datasets_scripts.writing import TARGETS, write
from relweave.messages import tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument("--to", choices=TARGETS, default="documents", help="default: documents")
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="a file, or for brat a folder (default: standard output)"
    )
    options.add_symmetric(parser)
    options.add_reading(parser, split="all")


def run(args: Namespace) -> None:
    options.check_output(args.out, args.data)
    corpus = read(args.data, split=args.split, **options.reading(args))
    tell(*corpus.findings.lines())
    tell(*write(corpus, args.out, args.to, corpus.symmetric.union(args.symmetric)))
