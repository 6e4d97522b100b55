"""Ruled tables, whose cells are often centred so that a row's texts start at different heights."""

from collections.abc import Sequence

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import ACROSS, DOWN, dilate, keep_long
from inkpair.imaging.view import INK, View

_SHORTEST_RULE = 20
"""Pixels to either side: longer than any letter's bar."""
_RECTANGULAR = 0.8


def align_to_cell_tops(boxes: Sequence[Box], view: View) -> list[Box]:
    """Lift the text in each closed cell to the cell's top, as if every table were top-aligned."""
    aligned = list(boxes)
    for cell in _cells(view):
        inside = [index for index, box in enumerate(boxes) if cell.holds(*box.centre)]
        lift = min((boxes[index].top for index in inside), default=cell.top) - cell.top
        for index in inside:
            aligned[index] = boxes[index].moved(0, -lift)
    return aligned


def _cells(view: View) -> list[Box]:
    upright = view.ink.upright > INK
    if not upright.any():
        return []
    rules = keep_long(dilate(view.ink.level > INK // 4, 1, DOWN), _SHORTEST_RULE, ACROSS) | upright
    boxes = [
        blob.box
        for blob in find_blobs(~dilate(rules, 2, ACROSS), least_area=100)
        if blob.area > _RECTANGULAR * blob.box.width * blob.box.height
        and 0 < blob.box.left < blob.box.right < rules.shape[1]
    ]
    tops = np.array([box.top for box in boxes])
    return [box for box in boxes if np.count_nonzero(np.abs(tops - box.top) < 6) > 1]
