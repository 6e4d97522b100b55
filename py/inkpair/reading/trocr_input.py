"""Lay ink out for the encoder."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkpair.engines import Pixels, Tensor
from inkpair.reading.trocr_ink import Ink

_PATCH = 16
_TRAINED_SIDE = 24
"""TrOCR learnt from lines stretched to a square of this many patches."""
_SHORT = 4.0
"""Ink less than this many times as wide as high is a word or a marker, not a line."""
_SHORT_ROWS, _LINE_ROWS = 12, 20
"""Rows of patches. Fewer save time and cost little; fewer columns make nonsense."""
_HEIGHT = 7.5
"""In standard deviations of the ink's rows. TrOCR misreads letters that fill their picture."""
_WIDEST_GAP = 0.6
"""In heights. Wider gaps are closed to this, which leaves more pixels for the letters."""


def copies_of(ink: Ink) -> int:
    """TrOCR knows only lines, and makes a sentence of a lone word. Three of it make a line."""
    return 3 if ink.aspect < _SHORT else 1


def rows_for(ink: Ink) -> int:
    return _SHORT_ROWS if ink.aspect < _SHORT else _LINE_ROWS


def picture_of(ink: Ink) -> Pixels:
    gap = round(_WIDEST_GAP * len(ink.pixels))
    columns = np.arange(len(ink.inked))
    since_ink = columns - np.maximum.accumulate(np.where(ink.inked, columns, 0))
    pixels = ink.pixels[:, since_ink < gap]
    spaced = np.pad(pixels, (_headroom(pixels), (0, gap)), constant_values=255)
    return np.tile(spaced, copies_of(ink))[:, :-gap]


def _headroom(pixels: Pixels) -> tuple[int, int]:
    rows, weights = np.arange(len(pixels)), (255 - pixels).sum(axis=1)
    middle = np.average(rows, weights=weights)
    reach = _HEIGHT / 2 * np.average((rows - middle) ** 2, weights=weights) ** 0.5
    return max(0, int(reach - middle)), max(0, int(middle + reach - len(pixels)))


def encoder_inputs(pictures: Sequence[Pixels], rows: int = _TRAINED_SIDE) -> dict[str, Tensor]:
    patches = np.stack([_patches(picture, rows, _TRAINED_SIDE) for picture in pictures])
    return {"patches": patches, "rows": _blend(rows)}


def _patches(strip: Pixels, rows: int, columns: int) -> Pixels:
    picture = _stretch(_stretch(strip.T, columns * _PATCH).T, rows * _PATCH)
    squares = np.rint(picture).astype(np.uint8).reshape(rows, _PATCH, columns, _PATCH)
    return squares.transpose(0, 2, 1, 3).reshape(rows * columns, -1)


def _stretch(picture: Tensor, height: int) -> NDArray[np.float32]:
    """Resample with a tent that widens when shrinking, as in TrOCR's training."""
    step = len(picture) / height
    reach = max(1.0, step)
    centres = (np.arange(height)[:, None] + 0.5) * step - 0.5
    sources = np.ceil(centres - reach).astype(int) + np.arange(int(2 * reach) + 1)
    weights = (reach - abs(sources - centres)).clip(0) * (sources >= 0) * (sources < len(picture))
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    taps = picture[sources.clip(0, len(picture) - 1)].astype(np.float32)
    stretched: NDArray[np.float32] = np.einsum("rt,rtc->rc", weights, taps)
    return stretched


def _blend(count: int) -> NDArray[np.float32]:
    """How much of each trained position goes into each of `count` evenly spread ones."""
    places = ((np.arange(count) + 0.5) * _TRAINED_SIDE / count - 0.5).clip(0, _TRAINED_SIDE - 1)
    return np.asarray(1 - abs(places[:, None] - np.arange(_TRAINED_SIDE)), np.float32).clip(0)
