"""The page turned level and shrunk to one size. All of layout works in this view's pixels."""

import math
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask, dilate, keep_long, resize, sample
from inkpair.imaging.sheet import Sheet

LONG_SIDE = 1200
INK = 100
"""Of 255. Lighter marks are show-through, watermarks and most ruling."""
_WIDEST_STROKE = 6
"""Pixels to either side. What runs further across the page is ruling or an underline."""
_TALLEST_LETTER = 28
"""Pixels to either side. What runs further down the page is a margin or a frame."""
_NARROWEST = 2
"""A page that is longer than this many widths, such as a screenshot, gets a longer view."""
_MOST_SKEW = 30
_LEAST_SKEW = 2.5
"""Degrees. Tracks follow a smaller slope by themselves, which saves resampling the page."""


@dataclass(frozen=True, slots=True)
class Ink:
    strokes: Mask
    """All but the level and upright lines, which leaves writing recognisable."""
    faint: Mask
    """Strokes too pale for that, and away from dark ones: pencil beside print, or show-through."""
    level: Pixels
    """How dark those lines are, since that tells the paper's ruling from a pen's."""
    upright: Pixels


@dataclass(frozen=True, slots=True)
class View:
    grey: Pixels
    ink: Ink
    scale: float
    """Page pixels for each pixel here."""
    angle: float
    paper: Box
    """What it shows of the page."""

    def to_page(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        xs, ys = _turn(xs, ys, self.grey.shape, self.angle)
        x, y = self.paper.centre
        return xs * self.scale + x, ys * self.scale + y

    def box_from_page(self, box: Box) -> Box:
        """For a page that was not turned."""
        return Box(*(edge / self.scale for edge in box.moved(-self.paper.left, -self.paper.top)))

    def box_on_page(self, box: Box) -> Box:
        return self.box_around(np.array(box[::2] * 2), np.repeat(box[1::2], 2))

    def box_around(self, xs: Floats, ys: Floats) -> Box:
        """The box on the page that holds these points of the view."""
        xs, ys = self.to_page(xs, ys)
        xs, ys = xs.clip(*self.paper[::2]), ys.clip(*self.paper[1::2])
        return Box(*(round(float(edge)) for edge in (xs.min(), ys.min(), xs.max(), ys.max())))


def level_view(sheet: Sheet) -> View:
    left, top, right, bottom = map(int, sheet.paper)
    grey = sheet.grey[top:bottom, left:right]
    scale = max(min(max(grey.shape), _NARROWEST * min(grey.shape)), max(grey.shape) / 2) / LONG_SIDE
    height, width = (max(2, round(size / scale)) for size in grey.shape)
    small = resize(grey, height, width)
    ink = _sort_ink(small)
    angle = _skew(ink.strokes)
    if angle:
        small = _rotate(small, angle)
        ink = _sort_ink(small)
    return View(small, ink, scale, angle, sheet.paper)


def _sort_ink(grey: Pixels) -> Ink:
    darkness = 255 - grey
    level = keep_long(darkness, _WIDEST_STROKE, ACROSS)
    upright = keep_long(dilate(darkness, 1, ACROSS), _TALLEST_LETTER, DOWN)
    rest = darkness - level
    near_dark = dilate(dilate(rest > INK, 3, DOWN), 6, ACROSS)
    slanting = upright < darkness // 2
    return Ink(
        strokes=(rest > INK // 2) & near_dark & slanting,
        faint=(rest > INK // 4) & ~near_dark & slanting,
        level=level,
        upright=upright,
    )


def _skew(strokes: Mask) -> float:
    """The angle in radians at which the strokes gather most sharply into rows."""
    ys, xs = np.nonzero(strokes)
    if not xs.size:
        return 0
    step = 1 + xs.size // 6000
    xs, ys = xs[::step], ys[::step]

    def sharpness(degrees: float) -> float:
        down = ys * math.cos(math.radians(degrees)) - xs * math.sin(math.radians(degrees))
        rows = np.bincount(((down - down.min()) / 3).astype(np.intp))
        return float(np.square(np.convolve(rows, [1, 1, 0, -1, -1])).sum())

    best = max(np.arange(-_MOST_SKEW, _MOST_SKEW + 1, 1.0), key=sharpness)
    clear = abs(best) >= _LEAST_SKEW and sharpness(best) > 1.2 * sharpness(0)
    return math.radians(best) if clear else 0


def _rotate(grey: Pixels, angle: float) -> Pixels:
    height, width = grey.shape
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    shape = round(height * cos + width * sin), round(width * cos + height * sin)
    ys, xs = (np.arange(size, dtype=np.float32) for size in shape)
    xs, ys = _turn(xs[None, :], ys[:, None], shape, angle)
    return sample(grey, xs + width / 2, ys + height / 2)


def _turn(xs: Floats, ys: Floats, shape: tuple[int, ...], angle: float) -> tuple[Floats, Floats]:
    """Points of an image of this shape, turned about its middle, which becomes the origin."""
    xs, ys = xs - shape[1] / 2, ys - shape[0] / 2
    cos, sin = math.cos(angle), math.sin(angle)
    return xs * cos - ys * sin, xs * sin + ys * cos
