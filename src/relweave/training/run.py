"""`relweave.train`: from data to a finished checkpoint."""

import hashlib
import json
from collections.abc import Collection, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from transformers import set_seed

from relweave.catalog import DESIGNS, PRESETS
from relweave.datasets_scripts.errors import InputError
from relweave.hub.model_card import Provenance, base_model_of
from relweave.hub.publishing import push
from relweave.loading import open_checkpoint
from relweave.messages import tell
from relweave.processes import on_first_process
from relweave.processing.document import type_names
from relweave.processing.windows import WindowSettings
from relweave.sources import dataset_name
from relweave.training.assembly import Parts, assemble
from relweave.training.data import TrainingData, prepare_data
from relweave.training.encoders import DICTIONARY
from relweave.training.folder import RunFolder
from relweave.training.recipes import training_arguments
from relweave.training.student import StudentTrainer
from relweave.training.trainer import RelationExtractionTrainer

_HARMLESS = ("hub_", "push_to_hub", "logging_", "log_", "report_to", "disable_tqdm", "resume_from_checkpoint")
"""Arguments that may change when a run is resumed, since they do not affect its weights."""


def train(
    data: Any,
    out: str | PathLike[str],
    *,
    dev: Any = None,
    model: str | None = None,
    encoder: str | PathLike[str] | None = None,
    preset: str | None = None,
    epochs: float | None = None,
    seed: int = 42,
    symmetric: Collection[str] = (),
    settings: Mapping[str, Any] | None = None,
    start_from: str | PathLike[str] | None = None,
    overwrite: bool = False,
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    drop: Collection[str] = (),
    text_column: str | None = None,
    teacher_vectors: Mapping[str, np.ndarray] | None = None,
    **arguments: Any,
) -> dict[str, Any] | None:
    """Train a model, write its best epoch to `out`, and return its dev scores. The same call resumes a broken run.

    Args:
        data, dev: Anything that `relweave.read` takes. Without a dev split, one is held out.
        out: The folder for the checkpoint.
        model: `unire` or `react`. By default the one that can represent the data.
        encoder: A BERT-like encoder, or `dictionary`. By default one that suits the language.
        preset: `default` or `paper`.
        epochs: By default scaled to the amount of data.
        seed: For the dev split, the initial weights and the order of batches.
        symmetric: Relation types that hold in both directions, beside those that the data declares.
        settings: Changes to the model's config, and to the processor's windows.
        start_from: A checkpoint to train further. What it learnt of the labels that remain is kept.
        overwrite: Whether to replace a checkpoint, or another run's unfinished state, in `out`.
        format, rename, drop, text_column: As in `relweave.read`.
        teacher_vectors: What `distill` adds: for each training text, vectors of its words for the encoder to predict.
        arguments: Any field of `RelationExtractionArguments`.
    """
    check_design(model, preset)
    folder = RunFolder(Path(out), overwrite)
    trained = None if start_from is None else _open_start(start_from, model, preset, encoder)
    if trained:
        model, preset = trained[0].config.code.name, trained[0].config.preset
    preset = preset or "default"

    reading = {"format": format, "rename": rename, "drop": drop, "text_column": text_column}
    prepared = prepare_data(data, dev, reading, type_names(symmetric), model, preset, seed)
    model = model or prepared.report["model"]
    source = str(start_from or encoder or prepared.report["encoder"])
    tell(f"Training {model} ({preset} preset) from {source}")
    set_seed(seed)
    network, processor = assemble(
        model,
        preset,
        trained or source,
        prepared.train,
        symmetric=prepared.report["symmetric"],
        windows=WindowSettings(**prepared.report["windows"]),
        settings=settings,
    )

    given = arguments | {"seed": seed} | ({} if epochs is None else {"num_train_epochs": epochs})
    windows = prepared.report["splits"]["train"]["windows"]
    args = training_arguments(network.config, windows, bool(prepared.dev), folder, given)
    build = partial(StudentTrainer, teacher_vectors=teacher_vectors) if teacher_vectors else RelationExtractionTrainer
    trainer = build(
        network,
        args,
        processing_class=processor,
        train_dataset=prepared.train,
        eval_dataset=prepared.dev or None,
        provenance=Provenance(
            None if source == DICTIONARY else base_model_of(source), dataset_name(data), bool(teacher_vectors)
        ),
    )
    on_first_process(lambda: folder.begin(_fingerprint(prepared, given, model, preset, source, settings)))
    if checkpoint := args.resume_from_checkpoint or folder.last_checkpoint():
        tell(f"Resuming from {checkpoint}")
    # The checkpoint is put in place first, so that a failed upload loses nothing.
    publish, args.push_to_hub = args.push_to_hub, False
    trainer.train(checkpoint)

    scores = trainer.dev_scores
    trainer.save_finished(folder.staged, folder.name, scores)
    on_first_process(folder.finish)
    result = f", with dev {network.config.main_score} {scores[network.config.main_score]:.1f}" if scores else ""
    tell(f"Saved the checkpoint in {out}{result}")
    if scores and not scores[network.config.main_score]:
        tell(_why_zero(scores, prepared, trainer.state.global_step))
    if publish:
        options = {"private": args.hub_private_repo, "token": args.hub_token, "revision": args.hub_revision}
        on_first_process(lambda: tell(f"Published {push(out, args.hub_model_id, **options)}"))
    return scores


def check_design(model: str | None, preset: str | None) -> None:
    """Refuse a name that is no model, or no preset."""
    for what, name, choices in (("model", model, DESIGNS), ("preset", preset, PRESETS)):
        if name is not None and name not in choices:
            raise InputError(f"unknown {what} {name!r}: choose from {', '.join(choices)}")


def _open_start(checkpoint: str | PathLike[str], model: str | None, preset: str | None, encoder: object) -> Parts:
    trained = open_checkpoint(checkpoint)
    config = trained[0].config
    if encoder is not None or model not in (None, config.code.name) or preset not in (None, config.preset):
        raise InputError(
            f"{checkpoint} is {config.code.name} with the {config.preset} preset and has its encoder: training it "
            "further cannot change those"
        )
    return trained


def _why_zero(scores: dict[str, Any], data: TrainingData, steps: int) -> str:
    found = {
        kind: sum(row["predicted"] for row in scores["per_type"][kind].values()) for kind in ("entity", "relation_text")
    }
    return (
        f"No dev relation is right: the model finds {found['entity']} entities and {found['relation_text']} relations "
        f"in {len(data.dev)} texts, after {steps} steps on {sum(len(one['relations']) for one in data.train)} "
        "relations. It needs some hundreds of steps (--epochs), and some dozens of examples of each relation type"
    )


def _fingerprint(data: TrainingData, arguments: Mapping[str, Any], *choices: object) -> str:
    """A digest of all that decides a run's weights."""
    deciding = {key: value for key, value in arguments.items() if not key.startswith(_HARMLESS)}
    facts = [data.train, data.dev, data.report["symmetric"], deciding, choices]
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()
