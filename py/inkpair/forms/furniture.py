"""What a blank has besides words: answer lines, boxes, check boxes and bubbles.

Lengths are in letter heights: that of the sheet's usual small letter.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.forms.pixels import crop, widen
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, erode, keep_long

_PALE, _DARK = 225, 150
"""Greys. Lines may be as pale as the first, and letters come apart at the second."""
_USUAL_LETTER = 13.0
"""Pixels, for a page with no words: 11-point print on A4."""
_SHORTEST_RULE = 2.4
_DOT, _DOT_GAP, _FEWEST_DOTS = 0.42, 0.9, 5
_CLEAR = 0.2
"""A line with ink along more of either side is an underline, or the top of a Devanagari word."""
_CHECK_SIZES = (0.95, 3.2)
_SQUARE, _ROUND = 0.92, (0.72, 0.86)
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
    bare: Pixels
    """The page without any of these, which readers would take for letters."""


def find_furniture(grey: Pixels) -> Furniture:
    ink = grey < _PALE
    letter = letter_height(grey)
    blobs = find_blobs(ink)
    checks = [blob.box for blob in blobs if _is_check(blob, ink, letter)]
    cells = [box for box in _find_cells(ink, letter) if not _any_holds(checks, box)]
    solid = _solid_rules(ink, letter)
    dots, dotted = _dotted_rules(blobs, ink, letter)
    lines = paint(solid, ink.shape) | dots | _borders(cells, ink, letter)
    bare = np.where(widen(lines, 1), np.uint8(255), grey)
    for box in checks:
        crop(bare, box)[:] = 255
    rules = [
        rule.box for rule in solid + dotted if not _is_border(rule.box, cells + checks, letter)
    ]
    return Furniture(letter, rules, cells, checks, bare)


def letter_height(grey: Pixels) -> float:
    boxes = [blob.box for blob in find_blobs(grey < _DARK, least_area=12)]
    heights = [box.height for box in boxes if 5 < box.height < 60 and box.width < 8 * box.height]
    return float(np.percentile(heights, 35)) if heights else _USUAL_LETTER


def _any_holds(boxes: Sequence[Box], inner: Box) -> bool:
    return any(Box.around([box, inner]) == box for box in boxes)


def _enclosed(shape: Mask) -> float:
    """The share of its box that lies between its outermost pixels, across and down."""

    def by_rows(rows: Mask) -> float:
        outside = rows.argmax(axis=1) + rows[:, ::-1].argmax(axis=1)
        return float(((rows.shape[1] - outside) * rows.any(axis=1)).sum() / rows.size)

    return min(by_rows(shape), by_rows(shape.T))


def _is_check(blob: Blob, ink: Mask, letter: float) -> bool:
    """A square or a ring that stands alone, as no letter of a word does."""
    box = blob.box
    least, most = (size * letter for size in _CHECK_SIZES)
    if not (least <= box.height <= most and 0.88 <= box.width / box.height <= 1.9):
        return False
    own = crop(ink, box)
    enclosed = _enclosed(own)
    gap = 0.2 * box.height if enclosed > _SQUARE else 0.45 * letter
    beside = Box(box.left - gap, box.top, box.right + gap, box.bottom)
    if crop(ink, beside).sum() > own.sum() or blob.area > 0.65 * own.size:
        return False
    if enclosed > _SQUARE:
        return box.width < 1.25 * box.height
    return _ROUND[0] < enclosed < _ROUND[1] and (own == own[::-1, ::-1]).mean() > 0.7


def _find_cells(ink: Mask, letter: float) -> list[Box]:
    height, width = ink.shape
    least = _SMALLEST_CELL * letter

    def is_cell(blob: Blob) -> bool:
        box = blob.box
        inside = box.left > 0 and box.top > 0 and box.right < width and box.bottom < height
        if not inside or min(box.width, box.height) < least:
            return False
        firsts = np.flatnonzero(np.diff(blob.rows, prepend=-1))
        spans = np.maximum.reduceat(blob.stops, firsts) - blob.starts[firsts]
        return bool(spans.sum() > (_SQUARE - 0.02) * box.width * box.height)

    return [blob.box for blob in find_blobs(~widen(ink, 1), least**2 / 2) if is_cell(blob)]


def _solid_rules(ink: Mask, letter: float) -> list[Blob]:
    """A row of underscores has hairline gaps, and a scanned line has steps."""
    joined = dilate(dilate(ink, 1, DOWN), 1, ACROSS)
    long = keep_long(joined, _SHORTEST_RULE * letter / 2, ACROSS)
    thin = [x for x in find_blobs(long) if x.area / x.box.width < 0.4 * letter + 2]
    return [blob for blob in thin if _is_clear(blob, ink)]


def _is_clear(rule: Blob, ink: Mask) -> bool:
    reach = round(rule.area / rule.box.width / 2) + 2
    order = np.argsort(rule.starts + rule.stops)
    xs = np.arange(int(rule.box.left), int(rule.box.right))
    middles, lengths = (rule.starts + rule.stops)[order] / 2, (rule.stops - rule.starts)[order]
    row = np.average(rule.rows[order], weights=lengths)
    sloping = rule.box.height > 2 * reach
    ys = np.interp(xs, middles, rule.rows[order]) if sloping else np.full(len(xs), row)
    sides = (
        ink[(ys + x).round().astype(np.intp).clip(0, len(ink) - 1), xs] for x in (-reach, reach)
    )
    return all(side.mean() < _CLEAR for side in sides)


def _dotted_rules(blobs: Sequence[Blob], ink: Mask, letter: float) -> tuple[Mask, list[Blob]]:
    """The dots and dashes that lie in rows, and those rows."""
    flat = [x for x in blobs if x.box.height <= _DOT * letter + 1 and x.box.width < 2.4 * letter]
    dots, reach = paint(flat, ink.shape), _DOT_GAP * letter / 2
    rows = find_blobs(erode(dilate(dilate(dots, 1, DOWN), reach, ACROSS), reach, ACROSS))

    def is_dotted(box: Box) -> bool:
        count = np.count_nonzero(np.diff(crop(dots, box).any(axis=0), prepend=False)) / 2
        long = box.width > _SHORTEST_RULE * letter and box.height < letter
        return (
            long
            and count >= _FEWEST_DOTS - 1
            and crop(ink, box).sum() < 1.5 * crop(dots, box).sum()
        )

    rows = [row for row in rows if is_dotted(row.box)]
    return dots & paint(rows, ink.shape), rows


def _borders(cells: Sequence[Box], ink: Mask, letter: float) -> Mask:
    rims = np.zeros_like(ink)
    straight = keep_long(dilate(ink, 1, DOWN), letter, ACROSS)
    straight |= keep_long(dilate(ink, 1, ACROSS), 0.7 * letter, DOWN)
    for cell in sorted(cells, key=lambda cell: -cell.width * cell.height):
        crop(rims, cell.grown(0.4 * letter + 1))[:] = True
        crop(rims, cell.grown(-2))[:] = False
    return rims & straight


def _is_border(rule: Box, cells: Sequence[Box], letter: float) -> bool:
    y = rule.centre[1]
    return any(
        min(abs(y - cell.top), abs(y - cell.bottom)) < 0.6 * letter + rule.height / 2
        and rule.left < cell.centre[0] < rule.right
        for cell in cells
    )
