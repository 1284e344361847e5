"""Deciding what runs a checkpoint's encoder."""

from importlib.util import find_spec
from pathlib import Path

import torch

from relweave.backends.record import Record, read_record, weights_digest
from relweave.catalog import BACKENDS, DTYPES
from relweave.configuration.checkpoint_upload import OPTIMIZED_ENCODER
from relweave.datasets_scripts.errors import InputError
from relweave.hardware import hardware_kind, has_bfloat16
from relweave.messages import tell

NO_ONNX = "ONNX Runtime is not installed: install relweave with its `onnx` extra"


def has_onnx() -> bool:
    """Whether ONNX Runtime is installed."""
    return find_spec("onnxruntime") is not None


def choose_backend(folder: Path, backend: str, dtype: str, device: torch.device) -> tuple[str, str]:
    """Return the backend, and the precision of the torch weights, with each `auto` decided."""
    for what, name, choices in (("backend", backend, BACKENDS), ("dtype", dtype, DTYPES)):
        if name not in choices:
            raise InputError(f"unknown {what} {name!r}: choose from {', '.join(choices)}")
    if backend == "onnx":
        if dtype != "auto" or device.type != "cpu":
            raise InputError("the onnx backend runs on the CPU, in the precision that `optimize` chose")
        if obstacle := _obstacle(folder, read_record(folder), backend):
            raise InputError(f"{folder}: {obstacle}")
        return backend, "float32"

    record = read_record(folder) if (backend, dtype) == ("auto", "auto") else None
    if record and record.hardware == hardware_kind(device):
        if not (obstacle := _obstacle(folder, record, record.backend)):
            return record.backend, record.dtype
        tell(f"{folder}: running as if not optimised, since {obstacle}")
    if dtype == "auto":
        dtype = "bfloat16" if has_bfloat16(device) else "float32"
    return "torch", dtype


def _obstacle(folder: Path, record: Record | None, backend: str) -> str | None:
    """Say why what `optimize` stored cannot be used, if it cannot."""
    if backend == "onnx" and not has_onnx():
        return NO_ONNX
    if record is None or record.backend != backend or (backend == "onnx" and not (folder / OPTIMIZED_ENCODER).exists()):
        return "it has no ONNX encoder: `relweave optimize` makes one"
    if record.weights != weights_digest(folder):
        return "its weights have changed after `relweave optimize`: run that again"
    return None
