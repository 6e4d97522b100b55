"""Words scribbled out, or crossed out with one stroke of the pen.

Dropping a good word is far worse than keeping a bad one, so every test must pass: the stroke is
unbroken, it cuts through the middle of the letters, and it ends where the words do.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Word
from inkpair.engines import Pixels
from inkpair.imaging.filters import DOWN, Mask, dilate
from inkpair.reading.confidence import DOUBTFUL_WORD

_INK, _FAINT = 175, 235
"""Grey levels below which there is a pen's stroke, and at least a ruled line."""
_FEWEST_LETTERS = 4
"""A hasty "the" or "and" often has a level stroke from end to end."""
_SLOPES = np.linspace(-0.15, 0.15, 13)
"""A teacher's tick is steeper."""
_UNBROKEN = 0.97
_LEAST_SIDE = 0.22
"""The share of a word's ink that lies on either side. An underline has nearly none below it."""
_CROSSINGS_A_LETTER = 0.6
"""Strokes that cross it. None cross the bar of a fraction."""
_SOLID, _TIMES_AS_DARK = 0.55, 1.9
# In strip heights.
_NARROWEST = 1.5
"""A narrower word of cramped cursive can hold a straight line by chance."""
_INSET = 0.12
_CLEARANCE = 0.07
_OVERSHOOT = 0.8


class _Stroke(NamedTuple):
    left: int
    right: int
    row: float
    """Where it would meet the strip's left edge."""
    slope: float

    def rows(self, columns: NDArray[np.intp], height: int, below: int = 0) -> NDArray[np.intp]:
        return np.rint(self.row + below + self.slope * columns).astype(np.intp).clip(0, height - 1)


def mark_struck(strip: Pixels, words: Sequence[Word]) -> tuple[Word, ...]:
    """The same words, with `struck` set on those that are crossed out in their `strip`."""
    ink = strip < _INK
    strokes = [_stroke_through(word, ink) for word in words]
    struck: list[bool] = []
    for _, neighbours in groupby(strokes, bool):
        first, *_, last = 2 * (run := list(neighbours))
        ends = first and last and _ends(first, -1, strip) and _ends(last, 1, strip)
        struck += [bool(ends)] * len(run)
    return tuple(
        replace(word, struck=True) if crossed or scribbled else word
        for word, crossed, scribbled in zip(words, struck, _scribbled(words, ink), strict=True)
    )


def _scribbled(words: Sequence[Word], ink: Mask) -> list[bool]:
    """A doubtful word that is nearly solid ink, on a line whose other words are not."""
    height, width = ink.shape
    middle = ink[height * 3 // 8 : height * 5 // 8].mean(axis=0)
    spans = [middle[int(word.start * width) : int(word.stop * width)] for word in words]
    fills = [float(span.mean()) if len(span) > height / 2 else 0 for span in spans]
    usual = median([fill for fill in fills if fill] or [0])
    return [
        word.confidence < DOUBTFUL_WORD and fill > max(_SOLID, _TIMES_AS_DARK * usual)
        for word, fill in zip(words, fills, strict=True)
    ]


def _stroke_through(word: Word, ink: Mask) -> _Stroke | None:
    height, width = ink.shape
    left = round(word.start * width + _INSET * height)
    right = round(word.stop * width - _INSET * height)
    letters = sum(map(str.isalpha, word.text))
    if letters < _FEWEST_LETTERS or right - left < _NARROWEST * height:
        return None
    if ink[height // 4 : -height // 4, left:right].any(axis=0).mean() < _UNBROKEN:
        return None
    stroke = _longest_stroke(ink, left, right)
    return stroke if stroke and _cuts_letters(stroke, ink, letters) else None


def _longest_stroke(ink: Mask, left: int, right: int) -> _Stroke | None:
    height, word = len(ink), ink[:, left:right]
    columns = np.arange(right - left)
    middles = np.arange(height // 4, height - height // 4)
    shifts = np.rint(_SLOPES[:, None] * (columns - columns.mean())).astype(np.intp)
    rows = (middles[:, None, None] + shifts).clip(0, height - 1)
    near = dilate(word, 1, DOWN)[rows, columns].mean(axis=2)
    fits = np.where(near >= _UNBROKEN, word[rows, columns].mean(axis=2), 0)
    if not fits.any():
        return None
    middle, slope = np.unravel_index(fits.argmax(), fits.shape)
    row = middles[middle] - _SLOPES[slope] * (left + columns.mean())
    return _Stroke(left, right, float(row), float(_SLOPES[slope]))


def _cuts_letters(stroke: _Stroke, ink: Mask, letters: int) -> bool:
    height, columns = len(ink), np.arange(stroke.left, stroke.right)
    clearance = round(_CLEARANCE * height)
    depths = np.arange(height)[:, None] - stroke.rows(columns, height)
    sides = (side * depths for side in (-1, 1))
    above, below = (
        (ink[:, columns] & (far > clearance) & (far < height / 4)).sum() for far in sides
    )
    crossings = min(
        np.count_nonzero(np.diff(ink[stroke.rows(columns, height, offset), columns])) / 2
        for offset in (-clearance - 1, clearance + 1)
    )
    balanced = min(above, below) > _LEAST_SIDE * (above + below)
    return bool(balanced and crossings >= _CROSSINGS_A_LETTER * letters)


def _ends(stroke: _Stroke, direction: int, strip: Pixels) -> bool:
    """Whether it gives way to clear paper soon after its word. A ruled line goes on."""
    height, width = strip.shape
    start = stroke.right if direction > 0 else stroke.left
    columns = start + direction * np.arange(round(_OVERSHOOT * height))
    columns = columns[(columns >= 0) & (columns < width)]
    reach = round(_CLEARANCE * height)
    around = [strip[stroke.rows(columns, height, at), columns] for at in range(-reach, reach + 1)]
    return bool((np.min(around, axis=0) >= _FAINT).sum() >= reach)
