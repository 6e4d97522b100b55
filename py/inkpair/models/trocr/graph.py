"""Just enough to write an ONNX graph as Python calls, with its weights in files beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from inkpair.engines import Tensor

Value = str
"""The name of a tensor in a graph."""

LARGEST_FILE = 48_000_000
"""Bytes. GitHub warns about files over 50 MB."""
_ALIGNMENT = 64
_OPSETS = {"": 21, "com.microsoft": 1}
_IR_VERSION = 10


class WeightFiles:
    """NAME.0.data, NAME.1.data and so on. Several graphs may point into the same files."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._places: dict[str, dict[str, str | int]] = {}
        self._number = self._size = 0

    def place(self, key: str, data: Tensor) -> dict[str, str | int]:
        """Where the bytes called `key` lie. They are written the first time that they are met."""
        if key not in self._places:
            self._places[key] = self._append(data.tobytes())
        return self._places[key]

    def _append(self, data: bytes) -> dict[str, str | int]:
        if self._size and self._size + len(data) > LARGEST_FILE:
            self._number, self._size = self._number + 1, 0
        location, offset = f"{self._name}.{self._number}.data", self._size
        with (self._folder / location).open("ab" if offset else "wb") as file:
            self._size += file.write(data + bytes(-len(data) % _ALIGNMENT))
        return {"location": location, "offset": offset, "length": len(data)}


class Graph:
    def __init__(self, files: WeightFiles) -> None:
        self._files = files
        self._graph = onnx.GraphProto(name="trocr")
        self._constants: set[Value] = set()

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> Value:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: Value, kind: int = TensorProto.FLOAT) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, kind, None))

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> Value:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, count: int, *inputs: Value, **attributes: Any) -> list[Value]:
        """An operator with `count` outputs. Its kind may name a domain: "com.microsoft.Gelu"."""
        domain, _, kind = kind.rpartition(".")
        outputs = [f"{kind}_{len(self._graph.node)}_{index}" for index in range(count)]
        self._graph.node.append(
            helper.make_node(kind, inputs, outputs, domain=domain, **attributes)
        )
        return outputs

    def constant(self, array: Tensor) -> Value:
        """Equal constants are one, so that the runtime can merge the nodes that use them."""
        name = f"{array.dtype}_{array.tolist()}"
        if name not in self._constants:
            self._constants.add(name)
            self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def integers(self, *values: int) -> Value:
        return self.constant(np.array(values, np.int64))

    def reshape(self, value: Value, *shape: int) -> Value:
        """As in ONNX, a 0 keeps the size of its axis."""
        return self.op("Reshape", value, self.integers(*shape))

    def weight(self, key: str, data: Tensor) -> Value:
        return self.weight_as(key, data, helper.np_dtype_to_tensor_dtype(data.dtype), data.shape)

    def weight_as(self, key: str, data: Tensor, kind: int, shape: Sequence[int]) -> Value:
        """The bytes of `data`, seen as a tensor of another type and shape."""
        name = "_".join(map(str, [key, kind, *shape]))
        if name not in self._constants:
            self._constants.add(name)
            tensor = self._graph.initializer.add(
                name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL
            )
            for field, value in self._files.place(key, data).items():
                tensor.external_data.add(key=field, value=str(value))
        return name

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION)
        path.write_bytes(model.SerializeToString())
