"""A page as if it had been scanned in even light, with dark ink on white paper."""

from dataclasses import dataclass

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.filters import ACROSS, DOWN, blur, dilate, erode, shrink

_CELLS = 280
"""The light is measured on a grid about this long, which is fine enough for a shadow's edge."""
_WIDEST_INK = 4
"""In cells to either side. Anything dark and wider is shadow or desk."""
_DIMMEST_PAPER = 0.45
"""As a share of the page's usual brightness. Gain stops here, or a desk's grain would be ink."""
_GRAIN = 12
"""Grey levels below the paper that are noise or show-through, and become white."""
_FAINTEST_INK = 60
"""Grey levels below the paper. Contrast is stretched no further, so a blank page stays blank."""


@dataclass(frozen=True, slots=True)
class Sheet:
    colour: Pixels
    """The page as it was decoded."""
    grey: Pixels


def clean_page(pixels: Pixels) -> Sheet:
    grey = _luminance(pixels)
    return Sheet(pixels, _stretch_contrast(_darkness(grey)))


def _luminance(pixels: Pixels) -> Pixels:
    total = pixels[..., 1].astype(np.uint16)
    total += total
    total += pixels[..., 0]
    total += pixels[..., 2]
    return (total >> 2).astype(np.uint8)


def _darkness(grey: Pixels) -> Pixels:
    """How much of the light that falls on each pixel is lost there, from 0 to 255."""
    cell = max(1, min(round(max(grey.shape) / _CELLS), *grey.shape))
    paper = _paper(shrink(grey, cell))
    gain = 255 * 256 / np.maximum(paper, max(1, _DIMMEST_PAPER * np.percentile(paper, 75)))
    white = _spread(paper, cell, grey.shape)
    lost = (white - np.minimum(grey, white)) * _spread(gain.astype(np.uint16), cell, grey.shape)
    darkness: Pixels = (lost >> 8).astype(np.uint8)
    return darkness


def _paper(cells: Pixels) -> Pixels:
    brightest = dilate(dilate(cells, _WIDEST_INK, DOWN), _WIDEST_INK, ACROSS)
    closed = erode(erode(brightest, _WIDEST_INK, DOWN), _WIDEST_INK, ACROSS)
    return np.minimum(closed, blur(blur(closed, 1, DOWN), 1, ACROSS)).astype(np.uint8)


def _spread(cells: np.ndarray, cell: int, shape: tuple[int, ...]) -> np.ndarray:
    rows = cells.take(np.arange(shape[1]) // cell, ACROSS, mode="clip")
    return rows.take(np.arange(shape[0]) // cell, DOWN, mode="clip")


def _stretch_contrast(darkness: Pixels) -> Pixels:
    """Faint pencil becomes as dark as a pen, so that one threshold serves every page."""
    some = darkness[::3, ::3]
    marks = some[some > 3 * _GRAIN]
    ink = max(_FAINTEST_INK, float(np.percentile(marks, 90)) if marks.size else 0)
    levels = np.interp(np.arange(256), [_GRAIN, ink, 256], [255, 40, 0])
    return levels.astype(np.uint8).take(darkness)
