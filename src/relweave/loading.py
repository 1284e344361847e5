"""Opening a checkpoint with the installed classes. No code from the checkpoint runs."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from huggingface_hub.utils import are_progress_bars_disabled, enable_progress_bars
from safetensors import SafetensorError
from transformers.utils import logging

from relweave.auto import CLASSES
from relweave.backends.choice import choose_backend, has_onnx
from relweave.configuration.checkpoint_upload import OPTIMIZED_ENCODER, PROCESSOR_FILES
from relweave.datasets_scripts.errors import InputError
from relweave.hardware import default_device
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.calibration import checked_threshold
from relweave.processing.pipeline import RelationExtractionPipeline
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.sources import CONFIG, check_model_source


def load(
    model: str | PathLike[str],
    *,
    threshold: float | None = None,
    backend: str = "auto",
    dtype: str = "auto",
    device: str | torch.device | None = None,
) -> RelationExtractionPipeline:
    """Return the pipeline for a checkpoint folder or Hub id.

    Args:
        model: The folder or id.
        threshold: The least score of a result. By default the one that training chose.
        backend, dtype: What runs the encoder, and in what precision. If both are `auto`, it is what `optimize` chose
            for these weights on this kind of hardware. Failing that, it is torch, in bfloat16 where the device has
            instructions for it and else in float32.
        device: By default the accelerator, if there is one.
    """
    place = (
        torch.device(device) if device is not None else torch.device("cpu") if backend == "onnx" else default_device()
    )
    folder = checkpoint_folder(model)
    backend, dtype = choose_backend(folder, backend, dtype, place)
    network, processor = open_checkpoint(folder, getattr(torch, dtype))
    if backend == "onnx":
        from relweave.backends.onnx_encoder import OnnxEncoder

        network.backend = OnnxEncoder(folder / OPTIMIZED_ENCODER)
    if threshold is not None:
        processor.threshold = checked_threshold(threshold)
    return RelationExtractionPipeline(model=network.to(place), processor=processor, device=place)


def checkpoint_folder(model: str | PathLike[str]) -> Path:
    """Return the folder that holds the checkpoint, downloading it if `model` is a Hub id."""
    check_model_source(str(model))
    if Path(model).is_dir():
        return Path(model)
    wanted = ["*.json", "*.safetensors", "README.md", *[OPTIMIZED_ENCODER] * has_onnx()]
    try:
        return Path(snapshot_download(str(model), allow_patterns=wanted))
    except OSError as error:
        raise InputError(f"{model}: no such folder, and no such model could be fetched from the Hub") from error


def open_checkpoint(
    model: str | PathLike[str], dtype: torch.dtype = torch.float32
) -> tuple[RelationExtractionModel, RelationExtractionProcessor]:
    """Return the model and processor, or say what is wrong with the checkpoint."""
    folder = checkpoint_folder(model)
    if not (folder / CONFIG).is_file():
        raise InputError(f"{model}: not a finished checkpoint, since it has no config.json")
    try:
        settings: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
        found = [classes for classes in CLASSES.values() if classes.config.model_type == settings.get("model_type")]
        if not found:
            raise ValueError(f"its model type is {settings.get('model_type')!r}, which this relweave does not have")
        network, report = found[0].model.from_pretrained(folder, dtype=dtype, output_loading_info=True)
        if report["missing_keys"]:
            raise ValueError(f"its weights lack {min(report['missing_keys'])}")
        if missing := [name for name in PROCESSOR_FILES if not (folder / name).is_file()]:
            raise ValueError(f"it has no {missing[0]}")
        return network, found[0].processor.from_pretrained(folder, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"{model}: cannot be loaded: {error}") from error


def quieten_transformers() -> None:
    """Hide the bars for reading and writing weights, and keep those for downloads."""
    downloads_hidden = are_progress_bars_disabled()
    logging.disable_progress_bar()
    if not downloads_hidden:
        enable_progress_bars()
