"""A torch encoder as an ONNX graph."""

import logging
import warnings

import onnx_ir as ir
import torch
from onnx_ir.passes import common
from torch import Tensor, nn

from relweave.backends.onnx_encoder import INPUTS

OPSET = 21
"""From 23 on, attention is one operator, which is no faster, and the rotary positions of ModernBERT fail."""


class _TokenVectors(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def export_encoder(encoder: nn.Module) -> ir.Model:
    """Return the float32 graph, for any number and length of rows. It holds no path of this machine."""
    example = torch.ones(3, 7, dtype=torch.long), torch.ones(3, 7, dtype=torch.long).tril(4)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _TokenVectors(encoder).eval(),
            example,
            input_names=INPUTS,
            dynamic_shapes=[{0: "rows", 1: "tokens"}] * 2,
            opset_version=OPSET,
            verbose=False,
        )
    common.ClearMetadataAndDocStringPass()(program.model)
    return program.model
