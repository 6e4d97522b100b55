"""A checkpoint's layers as graph nodes: in full precision, for a CPU, or for a GPU."""

from collections.abc import Callable
from functools import cache

import numpy as np
from onnx import TensorProto

from inkpair.engines import Tensor
from inkpair.models.quantise import BLOCK, Bits, Quantised, quantise
from inkpair.models.trocr.graph import LARGEST_FILE, Graph, Value


class Checkpoint:
    """Named tensors, read on demand and quantised at most once."""

    def __init__(self, read: Callable[[str], Tensor]) -> None:
        self.read = read
        self.quantised = cache(self._quantise)

    def _quantise(self, name: str, bits: Bits) -> Quantised:
        return quantise(self.read(name), bits)


class Layers:
    """The original's arithmetic, which the two quantised kinds are measured against."""

    fuses_attention = True

    def __init__(self, graph: Graph, checkpoint: Checkpoint) -> None:
        self.graph, self.checkpoint = graph, checkpoint

    def stored(self, name: str) -> Value:
        return self.graph.weight(name, self.checkpoint.read(name))

    def norm(self, x: Value, name: str, epsilon: float) -> Value:
        gain, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        return self.graph.op("LayerNormalization", x, gain, bias, epsilon=epsilon)

    def linear(self, x: Value, name: str, bits: Bits) -> Value:
        y = self.project(x, f"{name}.weight", bits)
        return self.graph.op("Add", y, self.stored(f"{name}.bias"))

    def project(self, x: Value, name: str, bits: Bits) -> Value:
        """`x` times the transpose of the matrix called `name`."""
        matrix = self.graph.weight(f"{name}.T", self.checkpoint.read(name).T)
        return self.graph.op("MatMul", x, matrix)

    def embed(self, tokens: Value, name: str) -> Value:
        return self.graph.op("Gather", self.stored(name), tokens)


class _QuantisedLayers(Layers):
    """Nodes that take only weights cost nothing to run: ONNX Runtime folds them as it loads."""

    def embed(self, tokens: Value, name: str) -> Value:
        g, table = self.graph, self.checkpoint.quantised(name, 8)
        levels = self._levels(name, table, TensorProto.INT8, table.shape[1])
        rows = g.op("Cast", g.op("Gather", levels, tokens), to=TensorProto.FLOAT)
        scales = g.weight(f"{name}.scales", table.scales[:, None])
        return g.op("Mul", rows, g.op("Gather", scales, tokens))

    def _levels(self, name: str, matrix: Quantised, kind: int, *row_shape: int) -> Value:
        """A tensor cannot span files, so the largest is stored in parts."""
        parts = np.array_split(matrix.packed, 1 + matrix.packed.nbytes // LARGEST_FILE)
        values = [
            self.graph.weight_as(f"{name}.{index}", part, kind, (len(part), *row_shape))
            for index, part in enumerate(parts)
        ]
        return self.graph.op("Concat", *values, axis=0) if len(values) > 1 else values[0]


class CpuLayers(_QuantisedLayers):
    """Whole int8 matrices. In WebAssembly, MatMulNBits unpacks its weights on every call."""

    def project(self, x: Value, name: str, bits: Bits) -> Value:
        g, matrix = self.graph, self.checkpoint.quantised(name, bits)
        weights = g.op("Transpose", self._int8(name, matrix))
        scales = g.weight(f"{name}.scales", matrix.scales)
        # The kernel rounds all its input on one scale, and a few of the encoder's tokens are
        # fifty times the rest. Unless each is brought to one size, errors treble.
        sizes = g.op("ReduceMax", g.op("Abs", x), g.integers(-1))
        y = g.op("com.microsoft.DynamicQuantizeMatMul", g.op("Div", x, sizes), weights, scales)
        return g.op("Mul", y, sizes)

    def _int8(self, name: str, matrix: Quantised) -> Value:
        g, (rows, columns) = self.graph, matrix.shape
        if matrix.bits == 8:
            return self._levels(name, matrix, TensorProto.INT8, columns)
        nibbles = self._levels(name, matrix, TensorProto.INT4, columns // BLOCK, BLOCK)
        multipliers = g.weight(f"{name}.multipliers", matrix.multipliers)
        blocks = g.op("Mul", g.op("Cast", nibbles, to=TensorProto.INT8), multipliers)
        return g.reshape(blocks, rows, columns)


class GpuLayers(_QuantisedLayers):
    """MatMulNBits on float32, since WebGPU has no integer product and may lack shader-f16."""

    fuses_attention = False
    """WebGPU's MultiHeadAttention is wrong for a batch of lines (onnxruntime-web 1.31)."""

    def project(self, x: Value, name: str, bits: Bits) -> Value:
        g, matrix = self.graph, self.checkpoint.quantised(name, bits)
        rows, columns = matrix.shape
        signed = self._levels(name, matrix, TensorProto.UINT8, *matrix.packed.shape[1:])
        sign_bits = g.constant(np.array(0x88 if bits == 4 else 0x80, np.uint8))
        return g.op(
            "com.microsoft.MatMulNBits",
            x,
            g.op("BitwiseXor", signed, sign_bits),
            self._block_scales(name, matrix),
            K=columns,
            N=rows,
            bits=bits,
            block_size=BLOCK,
        )

    def _block_scales(self, name: str, matrix: Quantised) -> Value:
        g = self.graph
        scales = g.weight(f"{name}.scales", matrix.scales[:, None])
        if matrix.bits == 8:
            return g.op("Expand", scales, g.integers(*matrix.packed.shape[:2]))
        multipliers = g.weight(f"{name}.multipliers", matrix.multipliers[..., 0])
        return g.op("Mul", g.op("Cast", multipliers, to=TensorProto.FLOAT), scales)
