"""Score a file of predictions against gold data."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options
from relweave.cli.scores import print_scores, read_gold, read_predictions
from relweave.inspection.schema import check_symmetric, learn_schema, main_score
from relweave.processing.document import UNTYPED


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help=options.DATA_HELP)
    parser.add_argument("predicted", metavar="PREDICTED", help="predictions for the same texts, in any format")
    parser.add_argument("--against", metavar="PREDICTED", help="other predictions, for a paired bootstrap interval")
    options.add_symmetric(parser)
    options.add_json(parser)
    options.add_reading(parser, split="test")


def run(args: Namespace) -> None:
    gold = read_gold(args.gold, args)
    systems = [read_predictions(name, gold, args) for name in (args.predicted, args.against) if name]
    check_symmetric(args.symmetric, gold + systems[0])
    # Two systems are compared under a score that both can reach.
    untyped = min(map(learn_schema, systems), key=lambda schema: schema.entity_types != [UNTYPED])
    main = main_score(gold + systems[0], untyped)
    rival = systems[1] if args.against else None
    print_scores(gold, systems[0], rival, main, gold.symmetric.union(args.symmetric), args.json)
