"""Rewriting a convolutional network to do the same work in less time, on any processor.

Nearly all of PP-OCR's arithmetic is in 1x1 convolutions. With channels last they are matrix
products, which ONNX Runtime does twice as fast in 8 bits, in WebAssembly too.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import NodeProto, helper, numpy_helper

from inkpair.engines import Tensor
from inkpair.models.quantise import BLOCK, quantise

_CONTRIB = "com.microsoft"
_FEWEST_WEIGHTS = 4096
"""A smaller product does not repay the rounding of its input."""
_POOLS = ("GlobalAveragePool", "ReduceMean")


def quicken(model: onnx.ModelProto) -> onnx.ModelProto:
    model = _fused(model)
    graph = model.graph
    rewriter = _Rewriter(graph)
    nodes = [new for node in graph.node for new in rewriter.rewrite(node)]
    nodes = _needed(nodes, {output.name for output in graph.output})
    used = {name for node in nodes for name in node.input}
    weights = [tensor for tensor in (*graph.initializer, *rewriter.added) if tensor.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, weights))
    return model


def _fused(model: onnx.ModelProto) -> onnx.ModelProto:
    """With constants folded and each activation as one node, however its exporter spelt them."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    with tempfile.TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(Path(folder) / "fused.onnx")
        onnxruntime.InferenceSession(model.SerializeToString(), options)
        return onnx.load(options.optimized_model_filepath)


class _Rewriter:
    """Every value is given in both layouts, and the transposes that nothing needs are dropped."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.added: list[onnx.TensorProto] = []
        self._weights = {t.name: numpy_helper.to_array(t) for t in graph.initializer}
        self._channels_last: set[str] = set()
        self._pooled: set[str] = set()

    def rewrite(self, node: NodeProto) -> Iterator[NodeProto]:
        if node.op_type in _POOLS or self._pooled.issuperset(self._variables(node)):
            self._pooled.update(node.output)
            yield node
        elif self._is_wide_pointwise(node):
            yield from self._product(node)
        elif node.op_type == "Gelu":
            yield from self._last("FastGelu", node)
        else:
            yield node

    def _variables(self, node: NodeProto) -> list[str]:
        return [name for name in node.input if name not in self._weights]

    def _is_wide_pointwise(self, node: NodeProto) -> bool:
        if node.op_type != "Conv":
            return False
        weights = self._weights[node.input[1]]
        settings = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        plain = settings.get("group", 1) == 1 and set(settings.get("strides", [1])) == {1}
        return plain and weights.shape[2:] == (1, 1) and weights.size >= _FEWEST_WEIGHTS

    def _product(self, node: NodeProto) -> Iterator[NodeProto]:
        name, *bias = node.input[1:]
        weights = self._weights[name][:, :, 0, 0]
        outputs, inputs = weights.shape
        rounded = quantise(np.pad(weights, ((0, 0), (0, -inputs % BLOCK))), 8)
        levels = rounded.packed.view(np.int8).reshape(outputs, -1)[:, :inputs].T
        scales = self._add(f"{name}.scales", rounded.scales)
        extra = [self._add(f"{name}.levels", levels), scales, "", *bias]
        yield from self._last("DynamicQuantizeMatMul", node, extra)

    def _last(self, op: str, node: NodeProto, extra: Sequence[str] = ()) -> Iterator[NodeProto]:
        """`op` in place of `node`, with channels last."""
        source, target = node.input[0], node.output[0]
        if source not in self._channels_last:
            yield helper.make_node("Transpose", [source], [f"{source}.last"], perm=[0, 2, 3, 1])
        yield helper.make_node(op, [f"{source}.last", *extra], [f"{target}.last"], domain=_CONTRIB)
        yield helper.make_node("Transpose", [f"{target}.last"], [target], perm=[0, 3, 1, 2])
        self._channels_last |= {source, target}

    def _add(self, name: str, values: Tensor) -> str:
        self.added.append(numpy_helper.from_array(values, name))
        return name


def _needed(nodes: Sequence[NodeProto], wanted: set[str]) -> list[NodeProto]:
    kept = []
    for node in reversed(nodes):
        if not wanted.isdisjoint(node.output):
            wanted.update(node.input)
            kept.append(node)
    return kept[::-1]
