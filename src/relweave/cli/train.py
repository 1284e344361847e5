"""Train a model, keep its best epoch, and write a checkpoint. The same command resumes an unfinished run."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options, training_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument("--from", dest="start_from", metavar="MODEL", help="a checkpoint to train further")
    training_options.add_training(parser, default_model="one that suits the data", default_encoder="by language")


def run(args: Namespace) -> None:
    from relweave.training.run import train

    train(args.data, args.out, start_from=args.start_from, **training_options.training(args))
