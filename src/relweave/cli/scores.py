"""What `evaluate` and `score` share: reading the gold data, and printing scores."""

import json
from argparse import Namespace
from typing import Any

from relweave.cli import options
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read
from relweave.messages import is_first_process, table, tell
from relweave.metrics.scoring import CRITERIA, MEASURES
from relweave.processing.document import is_annotated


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


def print_scores(scores: dict[str, Any], main_score: str, as_json: bool) -> None:
    """Print all scores as JSON, or tables of the totals and of the entity and main scores by type."""
    if not is_first_process():
        return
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
    print(*lines, "", f"Main score: {main_score} {scores[main_score]:.2f}", sep="\n")
    if not any(row["gold"] and row["predicted"] for row in scores["per_type"]["relation_text"].values()):
        tell("No predicted relation has a type that the gold data has. If only the names differ, use --rename")
