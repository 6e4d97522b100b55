"""A strip as TrOCR met its lines in training: dark ink on white, unruled and closely cropped."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from inkpair.engines import Pixels

Darkness = NDArray[np.float32]
"""From 0 for paper to 1 for black."""

_FAINTEST_INK = 0.14
"""Darkness. Paper's grain and writing that shows through from the back stay below it."""
# Lengths are in strip heights, and areas in their squares.
_SMALLEST_MARK = 0.004
_SHORTEST_RULE = 1.3
_THICKEST_RULE = 0.08
_LARGEST_DOT = 0.3
_MARGIN = 0.06
_LEAST_SIDE = 0.5
"""A dash cropped to its own bounds would be a black square."""
_LONGEST_LINE = 26
"""About the longest that TrOCR was trained on. Longer ones get too few pixels a letter."""


@dataclass(frozen=True, slots=True)
class Ink:
    pixels: Pixels
    inked: NDArray[np.bool_]
    """For each column, whether there is ink in it."""
    start: float
    """Where it starts along its strip, from 0 to 1."""
    stop: float

    @property
    def aspect(self) -> float:
        return len(self.inked) / len(self.pixels)

    @property
    def ends_in_dot(self) -> bool:
        last = np.flatnonzero(self.inked)[-1]
        first = np.flatnonzero(~self.inked[:last]).max(initial=0)
        rows = (self.pixels[:, first : last + 1] < 128).any(axis=1).sum()
        return bool(max(rows, last - first) < _LARGEST_DOT * len(self.pixels))


def find_ink(strip: Pixels) -> list[Ink]:
    """The writing in a strip: nothing if it is blank, and several parts if it is very long."""
    height = len(strip)
    paper = max(1.0, float(np.percentile(strip, 70)))
    darkness = remove_rules((1 - strip.astype(np.float32) / paper).clip(0))
    marks = darkness[darkness > _FAINTEST_INK]
    if len(marks) < _SMALLEST_MARK * height**2:
        return []
    darkness /= np.percentile(marks, 90)
    solid = darkness > 0.5
    inked = np.asarray(solid.any(axis=0))
    rows, columns = _bounds(np.asarray(solid.any(axis=1)), height), _bounds(inked, height)
    pixels = (255 - 235 * ((darkness[rows] - 0.12) / 0.88).clip(0, 1)).astype(np.uint8)
    return [
        Ink(pixels[:, left:right], inked[left:right], left / len(inked), right / len(inked))
        for left, right in pairwise(_cuts(inked, columns, height))
        if inked[left:right].any()
    ]


def remove_rules(darkness: Darkness) -> Darkness:
    """Take away what is long, thin and level, but not the strokes that cross it."""
    height = len(darkness)
    leaning = _spread(darkness, 1 + 2 * round(height / 40), np.maximum)
    rules = _opening(leaning.T, round(_SHORTEST_RULE * height)).T
    strokes = _opening(darkness, round(_THICKEST_RULE * height))
    return np.maximum(darkness - 1.3 * rules, strokes)


def _opening(darkness: Darkness, length: int) -> Darkness:
    """What lasts for at least `length` rows."""
    return _spread(_spread(darkness, length | 1, np.minimum), length | 1, np.maximum)


def _spread(darkness: Darkness, length: int, pick: np.ufunc) -> Darkness:
    """The least or most of each odd `length` of rows, by doubling. Beyond the edges is paper."""
    spread = np.pad(darkness, ((length // 2, length // 2), (0, 0)))
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        spread = pick(spread[:-step], spread[step:])
        covered += step
    return spread


def _bounds(inked: NDArray[np.bool_], height: int) -> slice:
    first, last = np.flatnonzero(inked)[[0, -1]]
    margin = max(_MARGIN * height, (_LEAST_SIDE * height - (last - first)) / 2)
    return slice(max(0, int(first - margin)), min(len(inked), int(last + 1 + margin)))


def _cuts(inked: NDArray[np.bool_], columns: slice, height: int) -> list[int]:
    left, right = columns.start, columns.stop
    parts = 1 + (right - left) // (_LONGEST_LINE * height)
    even = np.linspace(left, right, parts + 1)[1:-1]
    return [left, *(widest_gap(inked, place, 2 * height) for place in even), right]


def widest_gap(inked: NDArray[np.bool_], place: float, reach: float) -> int:
    """The column within `reach` of `place` that is furthest from ink, near ones preferred."""
    columns = np.arange(max(0, int(place - reach)), min(len(inked), int(place + reach) + 1))
    marks = np.concatenate([[-1], np.flatnonzero(inked), [len(inked)]])
    after = np.searchsorted(marks, columns)
    room = np.minimum(marks[after] - columns, columns - marks[after - 1])
    return int(columns[np.argmax((room + 1) * (1.5 - abs(columns - place) / (reach + 1)))])
