"""PP-OCR's two networks, rewired to take grey bytes and to give only what we use."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from inkpair.models.quicken import quicken
from inkpair.reading.alphabet import ALPHABET

_NEVER = -1e4
"""The bias of a class that the stock model lacks."""
_MIDDLE_COLUMN = (0, 1)
"""Which half to keep at each of two doublings."""


def adapt_detector(source: Path, target: Path) -> None:
    """Write a model from `grey` (height, width) to `text`, probabilities (height, width / 4)."""
    model = onnx.load(source)
    _take_grey(model.graph)
    _unwrap(model.graph, model.graph.output[0].name, "text_channels")
    _unwrap(model.graph, "text_channels", "text")
    _give(model.graph, "text", ["height", "columns"])
    model = quicken(model)
    _narrow_output(model.graph)
    onnx.save(model, target)


def _narrow_output(graph: onnx.GraphProto) -> None:
    """The last two layers each double the picture, but we look at every fourth column only."""
    weights = {tensor.name: tensor for tensor in graph.initializer}
    doublings = [node for node in graph.node if node.op_type == "ConvTranspose"]
    for node, kept in zip(doublings, _MIDDLE_COLUMN, strict=True):
        kernel = weights[node.input[1]]
        kernel.CopyFrom(
            numpy_helper.from_array(numpy_helper.to_array(kernel)[..., [kept]], kernel.name)
        )
        for setting in node.attribute:
            if setting.name in ("kernel_shape", "strides"):
                setting.ints[1] = 1


def adapt_reader(source: Path, characters: Sequence[str], target: Path) -> None:
    """Write a model from `grey` (48, width) to `log_probabilities` (width / 8, len(ALPHABET)).

    `characters` is the stock alphabet, without the blank before it and the space after it.
    """
    model = onnx.load(source)
    graph = model.graph
    stock = ["\0", *characters, " "]
    constants = [node.attribute[0].t for node in graph.node if node.op_type == "Constant"]
    last_layer = [t for t in (*graph.initializer, *constants) if t.dims[-1:] == [len(stock)]]
    if not last_layer:
        raise ValueError(f"no layer of the reader has its alphabet's {len(stock)} classes")
    for tensor in last_layer:
        _keep_our_classes(tensor, stock)
    while (softmax := graph.node.pop()).op_type != "Softmax":
        pass
    _unwrap(graph, softmax.input[0], "scores")
    graph.node.append(helper.make_node("LogSoftmax", ["scores"], ["log_probabilities"], axis=1))
    _take_grey(graph)
    _give(graph, "log_probabilities", ["frames", len(ALPHABET)])
    onnx.save(quicken(model), target)


def _keep_our_classes(tensor: TensorProto, stock: list[str]) -> None:
    classes = {character: index for index, character in enumerate(stock)}
    kept = numpy_helper.to_array(tensor)[..., [classes.get(ours, 0) for ours in ALPHABET]]
    if kept.ndim == 1:
        kept[[ours not in classes for ours in ALPHABET]] = _NEVER
    tensor.CopyFrom(numpy_helper.from_array(kept, tensor.name))


def _take_grey(graph: onnx.GraphProto) -> None:
    """Both networks want three channels from -1 to 1."""
    colour = graph.input.pop().name
    graph.input.append(
        helper.make_tensor_value_info("grey", TensorProto.UINT8, ["height", "width"])
    )
    graph.initializer.extend(
        [
            numpy_helper.from_array(np.full((1, 3, 1, 1), 2 / 255, np.float32), "grey_scale"),
            numpy_helper.from_array(np.array(1, np.float32), "grey_shift"),
        ]
    )
    graph.node.insert(0, helper.make_node("Sub", ["grey_scaled", "grey_shift"], [colour]))
    graph.node.insert(0, helper.make_node("Mul", ["grey_float", "grey_scale"], ["grey_scaled"]))
    graph.node.insert(0, helper.make_node("Cast", ["grey"], ["grey_float"], to=TensorProto.FLOAT))


def _unwrap(graph: onnx.GraphProto, source: str, name: str) -> None:
    """Drop a leading axis of one. Squeeze is spelt differently from opset 13, and Gather is not."""
    graph.initializer.append(numpy_helper.from_array(np.array(0, np.int64), f"{name}_index"))
    graph.node.append(helper.make_node("Gather", [source, f"{name}_index"], [name]))


def _give(graph: onnx.GraphProto, name: str, shape: Sequence[str | int]) -> None:
    del graph.output[:]
    del graph.value_info[:]
    graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
