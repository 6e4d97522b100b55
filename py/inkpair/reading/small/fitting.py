"""Fitting a crop to a small reader. Training and reading both do it here, so they cannot differ."""

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.filters import Mask, resize

_MARGIN = 1 / 16
"""Paper above and below the ink, in heights of the result. Either end has four times as much."""
_LEAST_CONTRAST = 32
"""Grey levels. Anything fainter is the paper's grain."""
_STRAY = 0.002
"""The share of the ink that may be cut off at each side, so that a speck does not set the size."""
_LEAST_STROKES = 4
"""A dash or a dot is fitted as if it were this many strokes high, or it would become a slab."""
_LONGEST = 64
"""Heights. Longer writing is squeezed, which bounds the network's time and memory."""


def fit_crop(grey: Pixels, height: int) -> Pixels:
    """Dark ink on light paper, made black on white, trimmed and scaled to `height` with margins.

    The ink keeps its proportions. The result is at least square, and white if there is no ink.
    """
    grey = stretch_contrast(grey)
    ink = grey < 128
    if not ink.any():
        return np.full((height, height), 255, np.uint8)
    grey = grey[_inked(ink, axis=1), _inked(ink, axis=0)]
    margin = round(_MARGIN * height)
    scale = (height - 2 * margin) / max(grey.shape[0], _LEAST_STROKES * stroke_width(ink))
    rows, columns = (max(1, round(scale * size)) for size in grey.shape)
    columns = min(columns, _LONGEST * height)
    fitted = np.full((height, max(height, columns + 8 * margin)), 255, np.uint8)
    top, left = (height - rows) // 2, (fitted.shape[1] - columns) // 2
    fitted[top : top + rows, left : left + columns] = resize(grey, rows, columns)
    return fitted


def stretch_contrast(grey: Pixels) -> Pixels:
    """The paper's usual shade becomes white, and the ink's black."""
    counts = np.bincount(grey.ravel(), minlength=256)
    split = _otsu(counts)
    ink, paper = _level(counts[:split], 0.25), split + _level(counts[split:], 0.5)
    if not counts[:split].any() or paper - ink < _LEAST_CONTRAST:
        return np.full_like(grey, 255)
    levels: Pixels = np.interp(np.arange(256), (ink, paper), (0, 255)).astype(np.uint8)
    return levels[grey]


def stroke_width(ink: Mask) -> float:
    """In pixels: a long stroke's area over half its outline."""
    padded = np.pad(ink, 1)
    outline = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return float(2 * np.count_nonzero(ink) / max(1, outline))


def _otsu(counts: np.ndarray) -> int:
    """The darkest level that is paper."""
    dark, mass = counts.cumsum(dtype=float), (counts * np.arange(256.0)).cumsum()
    between = (mass[-1] * dark - mass * dark[-1]) ** 2 / np.maximum(1, dark * (dark[-1] - dark))
    return int(between[:-1].argmax()) + 1


def _level(counts: np.ndarray, share: float) -> int:
    return int(np.searchsorted(counts.cumsum(), share * counts.sum()))


def _inked(ink: Mask, axis: int) -> slice:
    total = ink.sum(axis).cumsum()
    first, last = np.searchsorted(total, [_STRAY * total[-1], (1 - _STRAY) * total[-1]])
    return slice(first, last + 1)
