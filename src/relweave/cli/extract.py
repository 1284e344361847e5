"""Extract entities and relations: one document for each input, in input order, as JSON Lines."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from relweave.cli import options
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import stream_texts
from relweave.processing.document import Document


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files, data files or folders (default: standard input)"
    )
    parser.add_argument("--text", action="append", default=[], help="a text to extract from; may be repeated")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write here, resuming a broken run of this command")
    options.add_reading(parser, labels=False, split="all")


def run(args: Namespace) -> None:
    if not args.files and not args.text and sys.stdin.isatty():
        raise InputError("nothing to extract from: give a FILE, --text, or a pipe")
    if args.out is not None and args.out.is_dir():
        raise InputError(f"{args.out} is a folder: --out takes a file")
    options.check_output(args.out, *args.files)
    given: list[Document] = [{"id": str(position), "text": text} for position, text in enumerate(args.text)]
    names = args.files or ([] if args.text else ["-"])
    streams: list[Iterable[Document]] = [
        stream_texts(name, split=args.split, **options.reading(args)) for name in names
    ]

    # torch's CPU library keeps a kernel for each shape of batch, and its usual 1,024 take hundreds of megabytes.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
    from relweave.extraction import extract_corpus

    extract_corpus(options.load_model(args.model, args), chain(*streams, given), args.out)
