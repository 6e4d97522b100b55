"""TrOCR's two transformers: a ViT over a line's picture, and a decoder over a tree of tokens."""

from dataclasses import dataclass

import numpy as np
from onnx import TensorProto

from inkpair.engines import Tensor
from inkpair.models.trocr.graph import Graph, Value
from inkpair.models.trocr.layers import Layers

LIKELIEST = 6
"""How many next tokens the decoder names after each token that it is given."""
POSITIONS = 96
"""Of the decoder's 512 positions, those kept. A line of 100 letters is some 25 tokens."""

_FIRST_POSITION = 2
"""RoBERTa's table of positions starts with two rows for padding."""
_VIT_EPSILON, _DECODER_EPSILON = 1e-12, 1e-5
_DECODER = "decoder.model.decoder"
_FLOAT, _INT32 = TensorProto.FLOAT, TensorProto.INT32


@dataclass(frozen=True, slots=True)
class Stack:
    layers: int
    heads: int
    width: int

    @property
    def head_width(self) -> int:
        return self.width // self.heads


def write_encoder(layers: Layers, encoder: Stack, decoder: Stack) -> None:
    """From `patches` (lines, patches, 256) to all that the decoder needs of the ink."""
    x = _embed_patches(layers, encoder)
    for index in range(encoder.layers):
        x = _encoder_layer(layers, x, f"encoder.encoder.layer.{index}", encoder)
    x = layers.norm(x, "encoder.layernorm", _VIT_EPSILON)
    for index in range(decoder.layers):
        _remember_ink(layers, x, index, decoder)


def write_decoder(layers: Layers, decoder: Stack) -> None:
    """From `tokens` (lines, tokens) to the likeliest tokens after each, and to those `asked` for.

    The cache only grows. `mask` (lines, 1, tokens, cached + tokens) says which of its entries
    each token follows, so that one call can serve many rival readings of each line.
    """
    g = layers.graph
    mask = g.input("mask", _FLOAT, ["lines", 1, "tokens", "all"])
    x = _embed_tokens(layers)
    for index in range(decoder.layers):
        x = _decoder_layer(layers, x, mask, index, decoder)
    chances = g.op("Softmax", layers.project(x, f"{_DECODER}.embed_tokens.weight", 8))
    best, tokens = g.ops("TopK", 2, chances, g.integers(LIKELIEST))
    g.output("likeliest", g.op("Cast", tokens, to=_INT32), _INT32)
    g.output("likeliest_chances", best)
    asked = g.input("asked", _INT32, ["lines", "tokens", "asked"])
    g.output("asked_chances", g.op("GatherElements", chances, asked, axis=2))


def _embed_patches(layers: Layers, stack: Stack) -> Value:
    """The three colours are alike, and are scaled to -1..1. Both facts fold into the weights."""
    g, read = layers.graph, layers.checkpoint.read
    name = "encoder.embeddings.patch_embeddings.projection"
    kernel = read(f"{name}.weight").sum(axis=1).reshape(stack.width, -1).T
    patches = g.input("patches", TensorProto.UINT8, ["lines", "patches", len(kernel)])
    x = g.op("MatMul", g.op("Cast", patches, to=_FLOAT), g.weight(name, kernel / 127.5))
    places = read("encoder.embeddings.position_embeddings")[0]
    shift = read(f"{name}.bias") - kernel.sum(axis=0)
    x = g.op("Add", x, _place_patches(g, places[1:] + shift))
    opening = g.weight("opening", read("encoder.embeddings.cls_token") + places[0])
    lines = g.op("Concat", g.op("Shape", patches, end=1), g.integers(1, 1), axis=0)
    return g.op("Concat", g.op("Expand", opening, lines), x, axis=1)


def _place_patches(g: Graph, places: Tensor) -> Value:
    """`rows` blends the trained square of positions into a grid of any height."""
    side = round(len(places) ** 0.5)
    rows = g.input("rows", _FLOAT, ["rows", side])
    grid = g.op("MatMul", rows, g.weight("places", places.reshape(side, -1)))
    return g.reshape(grid, -1, places.shape[1])


def _encoder_layer(layers: Layers, x: Value, name: str, stack: Stack) -> Value:
    g = layers.graph
    y = layers.norm(x, f"{name}.layernorm_before", _VIT_EPSILON)
    queries, keys, values = (
        layers.project(y, f"{name}.attention.attention.{part}.weight", 8)
        for part in ("query", "key", "value")
    )
    if layers.fuses_attention:
        y = g.op("com.microsoft.MultiHeadAttention", queries, keys, values, num_heads=stack.heads)
    else:
        y = _attention(g, stack, queries, *_by_head(g, stack, keys, values))
    x = g.op("Add", x, layers.linear(y, f"{name}.attention.output.dense", 8))
    y = layers.norm(x, f"{name}.layernorm_after", _VIT_EPSILON)
    y = g.op("Gelu", layers.linear(y, f"{name}.intermediate.dense", 8))
    return g.op("Add", x, layers.linear(y, f"{name}.output.dense", 8))


def _remember_ink(layers: Layers, x: Value, index: int, stack: Stack) -> None:
    """The cache opens with one entry that is always masked: WebGPU has no empty buffers."""
    g = layers.graph
    keys, values = _keys_and_values(layers, x, f"{_DECODER}.layers.{index}.encoder_attn", stack)
    for name, ink, axis in ((f"keys_{index}", keys, 3), (f"values_{index}", values, 2)):
        g.output(f"ink_{name}", ink)
        g.output(name, g.op("Slice", ink, g.integers(0), g.integers(1), g.integers(axis)))


def _embed_tokens(layers: Layers) -> Value:
    g = layers.graph
    tokens = g.input("tokens", _INT32, ["lines", "tokens"])
    positions = g.input("positions", _INT32, ["lines", "tokens"])
    places = layers.checkpoint.read(f"{_DECODER}.embed_positions.weight")[_FIRST_POSITION:]
    x = g.op("Gather", g.weight("places", places[:POSITIONS]), positions)
    x = g.op("Add", x, layers.embed(tokens, f"{_DECODER}.embed_tokens.weight"))
    return layers.norm(x, f"{_DECODER}.layernorm_embedding", _DECODER_EPSILON)


def _decoder_layer(layers: Layers, x: Value, mask: Value, index: int, stack: Stack) -> Value:
    g, name = layers.graph, f"{_DECODER}.layers.{index}"

    def add(x: Value, y: Value, part: str) -> Value:
        return layers.norm(g.op("Add", x, y), f"{name}.{part}_layer_norm", _DECODER_EPSILON)

    keys, values = _keys_and_values(layers, x, f"{name}.self_attn", stack)
    past_keys, past_values = _cached(g, "", index, stack)
    keys = g.op("Concat", past_keys, keys, axis=3)
    values = g.op("Concat", past_values, values, axis=2)
    g.output(f"next_keys_{index}", keys)
    g.output(f"next_values_{index}", values)
    x = add(x, _attend(layers, x, f"{name}.self_attn", stack, keys, values, mask), "self_attn")
    ink = _cached(g, "ink_", index, stack)
    x = add(x, _attend(layers, x, f"{name}.encoder_attn", stack, *ink), "encoder_attn")
    y = g.op("Gelu", layers.linear(x, f"{name}.fc1", 4))
    return add(x, layers.linear(y, f"{name}.fc2", 4), "final")


def _cached(g: Graph, prefix: str, index: int, stack: Stack) -> tuple[Value, Value]:
    length = f"{prefix}length"
    return (
        g.input(f"{prefix}keys_{index}", _FLOAT, ["lines", stack.heads, stack.head_width, length]),
        g.input(
            f"{prefix}values_{index}", _FLOAT, ["lines", stack.heads, length, stack.head_width]
        ),
    )


def _keys_and_values(layers: Layers, x: Value, name: str, stack: Stack) -> tuple[Value, Value]:
    """Keys need no bias, since softmax cancels it."""
    keys = layers.project(x, f"{name}.k_proj.weight", 4)
    return _by_head(layers.graph, stack, keys, layers.linear(x, f"{name}.v_proj", 4))


def _attend(
    layers: Layers, x: Value, name: str, stack: Stack, keys: Value, values: Value, mask: Value = ""
) -> Value:
    y = _attention(layers.graph, stack, layers.linear(x, f"{name}.q_proj", 4), keys, values, mask)
    return layers.linear(y, f"{name}.out_proj", 4)


def _attention(
    g: Graph, stack: Stack, queries: Value, keys: Value, values: Value, mask: Value = ""
) -> Value:
    scale = g.constant(np.array(stack.head_width**-0.5, np.float32))
    scores = g.op("MatMul", g.op("Mul", _split_heads(g, queries, stack, [0, 2, 1, 3]), scale), keys)
    weights = g.op("Softmax", g.op("Add", scores, mask) if mask else scores)
    y = g.op("Transpose", g.op("MatMul", weights, values), perm=[0, 2, 1, 3])
    return g.reshape(y, 0, 0, stack.width)


def _by_head(g: Graph, stack: Stack, keys: Value, values: Value) -> tuple[Value, Value]:
    """Keys come transposed, ready for their product."""
    return _split_heads(g, keys, stack, [0, 2, 3, 1]), _split_heads(g, values, stack, [0, 2, 1, 3])


def _split_heads(g: Graph, x: Value, stack: Stack, order: list[int]) -> Value:
    return g.op("Transpose", g.reshape(x, 0, 0, stack.heads, stack.head_width), perm=order)
