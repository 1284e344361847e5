"""The ONNX encoders that `optimize` tries."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import onnx_ir as ir

from relweave.backends.onnx_encoder import INPUTS
from relweave.backends.onnx_export import export_encoder
from relweave.backends.quantization import measure_channels, quantize
from relweave.modeling.modeling_base import RelationExtractionModel, batches_by_length
from relweave.processing.document import Document
from relweave.processing.processing_base import RelationExtractionProcessor

SAMPLE_WINDOWS = 128
"""Activations are measured on about this many windows."""

_VARIANTS = {"onnx int8": False, "onnx int8, feed-forward outputs in float32": True}


def onnx_variants(
    model: RelationExtractionModel, processor: RelationExtractionProcessor, texts: Sequence[Document], scratch: Path
) -> Iterator[tuple[str, Path]]:
    """Yield the name and file of each int8 form of a float32 model's encoder, the fastest first."""
    graph = export_encoder(model.encoder)
    inputs = processor(texts)
    sample = [inputs[name][:: max(1, len(inputs[name]) // SAMPLE_WINDOWS)] for name in INPUTS]
    batches = (
        {name: tensor[rows, :length].numpy() for name, tensor in zip(INPUTS, sample, strict=True)}
        for rows, length in batches_by_length(sample[1].sum(1))
    )
    channels = measure_channels(graph, batches, scratch)
    for number, (name, spare_narrowing) in enumerate(_VARIANTS.items()):
        path = scratch / f"{number}.onnx"
        ir.save(quantize(graph, channels, spare_narrowing), path)
        yield name, path
