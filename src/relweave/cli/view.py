"""Write one HTML page of the documents, their graph, and their errors against gold data."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from relweave.cli import options
from relweave.datasets_scripts.errors import InputError
from relweave.messages import tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=f"the output of `extract`, or {options.DATA_HELP}")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html")
    parser.add_argument("--gold", metavar="DATA", help="annotations of the same texts; of several splits, test")
    options.add_aliases(parser)
    options.add_symmetric(parser)
    options.add_reading(parser, split="all")


def run(args: Namespace) -> None:
    from relweave.views.page import view

    options.check_output(args.out, args.data, args.gold, args.aliases)
    if args.out.is_dir():
        raise InputError(f"{args.out} is a folder: --out takes a file")
    chosen = {name: getattr(args, name) for name in ("gold", "aliases", "symmetric", "split")}
    view(args.data, **chosen, **options.reading(args)).save(args.out)
    tell(f"Wrote {args.out}")
