"""Ink that no band covers: drawings, and small marks that the mask missed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, keep_long
from inkpair.imaging.view import View
from inkpair.layout.bands import Band, cover

_STEP = 3
"""Leftover ink is clustered on a grid of this many pixels."""
_EDGE = 0.035
"""Of the page's size. Ink no further in than this is the paper's edge, a binding or the desk."""
_WIDEST_DRAWN = 0.55
"""Of the page's width. A longer level line is ruling, or part of a table or an answer box."""
_TALLEST_DRAWN = 0.3
"""Of the page's height. A longer upright line is a margin or a frame."""
# Sizes in letter heights.
_SMALLEST_DRAWING = 2.8
_SMALLEST_MARK = 0.7
_DRAWING_GAP = 2.5


@dataclass(frozen=True, slots=True)
class Leftovers:
    drawings: list[Box]
    marks: list[Box]
    """About as tall as writing, so worth a try with the reader."""


def find_blots(view: View, letter: float) -> Mask:
    """Solid dark shapes and their rims: punched holes, a spiral binding, a scribbled-out number."""
    reach = max(3, 0.22 * letter)
    solid = keep_long(view.ink.level, reach, DOWN)
    return dilate(dilate(solid, 2 * reach, DOWN), 2 * reach, ACROSS)


def find_leftovers(
    view: View, letters: Mask, letter: float, bands: Sequence[Band], blots: Mask
) -> Leftovers:
    free = ~cover(bands, letters.shape, 1.3) & ~blots
    level, upright = _drawn_lines(view)
    loose = _coarse(letters & free)
    evidence = loose | (upright & _coarse(free))
    reach = 0.3 * letter / _STEP
    linked = dilate(dilate(evidence | level | upright, reach, DOWN), reach, ACROSS)
    drawings = [
        box
        for box, cells in _clusters(linked, evidence)
        if min(box.width, box.height) > _SMALLEST_DRAWING * letter
        and cells * _STEP > 3 * _SMALLEST_DRAWING * letter
        and _is_inside(box, letters.shape)
    ]
    drawings = _gather(drawings, _DRAWING_GAP * letter)
    marks = [
        box
        for box, cells in _clusters(dilate(dilate(loose, 1, DOWN), 2 * reach, ACROSS), loose)
        if box.height > _SMALLEST_MARK * letter
        and cells * _STEP > 2 * letter
        and _is_inside(box, letters.shape)
        and not any(drawing.holds(*box.centre) for drawing in drawings)
    ]
    return Leftovers(drawings, marks)


def _coarse(mask: Mask) -> Mask:
    return dilate(dilate(mask, 1, DOWN)[::_STEP], 1, ACROSS)[:, ::_STEP]


def _drawn_lines(view: View) -> tuple[Mask, Mask]:
    """The level and the upright lines that are too short to belong to the paper."""
    level, upright = _coarse(view.ink.level), _coarse(view.ink.upright)
    height, width = level.shape
    ruling = [
        b for b in find_blobs(dilate(level, 6, ACROSS)) if b.box.width > _WIDEST_DRAWN * width
    ]
    frames = [
        b for b in find_blobs(dilate(upright, 8, DOWN)) if b.box.height > _TALLEST_DRAWN * height
    ]
    return level & ~paint(ruling, level.shape), upright & ~paint(frames, level.shape)


def _clusters(linked: Mask, evidence: Mask) -> list[tuple[Box, int]]:
    """The box in view pixels around each linked cluster's evidence, and its count of cells."""
    totals = np.pad(evidence.cumsum(ACROSS), ((0, 0), (1, 0)))
    clusters = []
    for blob in find_blobs(linked, least_area=8):
        counts = totals[blob.rows, blob.stops] - totals[blob.rows, blob.starts]
        if counts.any():
            left, _, right, _ = map(int, blob.box)
            rows = blob.rows[counts > 0]
            top, bottom = int(rows[0]), int(rows[-1]) + 1
            columns = left + np.flatnonzero(evidence[top:bottom, left:right].any(DOWN))
            edges = (int(columns[0]), top, int(columns[-1]) + 1, bottom)
            clusters.append((Box(*(_STEP * edge for edge in edges)), int(counts.sum())))
    return clusters


def _is_inside(box: Box, shape: tuple[int, ...]) -> bool:
    x, y = box.centre
    return _EDGE < x / shape[1] < 1 - 2 * _EDGE and _EDGE < y / shape[0] < 1 - _EDGE


def _gather(boxes: Sequence[Box], gap: float) -> list[Box]:
    """Merge boxes until none lies within `gap` of another."""
    gathered: list[Box] = []
    for box in boxes:
        while near := [other for other in gathered if box.grown(gap).overlap(other)]:
            gathered = [other for other in gathered if other not in near]
            box = Box.around([box, *near])
        gathered.append(box)
    return gathered
