"""Extract from the raw text of annotated data, and score the result."""

from argparse import ArgumentParser, Namespace

from tqdm import tqdm

from relweave.cli import options
from relweave.cli.scores import print_scores, read_gold
from relweave.inspection.schema import score_for
from relweave.metrics.scoring import score


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    options.add_symmetric(parser)
    options.add_json(parser)
    options.add_reading(parser, split="test")


def run(args: Namespace) -> None:
    gold = read_gold(args.data, args)
    pipeline = options.load_model(args)
    config = pipeline.model.config
    predicted = tqdm(pipeline(iter(gold)), "Extracting", len(gold), unit=" documents", delay=1, mininterval=1)
    scores = score(gold, predicted, {*config.symmetric_relations, *gold.symmetric, *args.symmetric})
    print_scores(scores, score_for(gold, config.main_score), args.json)
