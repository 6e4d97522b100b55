"""A page as if it had been scanned in even light, with dark ink on white paper."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels, Tensor
from inkpair.imaging.desk import find_desk
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur, dilate, erode, shrink

_CELLS = 280
"""The light is measured on a grid about this long, which is fine enough for a shadow's edge."""
_WIDEST_INK = 4
"""In cells to either side. Anything dark and wider is shadow or desk."""
_DIMMEST_PAPER = 0.45
"""As a share of the page's usual brightness. Gain stops here, or a desk's grain would be ink."""
_GRAIN = 12
"""Grey levels below the paper that are noise or show-through, and become white."""
_DESK_GRAIN = 0.25
"""On the desk, marks that take away less of the light than this are its grain. A pen takes more."""
_WORTH_CROPPING = 0.8
_FAINTEST_INK = 60
"""Grey levels below the paper. Contrast is stretched no further, so a blank page stays blank."""


@dataclass(frozen=True, slots=True)
class Sheet:
    colour: Pixels
    """The page as it was decoded."""
    grey: Pixels
    paper: Box
    """The part of it that is worth looking at."""


def clean_page(pixels: Pixels) -> Sheet:
    grey = _luminance(pixels)
    cell = max(1, min(round(max(grey.shape) / _CELLS), *grey.shape))
    if _is_light_on_dark(shrink(grey, cell), grey):
        pixels, grey = ~pixels, ~grey
    paper = _paper(shrink(grey, cell))
    desk = find_desk(pixels, paper, cell)
    rim = _around(dilate, desk, 1)  # or the paper's edge would be a line of ink
    white = np.where(rim, _around(erode, paper, 1) * (1 - _DESK_GRAIN), paper).astype(np.uint8)
    clean = _stretch_contrast(_darkness(grey, white, cell))
    return Sheet(pixels, clean, _without_desk(clean, desk, cell))


def _is_light_on_dark(cells: Pixels, grey: Pixels) -> bool:
    """A screenshot in dark mode has bright strokes, but nothing bright that is as wide as paper."""
    usual = np.median(cells)
    return bool(
        usual < 80 and _around(erode, cells, _WIDEST_INK).max() < usual + 50 < int(grey.max()) - 60
    )


def _without_desk(grey: Pixels, desk: Mask, cell: int) -> Box:
    """The box around the paper. If there is ink outside it, that was a shadow and no desk."""
    whole = Box(0, 0, grey.shape[1], grey.shape[0])
    rows, columns = (np.flatnonzero((~desk).mean(axis) > 0.05) * cell for axis in (ACROSS, DOWN))
    if not (rows.size and columns.size):
        return whole
    top, bottom, left, right = rows[0], rows[-1] + cell, columns[0], columns[-1] + cell
    paper = Box(int(left), int(top), int(right), int(bottom))
    if paper.overlap(whole) > _WORTH_CROPPING * grey.size:
        return whole
    inside = np.count_nonzero(grey[top:bottom, left:right] < 128)
    return paper if np.count_nonzero(grey < 128) < 1.05 * inside else whole


def _luminance(pixels: Pixels) -> Pixels:
    total = pixels[..., 1].astype(np.uint16)
    total += total
    total += pixels[..., 0]
    total += pixels[..., 2]
    return (total >> 2).astype(np.uint8)


def _darkness(grey: Pixels, paper: Pixels, cell: int) -> Pixels:
    """How much of the light that falls on each pixel is lost there, from 0 to 255."""
    gain = 255 * 256 / np.maximum(paper, max(1, _DIMMEST_PAPER * np.percentile(paper, 75)))
    white = _spread(paper, cell, grey.shape)
    lost = (white - np.minimum(grey, white)) * _spread(gain.astype(np.uint16), cell, grey.shape)
    darkness: Pixels = (lost >> 8).astype(np.uint8)
    return darkness


def _paper(cells: Pixels) -> Pixels:
    closed = _around(erode, _around(dilate, cells, _WIDEST_INK), _WIDEST_INK)
    return np.minimum(closed, blur(blur(closed, 1, DOWN), 1, ACROSS)).astype(np.uint8)


def _around(along: Callable[[Tensor, float, int], Tensor], values: Tensor, reach: int) -> Tensor:
    return along(along(values, reach, DOWN), reach, ACROSS)


def _spread(cells: Tensor, cell: int, shape: tuple[int, ...]) -> Tensor:
    rows = cells.take(np.arange(shape[1]) // cell, ACROSS, mode="clip")
    return rows.take(np.arange(shape[0]) // cell, DOWN, mode="clip")


def _stretch_contrast(darkness: Pixels) -> Pixels:
    """Faint pencil becomes as dark as a pen, so that one threshold serves every page."""
    some = darkness[::3, ::3]
    marks = some[some > 3 * _GRAIN]
    ink = max(_FAINTEST_INK, float(np.percentile(marks, 90)) if marks.size else 0)
    levels = np.interp(np.arange(256), [_GRAIN, ink, 256], [255, 40, 0])
    # Several times quicker than `take`, which first widens every pixel to an index.
    stretched = bytearray(darkness.data).translate(levels.astype(np.uint8).tobytes())
    return np.frombuffer(stretched, np.uint8).reshape(darkness.shape)
