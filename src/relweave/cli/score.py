"""Score a file of predictions against gold data."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options
from relweave.cli.scores import print_scores, read_gold
from relweave.datasets_scripts.reading import read
from relweave.inspection.schema import check_symmetric, learn_schema, main_score
from relweave.messages import tell
from relweave.metrics.pairing import predictions_for
from relweave.metrics.scoring import score


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help=options.DATA_HELP)
    parser.add_argument("predicted", metavar="PREDICTED", help="predictions for the same texts, in any format")
    options.add_symmetric(parser)
    options.add_json(parser)
    options.add_reading(parser, split="test")


def run(args: Namespace) -> None:
    gold = read_gold(args.gold, args)
    predicted = read(args.predicted, split=args.split or "test", rename=dict(args.rename), drop=args.drop)
    tell(*predicted.findings.lines())
    check_symmetric(args.symmetric, gold + predicted)
    paired = predictions_for(gold, predicted)
    if len(predicted) > len(gold):
        tell(f"{len(predicted) - len(gold)} predicted documents have no gold and are not scored")
    scores = score(gold, paired, gold.symmetric.union(args.symmetric))
    print_scores(scores, main_score(gold + paired, learn_schema(paired)), args.json)
