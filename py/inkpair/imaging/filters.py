"""Resampling and separable filters. Pyodide has no OpenCV, SciPy or Pillow."""

import math
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from inkpair.engines import Pixels

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
_Scalar = TypeVar("_Scalar", bound=np.generic)
DOWN, ACROSS = 0, 1
_BITWISE: dict[np.ufunc, np.ufunc] = {np.maximum: np.bitwise_or, np.minimum: np.bitwise_and}


def turn(image: Pixels, turns: int) -> Pixels:
    """By quarter turns clockwise."""
    return np.ascontiguousarray(np.rot90(image, -turns))


def shrink(image: Pixels, factor: int) -> Pixels:
    """The mean of each square of `factor` pixels, at most 16. A ragged edge is dropped."""
    if factor == 1:
        return image
    height, width = (size // factor * factor for size in image.shape[:2])
    rows = image[0:height:factor].astype(np.uint16)
    for row in range(1, factor):
        rows += image[row:height:factor]
    total = rows[:, 0:width:factor].copy()
    for column in range(1, factor):
        total += rows[:, column:width:factor]
    return (total // (factor * factor)).astype(np.uint8)


def resize(grey: Pixels, height: int, width: int) -> Pixels:
    factor = min(16, grey.shape[0] // height, grey.shape[1] // width)
    grey = shrink(grey, max(1, factor))
    ys, xs = (
        np.clip((np.arange(new) + 0.5) * old / new - 0.5, 0, old - 1)
        for new, old in zip((height, width), grey.shape, strict=True)
    )
    return grey if grey.shape == (height, width) else sample_grid(grey, xs, ys)


def sample_grid(grey: Pixels, xs: Floats, ys: Floats) -> Pixels:
    """Like `sample` at every x for every y, but far quicker. The edge repeats."""
    return np.ascontiguousarray(_pick_rows(_pick_rows(grey, ys).T, xs).T)


def _pick_rows(grey: Pixels, places: Floats) -> Pixels:
    before = np.floor(places).astype(np.intp)
    share = ((places - before) * 256).astype(np.uint16)[:, None]
    mixed: NDArray[np.uint16] = grey[before.clip(0, len(grey) - 1)] * (256 - share)
    mixed += grey[(before + 1).clip(0, len(grey) - 1)] * share
    return (mixed >> 8).astype(np.uint8)


def sample(grey: Pixels, xs: Floats, ys: Floats) -> Pixels:
    """Bilinear values at the given points. Beyond the edge is white."""
    height, width = grey.shape
    across, down = (xs * 16).astype(np.int32), (ys * 16).astype(np.int32)
    x, y = across >> 4, down >> 4
    right, below = (across & 15).astype(np.uint16), (down & 15).astype(np.uint16)
    flat, first, left = grey.ravel(), y * width + x, 16 - right
    upper = flat.take(first, mode="clip") * left + flat.take(first + 1, mode="clip") * right
    first += width
    lower = flat.take(first, mode="clip") * left + flat.take(first + 1, mode="clip") * right
    values: Pixels = ((upper * (16 - below) + lower * below) >> 8).astype(np.uint8)
    values[(x < 0) | (y < 0) | (x >= width - 1) | (y >= height - 1)] = 255
    return values


def blur(values: NDArray[Any], reach: float, axis: int) -> Floats:
    """The mean of the values up to `reach` pixels to either side, along one axis."""
    size = 2 * round(reach) + 1
    padded = _pad(values, size // 2 + 1, size // 2, axis)
    totals = padded.cumsum(axis, dtype=np.float32).swapaxes(axis, 0)
    means: Floats = (totals[size:] - totals[:-size]) * np.float32(1 / size)
    return means.swapaxes(axis, 0)


def dilate(values: NDArray[_Scalar], reach: float, axis: int) -> NDArray[_Scalar]:
    return _running(np.maximum, values, round(reach), axis)


def erode(values: NDArray[_Scalar], reach: float, axis: int) -> NDArray[_Scalar]:
    return _running(np.minimum, values, round(reach), axis)


def keep_long(values: NDArray[_Scalar], reach: float, axis: int) -> NDArray[_Scalar]:
    """Only what runs on for `reach` pixels to either side along an axis: a grey-level opening."""
    return dilate(erode(values, reach, axis), reach, axis)


def _running(pick: np.ufunc, values: NDArray[_Scalar], reach: int, axis: int) -> NDArray[_Scalar]:
    """Doubles the window at each step, so a wide one costs little more than a narrow one."""
    padded = _pad(values, reach, reach, axis)
    if values.dtype == bool:
        picked = _running_words(_BITWISE[pick], padded, reach, axis)
        return picked[tuple(map(slice, values.shape))].copy()
    picked = padded.swapaxes(axis, 0)
    for step in _steps(reach):
        picked = pick(picked[:-step], picked[step:])
    return picked.swapaxes(axis, 0)


def _running_words(
    pick: np.ufunc, padded: NDArray[_Scalar], reach: int, axis: int
) -> NDArray[_Scalar]:
    """Eight pixels of a mask at a time, since Pyodide's numpy has no SIMD."""
    stride, size = math.prod(padded.shape[axis + 1 :]), -(-padded.size // 8) * 8
    flat = np.zeros(size + reach * stride, padded.dtype)
    flat[: padded.size] = padded.ravel()
    words = flat[:size].view(np.uint64)
    for step in _steps(reach):
        pick(words, flat[step * stride :][:size].copy().view(np.uint64), out=words)
    return flat[: padded.size].reshape(padded.shape)


def _steps(reach: int) -> Iterator[int]:
    covered = 1
    while step := min(covered, 2 * reach + 1 - covered):
        yield step
        covered += step


def _pad(values: NDArray[_Scalar], before: int, after: int, axis: int) -> NDArray[_Scalar]:
    first, last = values.take([0] * before, axis), values.take([-1] * after, axis)
    return np.concatenate([first, values, last], axis)
