"""What `evaluate` and `score` share: reading the gold data, and printing scores."""

import json
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from relweave.cli import options
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read
from relweave.messages import is_first_process, table, tell
from relweave.metrics.pairing import positions_for
from relweave.metrics.scoring import CRITERIA, MEASURES, score
from relweave.processing.document import Document, is_annotated


def read_gold(data: str, args: Namespace) -> Corpus:
    """Return the annotated documents of the chosen split, which by default is the test split."""
    corpus = read(data, split=args.split or "test", **options.reading(args))
    gold = Corpus(filter(is_annotated, corpus), corpus.format, corpus.symmetric)
    tell(*corpus.findings.lines())
    if not gold:
        raise InputError(f"{data}: no annotated document to score against")
    if len(gold) < len(corpus):
        tell(f"{len(corpus) - len(gold)} unannotated documents are not scored")
    return gold


def read_predictions(data: str, gold: Corpus, args: Namespace) -> list[Document]:
    """Return each gold document's prediction. The types that the predictions call symmetric become so in `gold`."""
    predicted = read(data, split=args.split or "test", rename=dict(args.rename), drop=args.drop)
    tell(*predicted.findings.lines())
    gold.symmetric |= predicted.symmetric
    paired = [predicted[position] for position in positions_for(gold, predicted)]
    if len(predicted) > len(gold):
        tell(f"{len(predicted) - len(gold)} predicted documents have no gold and are not scored")
    return paired


def print_scores(
    gold: Corpus,
    predicted: Sequence[Document],
    rival: Sequence[Document] | None,
    main_score: str,
    symmetric: Collection[str],
    as_json: bool,
) -> None:
    """Print all scores as JSON, or tables of the totals, of the scores by type, and of the main score's analysis."""
    if not is_first_process():
        return
    from relweave.metrics.analysis import analyse, paired_bootstrap

    scores = score(gold, predicted, symmetric) | analyse(gold, predicted, main_score, symmetric)
    if rival is not None:
        scores["against"] = paired_bootstrap(gold, predicted, rival, main_score, symmetric)
    if as_json:
        print(json.dumps({"main_score": main_score, **scores}, indent=2))
        return
    totals = [
        (criterion, *(scores[f"{criterion}_{measure}"] for measure in (*MEASURES, "macro_f1")))
        for criterion in CRITERIA
    ]
    lines = table([(f"{scores['documents']} documents", "precision", "recall", "F1", "macro F1"), *totals])
    for criterion in ("entity", main_score.removesuffix("_f1")):
        rows = [(label, *row.values()) for label, row in scores["per_type"][criterion].items()]
        lines += ["", *table([(criterion, "precision", "recall", "F1", "gold", "predicted"), *rows])]
    for title, key in (("overlap", "by_overlap"), ("gold triples", "by_triples")):
        rows = [(name, *row.values()) for name, row in scores[key].items() if row["documents"]]
        lines += ["", *table([(title, "documents", "precision", "recall", "F1", "gold", "predicted"), *rows])]
    print(*lines, "", *_remarks(scores), f"Main score: {main_score} {scores[main_score]:.2f}", sep="\n")
    if not any(row["gold"] and row["predicted"] for row in scores["per_type"]["relation_text"].values()):
        tell("No predicted relation has a type that the gold data has. If only the names differ, use --rename")


def _remarks(scores: dict[str, Any]) -> Iterator[str]:
    if twice := scores["symmetric_twice"]:
        yield f"With symmetric relations counted in both directions: {twice['f1']:.2f}"
    if scores["calibration_error"] is not None:
        yield f"Expected calibration error: {scores['calibration_error']:.3f}"
    if against := scores.get("against"):
        yield "Against the other system: {difference:+.2f}, 95% interval {low:+.2f} to {high:+.2f}".format(**against)
