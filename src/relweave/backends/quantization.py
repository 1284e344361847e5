"""Int8 matrix products in an ONNX graph.

A transformer's activations have a few channels that are far larger than the rest, so one scale for all wastes most of
the 256 steps. Here each channel is first centred and rescaled, with the inverse moved into the weights (after
SmoothQuant, Xiao et al., 2023). A feed-forward output layer also meets a few huge tokens, so there each token gets a
scale of its own. The other layers have a fixed scale, which saves passes over memory. No result depends on its batch.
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
    """A linear layer: the node that multiplies by `weights`, `[inputs, outputs]`, and the result with `bias` added."""

    node: ir.Node
    weights: np.ndarray
    bias: np.ndarray | float
    result: ir.Value

    @property
    def narrows(self) -> bool:
        """Whether it has fewer outputs than inputs, as a feed-forward output layer has."""
        return self.weights.shape[0] > self.weights.shape[1]


class Channels(NamedTuple):
    """What each channel of some activations held."""

    mean: np.ndarray
    mean_square: np.ndarray
    lowest: np.ndarray
    highest: np.ndarray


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
                products.setdefault(activations, []).append(Product(node, matrix, *_with_bias(node.outputs[0])))
    return products


def _with_bias(product: ir.Value) -> tuple[np.ndarray | float, ir.Value]:
    users = product.consumers()
    added = users[0].inputs[-1].const_value if [user.op_type for user in users] == ["Add"] else None
    return (0.0, product) if added is None else (added.numpy(), users[0].outputs[0])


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
            seen[name].append(Channels(real.mean(0), np.square(real).mean(0), real.min(0), real.max(0)))
    return {name: _combined(Channels(*np.stack(parts, 1))) for name, parts in seen.items()}


def _combined(batches: Channels) -> Channels:
    return Channels(batches.mean.mean(0), batches.mean_square.mean(0), batches.lowest.min(0), batches.highest.max(0))


def quantize(model: ir.Model, channels: Mapping[str, Channels], spare_narrowing: bool = False) -> ir.Model:
    """Return a copy with int8 products. With `spare_narrowing`, the feed-forward output layers stay in float32."""
    model = model.clone()
    for activations, products in products_of(model).items():
        if not (spare_narrowing and products[0].narrows):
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

    def apply(operator: str, *inputs: ir.Value | None, domain: str = "") -> ir.Value:
        node = ir.node(operator, inputs, domain=domain)
        graph.insert_before(products[0].node, node)
        return node.outputs[0]

    variance = np.maximum(seen.mean_square - seen.mean**2, _TINY)
    weight_power = np.square(np.hstack([product.weights for product in products])).mean(1)
    smoothing = (variance / np.maximum(weight_power, _TINY)) ** 0.25
    smoothed = apply("Mul", apply("Sub", activations, constant(seen.mean)), constant(1 / smoothing))
    per_token, zero = products[0].narrows, constant(128, np.uint8)
    if per_token:
        last, step = constant([-1], np.int64), constant(1 / 127)
        highest, lowest = (apply(operator, smoothed, last) for operator in ("ReduceMax", "ReduceMin"))
        peaks = apply("Max", highest, apply("Neg", lowest), constant(_TINY))
        smoothed = apply("Mul", smoothed, apply("Reciprocal", peaks))
    else:
        reach = np.maximum(seen.highest - seen.mean, seen.mean - seen.lowest) / smoothing
        step = constant(max(reach.max(), _TINY) / 127)
    rounded = apply("QuantizeLinear", smoothed, step, zero)

    for _, weights, bias, result in products:
        scaled = weights * smoothing[:, None]
        steps = np.maximum(np.abs(scaled).max(0), _TINY) / WEIGHT_STEPS
        integers, offset = constant(np.round(scaled / steps), np.int8), constant(seen.mean @ weights + bias)
        inputs = (rounded, integers, step, constant(steps), zero)
        if per_token:
            product = apply("MatMulIntegerToFloat", *inputs, domain=_RUNTIME_DOMAIN)
            result.replace_all_uses_with(apply("Add", apply("Mul", product, peaks), offset))
        else:
            result.replace_all_uses_with(apply("MatMulIntegerToFloat", *inputs, None, offset, domain=_RUNTIME_DOMAIN))
