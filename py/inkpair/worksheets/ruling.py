"""A sheet's straight lines: answer lines, solid or dotted, and the sides of boxes and tables."""

from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, erode, keep_long

# In pixels of the closeup, of which a millimetre is six.
_SHORTEST = 33
_SURELY_LONG = 200
"""No run of blurred letters is as long."""
_SHORTEST_WALL = 27
_SURELY_TALL = 130
_THICKEST = 5
_BREAK = 4
_DOT = 6
_DOT_GAP = 18
_FEWEST_DOTS = 5
_DASHED = 0.7
"""The inked share of a row of underscores, which may be few."""
_STEM_PITCH = 11
"""Print stands on its serifs more often than this."""
_BARE = 0.35
"""The share of a short line's length with nothing on it. Serifs that run together have less."""


@dataclass(frozen=True, slots=True)
class Ruling:
    lines: list[Blob]
    """The level ones, a pixel thicker than they are."""
    walls: list[Blob]
    along: Mask
    """Where the level ones lie."""
    solid: Mask
    """The ink of the solid level lines, but for where writing crosses them."""
    rest: Mask
    """The ink of the walls and of the dots."""

    @property
    def boxes(self) -> list[Box]:
        return [line.box for line in self.lines]


def find_ruling(ink: Mask) -> Ruling:
    crossing = keep_long(ink, (_THICKEST + 1) / 2, DOWN)
    long = _long_runs(ink, crossing, _SHORTEST, ACROSS)
    writing = ink & ~long
    lines = [line for line in find_blobs(long) if _is_rule(line, writing)]
    along = paint(lines, ink.shape)
    solid = ink & along & ~crossing
    across = keep_long(ink & ~along, (_THICKEST + 1) / 2, ACROSS)
    tall = _long_runs(ink, across, _SHORTEST_WALL, DOWN)
    walls = [wall for wall in find_blobs(tall) if _is_wall(wall, along)]
    sides = ink & paint(walls, ink.shape) & ~across
    dotted = _dotted_lines(ink & ~solid & ~sides)
    leaders = paint(dotted, ink.shape)
    dots = ink & leaders & ~dilate(crossing, 1, ACROSS)
    return Ruling(lines + dotted, walls, along | leaders, solid, sides | dots)


def _long_runs(ink: Mask, thick: Mask, shortest: int, axis: int) -> Mask:
    """A fine line wanders by a pixel, and a copier breaks it here and there."""
    mended = erode(dilate(dilate(ink & ~thick, 1, 1 - axis), _BREAK / 2, axis), _BREAK / 2, axis)
    return keep_long(mended | dilate(thick, 1, 1 - axis), shortest / 2, axis)


def _is_rule(line: Blob, writing: Mask) -> bool:
    if (
        line.area
        > (2 * _THICKEST if line.box.width > _SURELY_LONG else _THICKEST + 1) * line.box.width
    ):
        return False
    left, top, right, bottom = map(int, line.box)
    bare = ~writing[max(0, top - _DOT) : bottom + _DOT, left:right].any(axis=0)
    stems = np.count_nonzero(np.diff(bare)) / 2
    is_bare = bare.mean() > _BARE and stems < line.box.width / _STEM_PITCH
    return bool(is_bare or (line.box.width > _SURELY_LONG and bare.mean() > _BARE / 3))


def _is_wall(wall: Blob, lines: Mask) -> bool:
    """A short upright is a letter's stem, unless it joins two lines."""
    ends = ((wall.rows[end], wall.starts[end], wall.stops[end]) for end in (0, -1))
    joins = all(lines[max(0, y - 3) : y + 4, max(0, a - 3) : b + 3].any() for y, a, b in ends)
    thin = wall.area < 2 * _THICKEST * wall.box.height
    return thin and (joins or wall.box.height > _SURELY_TALL)


def _dotted_lines(ink: Mask) -> list[Blob]:
    """Rows of dots or dashes. Full stops and the dots of letters have taller ink between them."""
    flat = [blob for blob in find_blobs(ink, least_area=2) if blob.box.height <= _DOT]
    dots = paint(flat, ink.shape)
    joined = erode(dilate(dilate(dots, 1, DOWN), _DOT_GAP / 2, ACROSS), _DOT_GAP / 2, ACROSS)

    def is_dotted(line: Blob) -> bool:
        left, top, right, bottom = map(int, line.box)
        columns = dots[top:bottom, left:right].any(axis=0)
        count = np.count_nonzero(np.diff(columns)) / 2 + 1
        return bool(columns.mean() > _DASHED or count >= _FEWEST_DOTS)

    writing = ink & ~dots
    rows = (row for row in find_blobs(joined, _SHORTEST) if row.box.width > _SHORTEST)
    return [row for row in rows if is_dotted(row) and _is_rule(row, writing)]
