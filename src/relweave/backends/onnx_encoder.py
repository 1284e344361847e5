"""An encoder that ONNX Runtime runs."""

from pathlib import Path

import onnxruntime
import torch
from torch import Tensor

INPUTS = ("input_ids", "attention_mask")


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """Load a graph for the CPU, with as many threads as torch has."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    options.log_severity_level = 3
    # Threads that kept spinning after a batch would take their cores from the head.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The fused residual and norm takes several times as long as its two parts.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


class OnnxEncoder:
    """From token ids and their mask, `[B, T]`, to token vectors, `[B, T, H]`."""

    def __init__(self, path: Path) -> None:
        self.session = open_session(path)

    def __call__(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        feed = dict(zip(INPUTS, (input_ids.numpy(), attention_mask.numpy()), strict=True))
        return torch.from_numpy(self.session.run(None, feed)[0])
