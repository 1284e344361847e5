"""Try the encoder backends on annotated data, and store the fastest that keeps F1."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options
from relweave.messages import table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=options.MODEL_HELP)
    parser.add_argument("data", metavar="DATA", help=f"{options.DATA_HELP}; of several splits, dev is used")
    parser.add_argument("--out", metavar="DIR", help="optimise a copy in this folder (default: MODEL itself)")
    parser.add_argument(
        "--max-loss", type=float, default=0.5, metavar="POINTS", help="the F1 that may be lost (default: 0.5)"
    )
    options.add_reading(parser)


def run(args: Namespace) -> None:
    from relweave.loading import quieten_transformers
    from relweave.optimizing import optimize

    quieten_transformers()
    trials = optimize(args.model, args.data, args.out, max_loss=args.max_loss, **options.reading(args))
    rows = [
        (name, f1, speed, speed / trials[0].documents_per_second, "chosen" if chosen else "")
        for name, f1, speed, chosen in trials
    ]
    print(*table([("encoder", "F1", "documents a second", "speed-up", ""), *rows]), sep="\n")
