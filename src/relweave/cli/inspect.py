"""Report counts, overlap classes, label faults, and what each model could not represent."""

import json
from argparse import ArgumentParser, Namespace

from relweave.cli import options
from relweave.datasets_scripts.reading import read, read_splits
from relweave.inspection.report import inspect_splits
from relweave.inspection.schema import check_symmetric
from relweave.inspection.wording import report_lines


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument("--dev", metavar="DATA", help="a dev split to report beside it")
    options.add_symmetric(parser)
    options.add_json(parser)
    options.add_reading(parser)


def run(args: Namespace) -> None:
    splits = read_splits(args.data, **options.reading(args))
    if args.dev:
        splits["dev"] = read(args.dev, split="dev", **options.reading(args))
    check_symmetric(args.symmetric, [document for corpus in splits.values() for document in corpus])
    report = inspect_splits(splits, args.symmetric)
    print(json.dumps(report, indent=2) if args.json else "\n".join(report_lines(report)))
