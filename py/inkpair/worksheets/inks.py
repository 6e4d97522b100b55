"""A sheet's ink, parted into print, handwriting, ruling and check boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import Floats, Mask
from inkpair.layout.look import Look
from inkpair.worksheets.closeup import Closeup
from inkpair.worksheets.glyphs import GRID, SMALLEST_GLYPH, Glyphs, measure_glyphs
from inkpair.worksheets.ruling import Ruling, find_ruling
from inkpair.worksheets.telling import shipped_teller

_SURE = 0.9
_SURELY_WRITTEN = 0.97
_DOUBT = 0.03
_TWINNED = 0.15
_FEWEST_LINES = 3
_LITTLE_WRITING = 0.05
"""Of all the ink."""
_SMALLEST_LETTER = 7
"""Pixels of the closeup, which is 5-point print."""
_LEAST_PRINT = 20
"""Glyphs: a few labels."""
# In heights of the print's small letters.
_LEAST_MARK = 1.1
_TALLER_THAN_PRINT = 1.6
_TALLEST_ITALIC = 2.2
_SHORTEST_ANSWER_LINE = 8
_BOX_SIZES = (1.15, 4.5)
_BOX_CLEARANCE = 0.45
"""A letter O has its word's next letter nearer than this."""
_SQUARE = 0.85
_SAME_SIZE = 1.5
"""Pixels."""
_FILLED = 0.72
_HOLLOW = 0.1
"""The share of a box's ink that blur may put inside its sides."""


@dataclass(frozen=True, slots=True)
class Inks:
    """Masks and boxes of the closeup."""

    closeup: Closeup
    ruling: Ruling
    printed: Mask
    written: Mask
    doubtful: list[Box]
    """Tall glyphs that were taken for print, though a stroke may run through them."""
    boxes: list[Box]
    """Check boxes and bubbles that no mark touches. Their ink is in neither mask."""
    letter: float
    """The height of the print's small letters."""


def part_inks(look: Look) -> Inks | None:
    """None unless the page has both print and something written."""
    closeup = Closeup.of(look)
    ruling = find_ruling(closeup.ink)
    blobs = find_blobs(closeup.ink & ~ruling.solid & ~ruling.rest, SMALLEST_GLYPH)
    if len(blobs) < _LEAST_PRINT:
        return None
    glyphs = measure_glyphs(blobs, closeup, look.sheet.colour)
    by_hand = shipped_teller().by_hand(glyphs, ruling.along)
    sizes = glyphs.boxes[:, 2:] - glyphs.boxes[:, :2]
    heights = sizes[(by_hand < 1 - _SURE) & (sizes[:, 1] >= _SMALLEST_LETTER), 1]
    if len(heights) < _LEAST_PRINT:
        return None
    letter = float(np.percentile(heights, 30))
    written = by_hand > 0.5
    surely = (by_hand > _SURELY_WRITTEN) & (sizes.max(axis=1) > _LEAST_MARK * letter)
    if not surely.any() or _is_another_font(glyphs, surely, ruling):
        return None
    if _is_slight(glyphs, written, surely, ruling, letter):
        return None
    hollow = _are_boxes(glyphs, sizes, letter)
    boxed = hollow & (by_hand < _SURE)
    if boxed.any():  # a neatly filled box looks printed, and a bubble around a letter looks drawn
        like_a_box = (np.abs(sizes / np.median(sizes[boxed]) - 1) < 1 - _SQUARE).all(axis=1)
        boxed |= hollow & (np.abs(sizes - np.median(sizes[boxed])) <= _SAME_SIZE).all(axis=1)
        written |= like_a_box & (glyphs.areas > _FILLED * sizes.prod(axis=1))

    def painted(chosen: Mask) -> Mask:
        return paint([blobs[index] for index in np.flatnonzero(chosen)], closeup.ink.shape)

    boxes = [blobs[index].box for index in np.flatnonzero(boxed)] + _squares(ruling.walls, letter)
    doubts = ~written & ~boxed & (by_hand > _DOUBT) & (sizes[:, 1] > _TALLER_THAN_PRINT * letter)
    doubtful = [blobs[index].box for index in np.flatnonzero(doubts)]
    masks = painted(~written & ~boxed), painted(written & ~boxed)
    return Inks(closeup, ruling, *masks, doubtful, boxes, letter)


def _is_another_font(glyphs: Glyphs, written: Mask, ruling: Ruling) -> bool:
    """Small italics may pass for writing, but their letters have twins, and stand on no lines."""
    return len(ruling.lines) < _FEWEST_LINES and bool(
        np.median(glyphs.likeness[written, 0]) < _TWINNED
    )


def _is_slight(glyphs: Glyphs, written: Mask, surely: Mask, ruling: Ruling, letter: float) -> bool:
    """A few phrases as low as print, on a full page with no line to write on, are italics."""
    heights = glyphs.boxes[surely, 3] - glyphs.boxes[surely, 1]
    return bool(
        glyphs.areas[written].sum() < _LITTLE_WRITING * glyphs.areas.sum()
        and heights.max() < _TALLEST_ITALIC * letter
        and all(box.width < _SHORTEST_ANSWER_LINE * letter for box in ruling.boxes)
        and written.sum() > _LEAST_PRINT
    )


def _are_boxes(glyphs: Glyphs, sizes: Floats, letter: float) -> Mask:
    grid = glyphs.shapes.reshape(-1, GRID, GRID)
    sides = np.stack([grid[:, 0], grid[:, -1], grid[:, :, 0], grid[:, :, -1]])[..., 1:-1]
    left, right = glyphs.beside[:, 0], glyphs.beside[:, glyphs.beside.shape[1] // 2]
    starts, stops = glyphs.boxes[:, 0], glyphs.boxes[:, 2]
    gaps = np.abs([starts - stops[left], starts[right] - stops])
    boxed: Mask = (
        (sizes.min(axis=1) > np.maximum(_SQUARE * sizes.max(axis=1), _BOX_SIZES[0] * letter))
        & (sizes.max(axis=1) < _BOX_SIZES[1] * letter)
        & (grid[:, 1:-1, 1:-1].sum(axis=(1, 2)) < _HOLLOW)
        & (sides.min(axis=(0, 2)) > 0.01)
        & (gaps.min(axis=0) > _BOX_CLEARANCE * letter)
    )
    return boxed


def _squares(walls: Sequence[Blob], letter: float) -> list[Box]:
    """Boxes so large that their sides were taken for ruling. A row of cells is not among them."""
    short = [wall.box for wall in walls if wall.box.height < _BOX_SIZES[1] * letter]

    def near(wall: Box) -> list[Box]:
        reach = Box(
            wall.left - 1.3 * wall.height, wall.top, wall.right + 1.3 * wall.height, wall.bottom
        )
        return [other for other in short if reach.holds(*other.centre)]

    groups = [group for wall in short if len(group := near(wall)) == 2]
    return [Box.around(x) for x in {tuple(x) for x in groups if groups.count(x) == 2}]
