"""Figures: leftover ink with its labels, its picture and its place among the lines."""

from collections.abc import Sequence

import numpy as np

from inkpair.document import Box, Figure, Line
from inkpair.engines import Pixels
from inkpair.imaging.filters import shrink
from inkpair.imaging.png import data_url
from inkpair.layout.leftovers import gather

_LONGEST_PICTURE = 900
_SIXTEEN_GREYS = np.uint8(15)
"""Fewer greys look the same, and compress to half the size."""
_MOSTLY = 0.6
_LONGEST_LABEL = 6
"""Words. A longer line that crosses a drawing is prose under a teacher's tick."""


def figure_holding(line: Line, drawings: Sequence[Box]) -> int | None:
    box = line.box
    for index, drawing in enumerate(drawings):
        inside = drawing.grown(box.height / 4).overlap(box) > _MOSTLY * box.width * box.height
        if inside and len(line.words) <= _LONGEST_LABEL:
            return index
    return None


def out_of_sight(
    unread: Sequence[Box], drawings: Sequence[Box], lines: Sequence[Line]
) -> list[Box]:
    """Illegible ink that needs a picture of its own: ink beside a line is shown with that line."""
    shown = [*drawings, *(line.box for line in lines)]
    text = Box.around(shown or unread or [Box(0, 0, 0, 0)])
    hidden = [
        box
        for box in unread
        if text.left <= box.centre[0] <= text.right
        and not any(other.top < box.centre[1] < other.bottom for other in shown)
    ]
    return gather(hidden, max((box.height for box in hidden), default=0))


def make_figures(boxes: Sequence[Box], lines: Sequence[Line], grey: Pixels) -> tuple[Figure, ...]:
    figures = []
    for index, box in enumerate(boxes):
        whole = Box.around([box, *(line.box for line in lines if line.figure == index)])
        figures.append(Figure(whole, _lines_before(whole, index, lines), _picture(grey, whole)))
    return tuple(figures)


def _lines_before(box: Box, index: int, lines: Sequence[Line]) -> int:
    """Up to the nearest line that starts above the figure or beside its top, in its column."""
    reach = box.grown(box.width / 2)
    above = [
        (line.box.left < reach.right, line.box.centre[1], place + 1)
        for place, line in enumerate(lines)
        if line.figure != index
        and line.box.top < box.top + min(box.height, 2 * line.box.height) / 2
    ]
    return max(above, default=(0, 0, 0))[-1]


def _picture(grey: Pixels, box: Box) -> str:
    left, top, right, bottom = (max(0, int(edge)) for edge in box.grown(8))
    crop = grey[top:bottom, left:right]
    factor = min(*crop.shape, 1 + max(crop.shape) // _LONGEST_PICTURE)
    return data_url(shrink(crop, factor) | _SIXTEEN_GREYS)
