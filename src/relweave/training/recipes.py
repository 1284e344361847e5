"""Default training arguments, scaled to the encoder and the amount of data."""

import math
import os
from typing import Any, NamedTuple

import torch

from relweave.catalog import MAIN_MODELS
from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.datasets_scripts.errors import InputError
from relweave.hardware import default_device, has_bfloat16
from relweave.processes import process_count
from relweave.training.arguments import RelationExtractionArguments
from relweave.training.folder import RunFolder

BATCH_SIZE = 8
"""Windows in a step, over all processes."""


class _Pace(NamedTuple):
    """`rate` suits the published models. The rest is for the `default` presets, whose last layer takes `top_rate`."""

    rate: float
    head_factor: float
    top_rate: float
    layer_decay: float = 1.0
    frozen_layers: int = 0
    epochs: int = 10


def _pace(config: RelationExtractionConfig) -> _Pace:
    """Smaller encoders take higher rates, and more epochs."""
    layers = getattr(config.encoder_config, "num_hidden_layers", 0)
    if config.encoder_width <= 512:
        return _Pace(2e-4, 1.0, 4e-4, 0.8, frozen_layers=int(layers >= 6))
    if config.encoder_width <= 768:
        return _Pace(6e-5, 0.5, 1e-4, 0.9) if layers <= 6 else _Pace(6e-5, 0.5, 4e-5, epochs=8)
    return _Pace(2e-5, 0.5, 2e-5, epochs=8)


PLENTY = 500
"""With this many training windows, entities are no longer swapped."""

_HEAD_RATES = {"unire": 1e-3, "react": 3e-3, "casrel": 3e-3, "tplinker": 3e-3, "rsan": 3e-3, "pure": 1e-3}

_PUBLISHED: dict[str, dict[str, Any]] = {
    "unire": {
        "per_device_train_batch_size": 32,
        "learning_rate": 5e-5,
        "head_learning_rate": None,
        "warmup_steps": 0.2,
        "num_train_epochs": 200,
    }
}
"""What the `paper` presets change. The REACT paper gives no training settings."""

PUBLISHED_PROCESSOR: dict[str, dict[str, Any]] = {"unire": {"context_tokens": 200}}


def default_epochs(windows: int, usual: int) -> int:
    """The usual epochs, more for data so small that they are under 600 steps, fewer where they are over 20,000."""
    steps = math.ceil(windows / BATCH_SIZE)
    return max(min(usual, max(3, 20_000 // steps)), min(60, math.ceil(600 / steps)))


def training_arguments(
    config: RelationExtractionConfig, windows: int, has_dev: bool, folder: RunFolder, given: dict[str, Any]
) -> RelationExtractionArguments:
    """Return the arguments for this model and number of training windows, with `given` taking precedence."""
    if "output_dir" in given:
        raise InputError("output_dir cannot be set: the output folder is --out")
    if given.get("num_train_epochs", 1) <= 0:
        raise InputError("the number of epochs must be above zero")
    pace = _pace(config)
    name = config.code.name
    recipe: dict[str, Any] = {
        "per_device_train_batch_size": BATCH_SIZE,
        "learning_rate": pace.rate,
        "head_learning_rate": _HEAD_RATES[name] * pace.head_factor,
        "warmup_steps": 0.1,
        "weight_decay": 0.01,
        "num_train_epochs": default_epochs(windows, 10),
    }
    if config.preset == "paper":
        recipe |= _PUBLISHED.get(name, {})
    else:
        recipe["freeze_embeddings"] = True
    if config.preset == "default" and name in MAIN_MODELS:
        recipe |= {
            "learning_rate": pace.top_rate,
            "layer_decay": pace.layer_decay,
            "frozen_layers": pace.frozen_layers,
            "num_train_epochs": default_epochs(windows, pace.epochs),
            "swapped_entities": round(0.4 * max(0, 1 - windows / PLENTY), 2) * (len(config.entity_types) > 1),
            "unrelated_share": 0.1,
        }
    recipe["per_device_train_batch_size"] = math.ceil(recipe["per_device_train_batch_size"] / process_count())
    places: dict[str, Any] = {"output_dir": str(folder.state), "hub_model_id": folder.name}
    try:
        return RelationExtractionArguments(
            **(recipe | places | _bookkeeping(config, has_dev, given) | _precision(given) | given)
        )
    except ValueError as error:
        raise InputError(str(error)) from error


def _bookkeeping(config: RelationExtractionConfig, has_dev: bool, given: dict[str, Any]) -> dict[str, Any]:
    """Evaluate and save together, so that the best state can be kept: each epoch, unless told otherwise."""
    steps = given.get("save_steps") or given.get("eval_steps")
    chosen = [given[key] for key in ("eval_strategy", "save_strategy") if key in given]
    strategy = next((name for name in chosen if name in ("steps", "epoch")), "steps" if steps else "epoch")
    keeps_best = has_dev and "no" not in chosen
    return {
        "eval_strategy": strategy if has_dev else "no",
        "save_strategy": strategy,
        "logging_strategy": "steps" if "logging_steps" in given else strategy,
        **dict.fromkeys(("eval_steps", "save_steps", "logging_steps"), steps or 500),
        "save_total_limit": 2,
        "load_best_model_at_end": keeps_best,
        "metric_for_best_model": config.main_score if keeps_best else None,
        "ddp_find_unused_parameters": False,
        "disable_tqdm": False,
    }


def _precision(given: dict[str, Any]) -> dict[str, Any]:
    """Use bfloat16 where the hardware has it, unless the user or an Accelerate configuration chose a precision."""
    device = default_device()
    on_cpu = bool(given.get("use_cpu", device.type == "cpu"))
    launcher = os.environ.get("ACCELERATE_MIXED_PRECISION", "no")
    if given.get("fp16") or given.get("bf16"):
        return {"use_cpu": on_cpu}
    if launcher in ("fp16", "bf16"):
        return {"use_cpu": on_cpu, launcher: True}
    return {"use_cpu": on_cpu, "bf16": has_bfloat16(torch.device("cpu") if on_cpu else device)}
