"""Weights in 4 or 8 bits, in one form that suits both a CPU's kernels and a GPU's.

A weight is `level * multiplier * scale`, with a scale for each row and a small whole multiplier
for each block of a row. A CPU multiplies out the first two, and gets the int8 matrix that its
fastest kernel takes. A GPU multiplies out the last two, and gets the blocks of MatMulNBits.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Bits = Literal[4, 8]

BLOCK = 32
"""Weights in a block. WebGPU's kernel for many tokens at once takes no other size."""
_LARGEST_PAIR = 128
"""An x86 processor without VNNI multiplies weights by bytes two at a time, and saturates at 16
bits. So no two neighbours' `level * multiplier` may add up to more than this."""
_NIBBLE = 8
"""Levels of 4 bits run from minus this to one less than it."""


@dataclass(frozen=True, slots=True)
class Quantised:
    bits: Bits
    packed: NDArray[np.uint8]
    """Levels in two's complement, low nibble first. Shape (rows, blocks, BLOCK * bits / 8)."""
    multipliers: NDArray[np.int8]
    """Shape (rows, blocks, 1). All ones with 8 bits."""
    scales: NDArray[np.float32]
    """Shape (rows,)."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.packed), self.packed.shape[1] * BLOCK


def quantise(matrix: NDArray[np.float32], bits: Bits) -> Quantised:
    return _in_bytes(matrix) if bits == 8 else _in_nibbles(matrix)


def _in_bytes(matrix: NDArray[np.float32]) -> Quantised:
    pairs = matrix[:, ::2] + matrix[:, 1::2]
    # Rounding can add one to a pair.
    scales = (np.maximum(_peaks(matrix), _peaks(pairs)) / (_LARGEST_PAIR - 1)).astype(np.float32)
    levels = np.rint(matrix / scales[:, None]).astype(np.int8).reshape(len(matrix), -1, BLOCK)
    return Quantised(8, levels.view(np.uint8), np.ones((*levels.shape[:2], 1), np.int8), scales)


def _in_nibbles(matrix: NDArray[np.float32]) -> Quantised:
    scales = (_peaks(matrix) / (_LARGEST_PAIR // 2)).astype(np.float32)
    blocks = (matrix / scales[:, None]).reshape(len(matrix), -1, BLOCK)
    multipliers = _best_multipliers(blocks)
    nibbles = _levels(blocks, multipliers).astype(np.int8).view(np.uint8) & 0xF
    packed = (nibbles[..., ::2] | nibbles[..., 1::2] << 4).astype(np.uint8)
    return Quantised(4, packed, multipliers.astype(np.int8), scales)


def _peaks(matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.abs(matrix).max(axis=1, initial=np.finfo(np.float32).eps))


def _best_multipliers(blocks: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each block's extreme goes to the lowest level, or is clipped there if that errs less."""
    extremes = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2, keepdims=True), axis=2)
    signs = np.where(extremes > 0, np.float32(-1), np.float32(1))
    fine = np.clip(np.floor(np.abs(extremes) / _NIBBLE), 1, _LARGEST_PAIR // 2 // _NIBBLE - 1)
    clipping, fitting = signs * fine, signs * (fine + 1)
    better = _error(blocks, clipping) < _error(blocks, fitting)
    return np.asarray(np.where(better, clipping, fitting), np.float32)


def _levels(blocks: NDArray[np.float32], multipliers: NDArray[np.float32]) -> NDArray[np.float32]:
    levels: NDArray[np.float32] = np.rint(blocks / multipliers).clip(-_NIBBLE, _NIBBLE - 1)
    return levels


def _error(blocks: NDArray[np.float32], multipliers: NDArray[np.float32]) -> NDArray[np.float32]:
    misses = _levels(blocks, multipliers) * multipliers - blocks
    error: NDArray[np.float32] = np.einsum("rbw,rbw->rb", misses, misses)[..., None]
    return error
