"""The documents that a run trains and evaluates on."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from relweave.catalog import MAIN_MODELS
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read, read_splits
from relweave.inspection.report import inspect_splits
from relweave.inspection.schema import check_symmetric, relation_types_of
from relweave.inspection.wording import report_lines
from relweave.messages import tell
from relweave.processing.document import Document, is_annotated
from relweave.training.holdout import hold_out


class TrainingData(NamedTuple):
    """Annotated documents, and the report of `inspect_splits` on them. `dev` is empty if none could be spared."""

    train: list[Document]
    dev: list[Document]
    report: dict[str, Any]


def read_training_splits(data: Any, dev: Any, reading: Mapping[str, Any]) -> dict[str, Corpus]:
    """Return the splits of `data`, with `dev` in place of its own dev split if that is given."""
    splits = read_splits(data, **reading)
    if "train" not in splits:
        raise InputError(f"the data has no train split, only {' and '.join(splits)}")
    return splits if dev is None else splits | {"dev": read(dev, split="dev", **reading)}


def prepare_data(
    data: Any,
    dev: Any,
    reading: Mapping[str, Any],
    symmetric: Collection[str],
    model: str | None,
    preset: str,
    seed: int,
) -> TrainingData:
    """Read and report the data, refuse what cannot be learnt from, and hold out a dev split if there is none."""
    splits = read_training_splits(data, dev, reading)
    check_symmetric(symmetric, splits["train"])
    report = inspect_splits(splits, symmetric, [preset], [*MAIN_MODELS, *filter(None, [model])])
    tell(*report_lines(report, brief=True))

    training = [document for document in splits["train"] if is_annotated(document)]
    if not training:
        raise InputError("the training data has no annotated document")
    if not relation_types_of(training):
        raise InputError("the training data has no relation to learn from")
    if not any(report["splits"]["train"]["best_recall"][preset].values()):
        raise InputError("no relation of the training data can be learnt: the report above says why")

    if "dev" in splits:
        held = [document for document in splits["dev"] if is_annotated(document)]
        if not relation_types_of(held) & relation_types_of(training):
            raise InputError(
                "the dev data has none of the training data's relation types, so its F1 would stay at zero"
            )
    else:
        training, held = hold_out(training, seed)
        tell(
            f"Held out {len(held)} of {len(held) + len(training)} texts as the dev split"
            if held
            else "Too little data to hold out a dev split: the last epoch is kept, and nothing is scored"
        )
    if unseen := relation_types_of(held) - relation_types_of(training):
        tell(f"Relation types that only the dev split has, which count as missed: {', '.join(sorted(unseen))}")
    return TrainingData(training, held, report)
