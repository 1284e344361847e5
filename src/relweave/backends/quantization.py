"""Int8 matrix products in an ONNX graph.

A transformer's activations have a few channels, and a few tokens, that are far larger than the rest, so one scale for
a whole batch wastes most of the 256 steps. Here each channel is first centred and rescaled, with the inverse moved
into the weights (after SmoothQuant, Xiao et al., 2023). Then each token gets a scale of its own, so a result does not
depend on its batch.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx_ir as ir
from onnx_ir.passes import common

from relweave.backends.onnx_encoder import open_session

WEIGHT_STEPS = 64
"""A CPU without VNNI adds two products in 16 bits, which larger weights would overflow."""

_RUNTIME_DOMAIN = "com.microsoft"
_TINY = 1e-6


class Product(NamedTuple):
    """A node that multiplies activations by constant `weights`, `[inputs, outputs]`."""

    node: ir.Node
    weights: np.ndarray


class Channels(NamedTuple):
    """What each channel of some activations held."""

    mean: np.ndarray
    mean_square: np.ndarray


def products_of(model: ir.Model) -> dict[ir.Value, list[Product]]:
    """Return the graph's linear layers, by their input. Queries, keys and values share one."""
    products: dict[ir.Value, list[Product]] = {}
    for node in model.graph:
        if node.op_type == "MatMul":
            activations, weights = node.inputs
            source = weights.producer()
            transposed = source is not None and source.op_type == "Transpose"
            constant = (source.inputs[0] if transposed else weights).const_value
            if constant is not None and len(constant.shape) == 2:
                matrix = constant.numpy().T if transposed else constant.numpy()
                products.setdefault(activations, []).append(Product(node, matrix))
    return products


def measure_channels(
    model: ir.Model, batches: Iterable[Mapping[str, np.ndarray]], scratch: Path
) -> dict[str, Channels]:
    """Run the graph, and describe each linear layer's input over the real tokens, by name."""
    probe = model.clone()
    watched = list(products_of(probe))
    probe.graph.outputs.extend(watched)
    ir.save(probe, scratch / "probe.onnx", external_data="probe.data")
    session = open_session(scratch / "probe.onnx")
    names = [value.name for value in watched]
    seen: dict[str, list[Channels]] = {name: [] for name in names}
    for batch in batches:
        for name, values in zip(names, session.run(names, batch), strict=True):
            real = values[batch["attention_mask"] > 0]
            seen[name].append(Channels(real.mean(0), np.square(real).mean(0)))
    return {name: Channels(*np.mean(parts, 0)) for name, parts in seen.items()}


def quantize(model: ir.Model, channels: Mapping[str, Channels], spare_narrowing: bool = False) -> ir.Model:
    """Return a copy with int8 products. With `spare_narrowing`, the feed-forward output layers stay in float32."""
    model = model.clone()
    for activations, products in products_of(model).items():
        inputs, outputs = products[0].weights.shape
        if not (spare_narrowing and inputs > outputs):
            _replace(model.graph, activations, products, channels[activations.name])
    model.opset_imports[_RUNTIME_DOMAIN] = 1
    common.RemoveUnusedNodesPass()(model)
    return model


def _replace(graph: ir.Graph, activations: ir.Value, products: list[Product], seen: Channels) -> None:
    def constant(values: Any, dtype: type = np.float32) -> ir.Value:
        tensor = ir.tensor(np.asarray(values, dtype, order="C"), name=f"int8_{len(graph.initializers)}")
        value = ir.Value(name=tensor.name, shape=tensor.shape, type=ir.TensorType(tensor.dtype), const_value=tensor)
        graph.register_initializer(value)
        return value

    def apply(operator: str, *inputs: ir.Value, domain: str = "") -> ir.Value:
        node = ir.node(operator, inputs, domain=domain)
        graph.insert_before(products[0].node, node)
        return node.outputs[0]

    variance = np.maximum(seen.mean_square - seen.mean**2, _TINY)
    weight_power = np.square(np.hstack([weights for _, weights in products])).mean(1)
    smoothing = (variance / np.maximum(weight_power, _TINY)) ** 0.25
    smoothed = apply("Mul", apply("Sub", activations, constant(seen.mean)), constant(1 / smoothing))
    last, step, zero = constant([-1], np.int64), constant(1 / 127), constant(128, np.uint8)
    highest, lowest = (apply(operator, smoothed, last) for operator in ("ReduceMax", "ReduceMin"))
    peaks = apply("Max", highest, apply("Neg", lowest), constant(_TINY))
    rounded = apply("QuantizeLinear", apply("Mul", smoothed, apply("Reciprocal", peaks)), step, zero)

    for node, weights in products:
        scaled = weights * smoothing[:, None]
        steps = np.maximum(np.abs(scaled).max(0), _TINY) / WEIGHT_STEPS
        integers = constant(np.round(scaled / steps), np.int8)
        result = apply("MatMulIntegerToFloat", rounded, integers, step, constant(steps), zero, domain=_RUNTIME_DOMAIN)
        node.outputs[0].replace_all_uses_with(apply("Add", apply("Mul", result, peaks), constant(seen.mean @ weights)))
