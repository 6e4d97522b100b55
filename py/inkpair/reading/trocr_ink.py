"""A strip as TrOCR met its lines in training: dark ink on white, unruled and closely cropped."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from inkpair.engines import Pixels
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, keep_long

Darkness = NDArray[np.float32]
"""From 0 for paper to 1 for black."""

_FAINTEST_INK = 0.14
"""Darkness. Paper's grain and writing that shows through from the back stay below it."""
# Lengths are in strip heights, and areas in their squares.
_SMALLEST_MARK = 0.004
_SHORTEST_RULE = 1.3
_THICKEST_RULE = 0.08
_RULE_SLANT = 0.025
_INTRUSION = 0.4
_LARGEST_DOT = 0.3
_MARGIN = 0.06
_LEAST_SIDE = 0.5
"""A dash cropped to its own bounds would be a black square."""
_LONGEST_LINE = 28
"""About the longest that TrOCR was trained on. Longer ones get too few pixels a letter."""


@dataclass(frozen=True, slots=True)
class Ink:
    pixels: Pixels
    inked: Mask
    """For each column, whether there is ink in it."""
    start: float
    """Where it starts along its strip, from 0 to 1."""
    stop: float

    @property
    def aspect(self) -> float:
        return len(self.inked) / len(self.pixels)

    def place(self, column: int) -> float:
        return self.start + (self.stop - self.start) * column / len(self.inked)

    def part(self, left: int, right: int) -> "Ink":
        columns = slice(left, right)
        return Ink(
            self.pixels[:, columns], self.inked[columns], self.place(left), self.place(right)
        )

    @property
    def ends_in_dot(self) -> bool:
        last = np.flatnonzero(self.inked)[-1]
        first = np.flatnonzero(~self.inked[:last]).max(initial=0)
        rows = (self.pixels[:, first : last + 1] < 128).any(axis=1).sum()
        return bool(max(rows, last - first) < _LARGEST_DOT * len(self.pixels))


def find_ink(strip: Pixels) -> Ink | None:
    """The writing in a strip, or nothing if it is blank."""
    height = len(strip)
    if not (paper := float(np.percentile(strip, 70))):
        return None
    darkness = remove_rules((1 - strip.astype(np.float32) / paper).clip(0), height)
    marks = darkness[darkness > _FAINTEST_INK]
    if len(marks) < _SMALLEST_MARK * height**2:
        return None
    darkness /= np.percentile(marks, 90)
    darkness[_intruders(darkness > 0.4)] = 0
    solid = darkness > 0.5
    if solid.sum() < _SMALLEST_MARK * height**2 / 2:
        return None
    inked = np.asarray(solid.any(axis=0))
    rows, columns = _bounds(np.asarray(solid.any(axis=1)), height), _bounds(inked, height)
    pixels = (255 - 235 * ((darkness[rows] - 0.12) / 0.88).clip(0, 1)).astype(np.uint8)
    return Ink(pixels, inked, 0, 1).part(columns.start, columns.stop)


def split_ink(ink: Ink) -> list[Ink]:
    """A very long line in parts, cut between words."""
    even = np.linspace(0, len(ink.inked), 2 + int(ink.aspect / _LONGEST_LINE))[1:-1]
    cuts = [0, *(widest_gap(ink.inked, at, 2 * len(ink.pixels)) for at in even), len(ink.inked)]
    return [ink.part(left, right) for left, right in pairwise(cuts) if ink.inked[left:right].any()]


def remove_rules(darkness: Darkness, height: int) -> Darkness:
    """Take away what is long, thin and level, but not the strokes that cross it."""
    rules = keep_long(
        dilate(darkness, _RULE_SLANT * height, DOWN), _SHORTEST_RULE * height / 2, ACROSS
    )
    strokes = keep_long(darkness, _THICKEST_RULE * height / 2, DOWN)
    return np.maximum(darkness - 1.3 * rules, strokes)


def _intruders(solid: Mask) -> Mask:
    """The tails and heads of the lines above and below, which stop short of this one's middle."""
    height = len(solid)
    reach = _INTRUSION * height
    blobs = [
        blob
        for blob in find_blobs(solid)
        if (blob.box.top == 0 and blob.box.bottom < reach)
        or (blob.box.bottom == height and blob.box.top > height - reach / 2)
    ]
    return dilate(dilate(paint(blobs, solid.shape), 3, DOWN), 3, ACROSS)


def _bounds(inked: Mask, height: int) -> slice:
    first, last = np.flatnonzero(inked)[[0, -1]]
    margin = max(_MARGIN * height, (_LEAST_SIDE * height - (last - first)) / 2)
    return slice(max(0, int(first - margin)), min(len(inked), int(last + 1 + margin)))


def widest_gap(inked: Mask, place: float, reach: float) -> int:
    """The column within `reach` of `place` that is furthest from ink, near ones preferred."""
    columns = np.arange(max(0, int(place - reach)), min(len(inked), int(place + reach) + 1))
    marks = np.concatenate([[-1], np.flatnonzero(inked), [len(inked)]])
    after = np.searchsorted(marks, columns)
    room = np.minimum(marks[after] - columns, columns - marks[after - 1])
    return int(columns[np.argmax((room + 1) * (1.5 - abs(columns - place) / (reach + 1)))])
