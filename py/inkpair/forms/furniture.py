"""What a blank has besides words: answer lines, boxes, check boxes and bubbles.

Lengths are in letter heights: that of the sheet's usual small letter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.forms.pixels import crop, encloses, widen
from inkpair.imaging.blobs import Blob, Indices, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, erode, keep_long

PRINT = 225
"""The palest grey that is print. Answer lines are often far paler than words."""
WORDS = 150
"""The grey at which letters come apart."""
_USUAL_LETTER = 13.0
"""Pixels, for a page with no words: 11-point print on A4."""
_SHORTEST_RULE, _THICKEST_RULE = 2.4, 0.4
_DOT_GAP, _FEWEST_DOTS = 0.9, 5
_CLEAR = 0.2
"""A line with ink along more of either side is an underline, or the top of a Devanagari word."""
_SMALLEST_SQUARE, _SMALLEST_BUBBLE, _LARGEST_CHECK = 0.95, 1.25, 3.2
_SQUARE, _ROUND = 0.93, (0.72, 0.86)
"""How much of the box around it a shape encloses. A disc has 0.79, and the letter D 0.88."""
_SMALLEST_CELL = 1.2


@dataclass(frozen=True, slots=True)
class Furniture:
    letter: float
    """In pixels."""
    rules: list[Box]
    """Solid, dashed or dotted, and no side of a cell."""
    cells: list[Box]
    """The inside of each closed rectangle."""
    checks: list[Box]
    bubbles: list[Box]
    """The checks that are round."""
    bare: Pixels
    """The page without any of these, which readers would take for letters."""

    def white_between(self, upper: Box, lower: Box) -> float:
        """The tallest stretch with no print, in letter heights. It is endless up a page."""
        if lower.bottom < upper.top:
            return math.inf
        between = Box.around([upper, lower])._replace(top=upper.bottom, bottom=lower.top)
        printed = (crop(self.bare, between) < WORDS).sum(axis=1) > 2
        rows = np.flatnonzero(np.pad(printed, 1, constant_values=True))
        return (int(np.diff(rows).max()) - 1) / self.letter


def find_furniture(grey: Pixels) -> Furniture:
    ink, letter = grey < PRINT, letter_height(grey)
    blobs = find_blobs(ink)
    bubbles = _find_bubbles(blobs, ink, letter)
    checks = bubbles + [blob.box for blob in blobs if _is_square(blob, ink, letter)]
    cells = [box for box in _find_cells(ink, letter) if not any(encloses(x, box) for x in checks)]
    lines = paint(_solid_rules(ink, letter), ink.shape) | _dots(blobs, ink, letter)
    borders = _borders(cells, ink, letter)
    bare = np.where(widen(lines | borders, 1), np.uint8(255), grey)
    for box in checks:
        crop(bare, box)[:] = 255
        crop(lines, box.grown(2))[:] = False
    rules = [box for box in _rows_of(lines, letter) if not _is_border(box, cells, letter)]
    return Furniture(letter, rules, cells, checks, bubbles, bare)


def letter_height(grey: Pixels) -> float:
    boxes = [blob.box for blob in find_blobs(grey < WORDS, least_area=12)]
    heights = [box.height for box in boxes if 5 < box.height < 60 and box.width < 8 * box.height]
    return float(np.percentile(heights, 35)) if heights else _USUAL_LETTER


def _is_square(blob: Blob, ink: Mask, letter: float) -> bool:
    box = blob.box
    return (
        _SMALLEST_SQUARE <= box.height / letter <= _LARGEST_CHECK
        and 0.85 <= box.width / box.height <= 1.25
        and _stands_apart(blob, ink, 0.2 * box.height)
        and _enclosed(crop(ink, box)) > _SQUARE
        and (box.height > 1.6 * letter or _is_symmetric(blob))
        and (box.height > 1.6 * letter or not crop(ink, box.grown(-0.3 * box.height)).any())
    )


def _find_bubbles(blobs: Sequence[Blob], ink: Mask, letter: float) -> list[Box]:
    """A small ring's pixels may be lopsided. It is enough that another of its size is not."""
    rings = [blob for blob in blobs if _is_round(blob, ink, letter)]
    even = [ring.box for ring in rings if _is_symmetric(ring)]
    bubbles = [
        box
        for box in (ring.box for ring in rings)
        if any(max(abs(box.width - x.width), abs(box.height - x.height)) <= 1 for x in even)
    ]
    return bubbles if bubbles[1:] else []  # A lone one is a copyright sign.


def _is_round(blob: Blob, ink: Mask, letter: float) -> bool:
    box = blob.box
    return (
        _SMALLEST_BUBBLE <= box.height / letter <= _LARGEST_CHECK
        and 0.9 <= box.width / box.height <= 1.9
        and _stands_apart(blob, ink, 0.45 * letter)
        and _ROUND[0] < _enclosed(crop(ink, box)) < _ROUND[1]
    )


def _stands_apart(blob: Blob, ink: Mask, gap: float) -> bool:
    """Whether it is an outline with nothing close beside it, as no letter of a word is."""
    box = blob.box
    beside = Box(box.left - gap, box.top, box.right + gap, box.bottom)
    is_outline = blob.area < 0.7 * box.width * box.height
    return is_outline and bool(crop(ink, beside).sum() == crop(ink, box).sum())


def _is_symmetric(blob: Blob) -> bool:
    lefts, rights = _outline(blob)
    return bool(
        np.abs(lefts - blob.box.left - (blob.box.right - rights)[::-1]).mean()
        < 0.03 * blob.box.height + 0.2
    )


def _outline(blob: Blob) -> tuple[Indices, Indices]:
    """Where each of its rows starts and stops, holes apart."""
    firsts = np.flatnonzero(np.diff(blob.rows, prepend=-1))
    return blob.starts[firsts], np.maximum.reduceat(blob.stops, firsts)


def _enclosed(shape: Mask) -> float:
    """The share of its box that lies between its outermost pixels, across and down."""

    def by_rows(rows: Mask) -> float:
        outside = rows.argmax(axis=1) + rows[:, ::-1].argmax(axis=1)
        return float(((rows.shape[1] - outside) * rows.any(axis=1)).sum() / rows.size)

    return min(by_rows(shape), by_rows(shape.T))


def _find_cells(ink: Mask, letter: float) -> list[Box]:
    height, width = ink.shape
    least = _SMALLEST_CELL * letter

    def is_cell(blob: Blob) -> bool:
        box, (lefts, rights) = blob.box, _outline(blob)
        is_closed = box.left > 0 and box.top > 0 and box.right < width and box.bottom < height
        is_rectangle = (rights - lefts).sum() > 0.9 * box.width * box.height
        return bool(is_closed and is_rectangle) and min(box.width, box.height) >= least

    return [blob.box for blob in find_blobs(~widen(ink, 1), least**2 / 2) if is_cell(blob)]


def _solid_rules(ink: Mask, letter: float) -> list[Blob]:
    """A row of underscores has hairline gaps, and a scanned line has steps."""
    long = keep_long(widen(ink, 1), _SHORTEST_RULE * letter / 2, ACROSS)
    thin = [x for x in find_blobs(long) if x.area / x.box.width < _THICKEST_RULE * letter + 2]
    return [rule for rule in thin if _is_clear(rule, ink)]


def _is_clear(rule: Blob, ink: Mask) -> bool:
    reach = round(rule.area / rule.box.width / 2) + 2
    left, top, right, bottom = map(int, rule.box)
    band = np.zeros((bottom - top, right - left), bool)
    for row, start, stop in zip(
        rule.rows - top, rule.starts - left, rule.stops - left, strict=True
    ):
        band[row, start:stop] = True
    ys, xs = top + band.argmax(axis=0) + band.sum(axis=0) // 2, np.arange(left, right)
    return all(ink[(ys + x).clip(0, len(ink) - 1), xs].mean() < _CLEAR for x in (-reach, reach))


def _dots(blobs: Sequence[Blob], ink: Mask, letter: float) -> Mask:
    """The dots and dashes that lie in rows. Those of ":", "?" and "=" have ink just above them."""

    def is_dot(box: Box) -> bool:
        over = box._replace(top=box.top - 0.7 * letter, bottom=box.top)
        is_small = box.height <= _THICKEST_RULE * letter + 1 and box.width < _SHORTEST_RULE * letter
        return is_small and not crop(ink, over).any()

    def is_dotted(box: Box) -> bool:
        own = crop(dots, box)
        count = np.count_nonzero(np.diff(own.any(axis=0), prepend=False, append=False)) // 2
        is_row = count >= _FEWEST_DOTS or own.any(axis=0).mean() > 0.8
        return bool(is_row and crop(ink, box).sum() < 1.5 * own.sum())

    dots = paint([blob for blob in blobs if is_dot(blob.box)], ink.shape)
    rows = np.zeros_like(dots)
    for box in filter(is_dotted, _rows_of(dots, letter)):
        crop(rows, box)[:] = True
    return dots & rows


def _rows_of(pieces: Mask, letter: float) -> list[Box]:
    reach = _DOT_GAP * letter / 2
    rows = find_blobs(erode(dilate(dilate(pieces, 1, DOWN), reach, ACROSS), reach, ACROSS))
    return [row.box for row in rows if row.box.width > _SHORTEST_RULE * letter]


def _borders(cells: Sequence[Box], ink: Mask, letter: float) -> Mask:
    rims = np.zeros_like(ink)
    for cell in sorted(cells, key=lambda cell: -cell.width * cell.height):
        crop(rims, cell.grown(_THICKEST_RULE * letter + 1))[:] = True
        crop(rims, cell.grown(-2))[:] = False
    level = keep_long(dilate(ink, 1, DOWN), letter, ACROSS)
    return rims & (level | keep_long(dilate(ink, 1, ACROSS), 0.7 * letter, DOWN))


def _is_border(rule: Box, cells: Sequence[Box], letter: float) -> bool:
    y, reach = rule.centre[1], 0.6 * letter + rule.height / 2
    return any(
        min(abs(y - cell.top), abs(y - cell.bottom)) < reach
        and cell.left - reach < rule.centre[0] < cell.right + reach
        for cell in cells
    )
