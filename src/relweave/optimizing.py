"""`relweave.optimize`: find the fastest encoder that keeps a checkpoint's F1, and store it."""

import shutil
import time
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from relweave.backends.choice import NO_ONNX, has_onnx
from relweave.backends.record import Record, weights_digest
from relweave.configuration.checkpoint_upload import OPTIMIZED_ENCODER, OPTIMIZED_RECORD
from relweave.datasets_scripts.atomic import atomic_path, check_free_folder
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read_splits
from relweave.hardware import default_device, hardware_kind, has_bfloat16
from relweave.inspection.schema import score_for
from relweave.loading import checkpoint_folder, load
from relweave.messages import tell
from relweave.metrics.scoring import score
from relweave.processing.document import Document, is_annotated
from relweave.processing.pipeline import RelationExtractionPipeline

MAX_CHARACTERS = 500_000
"""Larger data is checked on an even sample of about this much text."""

LEAST_SECONDS = 1.0
"""Small data is extracted from repeatedly, until the timing has lasted this long."""


class Trial(NamedTuple):
    """How one way to run the encoder did on the data. `f1` is the main score."""

    name: str
    f1: float
    documents_per_second: float
    chosen: bool = False


class _Candidate(NamedTuple):
    name: str
    pipeline: RelationExtractionPipeline
    dtype: str = "float32"
    graph: Path | None = None


def optimize(
    model: str | PathLike[str],
    data: Any,
    out: str | PathLike[str] | None = None,
    *,
    max_loss: float = 0.5,
    **reading: Any,
) -> list[Trial]:
    """Try each backend, and store the fastest that keeps F1, for `relweave.load` to use. Returns the comparison.

    Args:
        model: A checkpoint folder, or with `out` a Hub id.
        data: Annotated data, as `relweave.read` takes it. Of several splits, dev is used.
        out: A new folder for a copy of the checkpoint. By default the checkpoint's own folder gets the result.
        max_loss: How many points of the main score may be lost against float32.
        reading: The options of `relweave.read_splits`.
    """
    if not max_loss >= 0:
        raise InputError("the loss that is allowed cannot be negative")
    if out is not None:
        check_free_folder(Path(out))
    gold = _sample(read_splits(data, **reading))
    folder = checkpoint_folder(model)
    if out is None and not Path(model).is_dir():
        raise InputError(f"{model} is on the Hub: give --out, a folder for the optimised copy")

    with TemporaryDirectory() as scratch:
        trials: list[Trial] = []
        best = 0
        stored: tuple[str, Path | None] = ("float32", None)
        for candidate in _candidates(folder, gold, Path(scratch)):
            tell(f"Trying {candidate.name} on {len(gold)} documents")
            trials.append(trial := _try(candidate, gold))
            if not trials[0].f1:
                raise InputError("the model gets no relation of this data right, so a loss of F1 would not show")
            keeps_f1 = trial.f1 >= trials[0].f1 - max_loss
            if keeps_f1 and trial.documents_per_second > trials[best].documents_per_second:
                best, stored = len(trials) - 1, (candidate.dtype, candidate.graph)
            if keeps_f1 and candidate.graph:
                break
        if out is None:
            _store(folder, *stored)
        else:
            with atomic_path(Path(out)) as copy:
                copy.mkdir()
                for path in filter(Path.is_file, folder.iterdir()):
                    shutil.copyfile(path, copy / path.name)
                _store(copy, *stored)
    return [trial._replace(chosen=number == best) for number, trial in enumerate(trials)]


def _sample(splits: dict[str, Any]) -> list[Document]:
    corpus = splits.get("dev", next(iter(splits.values())))
    tell(*corpus.findings.lines())
    gold = list(filter(is_annotated, corpus))
    if not gold:
        raise InputError("the data has no annotated document to check F1 on")
    return gold[:: sum(len(document["text"]) for document in gold) // MAX_CHARACTERS + 1]


def _candidates(folder: Path, texts: list[Document], scratch: Path) -> Iterator[_Candidate]:
    """Float32 comes first. The ONNX forms come last, the fastest first."""
    device = default_device()
    pipeline = load(folder, backend="torch", dtype="float32")
    yield _Candidate("torch float32", pipeline)
    if pipeline.model.config.encoder_config is None:
        return
    for dtype, fast in (("bfloat16", has_bfloat16(device)), ("float16", device.type != "cpu")):
        if fast:
            yield _Candidate(f"torch {dtype}", load(folder, backend="torch", dtype=dtype), dtype)
    if device.type == "cpu" and not has_onnx():
        tell(f"Int8 is not tried, since {NO_ONNX}")
    elif device.type == "cpu":
        from relweave.backends.onnx_encoder import OnnxEncoder
        from relweave.backends.onnx_variants import onnx_variants

        tell("Exporting the encoder to ONNX")
        for name, graph in onnx_variants(pipeline.model, pipeline.processor, texts, scratch):
            pipeline.model.backend = OnnxEncoder(graph)
            yield _Candidate(name, pipeline, graph=graph)


def _try(candidate: _Candidate, gold: list[Document]) -> Trial:
    config = candidate.pipeline.model.config
    candidate.pipeline([document["text"][:1000] for document in gold[:8]])
    start, passes = time.perf_counter(), 0
    while not passes or time.perf_counter() - start < LEAST_SECONDS:
        found, passes = candidate.pipeline(gold), passes + 1
    speed = passes * len(gold) / (time.perf_counter() - start)
    f1 = score(gold, found, config.symmetric_relations)[score_for(gold, config.main_score)]
    return Trial(candidate.name, f1, speed)


def _store(folder: Path, dtype: str, graph: Path | None) -> None:
    """The record goes first and comes back last, so that it never describes another graph."""
    for name in (OPTIMIZED_RECORD, OPTIMIZED_ENCODER):
        (folder / name).unlink(missing_ok=True)
    if graph:
        shutil.copyfile(graph, folder / OPTIMIZED_ENCODER)
    with atomic_path(folder / OPTIMIZED_RECORD) as path:
        Record("onnx" if graph else "torch", dtype, weights_digest(folder), hardware_kind(default_device())).save(path)
