"""Extract from the raw text of annotated data, and score the result."""

from argparse import ArgumentParser, Namespace
from typing import Any

from tqdm import tqdm

from relweave.cli import options
from relweave.cli.scores import print_scores, read_gold
from relweave.inspection.schema import score_for
from relweave.processing.document import Document


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument("data", metavar="DATA", help=options.DATA_HELP)
    parser.add_argument("--against", metavar="MODEL", help="another model, for a paired bootstrap interval")
    options.add_symmetric(parser)
    options.add_json(parser)
    options.add_reading(parser, split="test")


def run(args: Namespace) -> None:
    gold = read_gold(args.data, args)

    def extract(model: str) -> tuple[list[Document], Any]:
        pipeline = options.load_model(model, args)
        found = tqdm(pipeline(iter(gold)), "Extracting", len(gold), unit=" documents", delay=1, mininterval=1)
        return list(found), pipeline.model.config

    predicted, config = extract(args.model)
    rival, rival_config = extract(args.against) if args.against else (None, config)
    # Two models are compared under a score that both can reach.
    main_score = config.main_score if rival_config.types_entities else rival_config.main_score
    symmetric = {*config.symmetric_relations, *gold.symmetric, *args.symmetric}
    print_scores(gold, predicted, rival, score_for(gold, main_score), symmetric, args.json)
