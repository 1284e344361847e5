"""Train a small, fast model on a model's training data, and on unlabelled text that the model labels."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options, training_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("teacher", metavar="MODEL", help=options.MODEL_HELP)
    parser.add_argument("data", metavar="DATA", help=f"its training data: {options.DATA_HELP}")
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="unlabelled text files, data files or folders")
    training_options.add_training(parser, default_model="the teacher's", default_encoder="a small one, by language")


def run(args: Namespace) -> None:
    from relweave.training.distilling import distill

    distill(args.teacher, args.data, args.out, texts=args.texts, **training_options.training(args))
