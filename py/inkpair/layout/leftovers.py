"""Ink that no band covers: drawings, and small marks that the mask missed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import Blob, Indices, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur, dilate, erode, keep_long
from inkpair.imaging.view import INK, View
from inkpair.layout.bands import Band, cover

_STEP = 2
"""Leftover ink is looked at on a grid of this many pixels."""
_EDGE = 0.04
"""Of the page's size. Ink no further in than this is the paper's edge, a binding or the desk."""
_WIDEST_DRAWN = 0.68
"""Of the page's width. A longer level line is ruling, or part of a table or an answer box."""
_TALLEST_DRAWN = 0.36
"""Of the page's height. A longer upright line is a margin or a frame."""
_BINDING = 0.16
"""Of the page's width: how far in a spiral binding may lie."""
_COILS = 200
"""Pixels. Blots all along such a stretch of the edge are a binding."""
_PROSE = 0.4
"""Of the page's width. A longer band is no label."""
_FULL_TABLE = 0.55
"""A wide frame with this much of its area written on is a table."""
# In letter heights.
_SMALLEST_DRAWING = 3.5
_SHORTEST_STROKE = 1.2
_LEAST_ART = 5
"""The summed height of a drawing's strokes. Underlines and ruling add nothing to it."""
_SMALLEST_MARK = 0.7
_DRAWING_GAP = 2.6


@dataclass(frozen=True, slots=True)
class Leftovers:
    drawings: list[Box]
    marks: list[Box]
    """About as tall as writing, so worth a try with the reader."""


def find_blots(view: View, letter: float) -> Mask:
    """Solid dark shapes and their rims: punched holes, a spiral binding, a scribbled-out number."""
    reach = max(3, 0.22 * letter)
    solid = keep_long(view.ink.level > INK, reach, DOWN)
    blots = dilate(dilate(solid, 2 * reach, DOWN), 2 * reach, ACROSS)
    coils = blur(blots[::4, ::4], _COILS / 8, DOWN) > 0.3
    edge = round(_BINDING * coils.shape[1])
    coils[:, edge : coils.shape[1] - edge] = False
    binding = dilate(dilate(coils, _COILS / 8, DOWN), 1, ACROSS).repeat(4, DOWN).repeat(4, ACROSS)
    return blots | binding[: blots.shape[0], : blots.shape[1]]


def find_leftovers(
    view: View, letters: Mask, letter: float, bands: Sequence[Band], blots: Mask
) -> Leftovers:
    shape = letters.shape
    level, upright, frames = _long_lines(view)
    clear = ~blots[::_STEP, ::_STEP] & ~frames
    strokes = (_coarse(letters) | upright) & clear
    free = ~cover(bands, shape, 0.85)[::_STEP, ::_STEP]
    art = _line_art(strokes & free, level & clear & free, letter)
    drawings = _find_drawings(art, [_place(band) for band in bands], shape, letter)
    loose = strokes & ~upright & ~cover(bands, shape, 1.3)[::_STEP, ::_STEP]
    marks = [
        box
        for box in _marks(loose, letter)
        if _is_inside(box, shape) and not any(d.holds(*box.centre) for d in drawings)
    ]
    return Leftovers(drawings, marks)


def _coarse(mask: Mask) -> Mask:
    return dilate(dilate(mask, 1, DOWN)[::_STEP], 1, ACROSS)[:, ::_STEP]


def _long_lines(view: View) -> tuple[Mask, Mask, Mask]:
    """Drawn level lines, drawn upright lines, and the paper's own margins and frames."""
    darkness = dilate(view.ink.level, 1, DOWN)[::_STEP, ::_STEP]
    height, width = darkness.shape

    def too_long(lines: Mask) -> Mask:
        blobs = find_blobs(dilate(lines, 6, ACROSS), 100)
        return paint([b for b in blobs if b.box.width > _WIDEST_DRAWN * width], lines.shape)

    ruling = darkness[too_long(darkness > INK // 4) & (darkness > INK // 4)]
    pen = darkness > (
        max(INK, 1.25 * np.percentile(ruling, 80)) if ruling.size > 4 * width else INK
    )
    upright = _coarse(view.ink.upright > INK)
    frames = [
        blob
        for blob in find_blobs(dilate(upright, 12, DOWN))
        if blob.box.height > _TALLEST_DRAWN * height
    ]
    framed = paint(frames, upright.shape)
    return pen & ~too_long(pen), upright & ~framed, dilate(framed, 2, ACROSS)


def _line_art(strokes: Mask, level: Mask, letter: float) -> list[Box]:
    """Strokes off the lines of writing that are too long to be a letter's tail."""
    boxes = (_in_view(blob.box) for blob in find_blobs(strokes | level, least_area=letter / 2))
    return [box for box in boxes if max(box.width / 2, box.height) > _SHORTEST_STROKE * letter]


def _find_drawings(
    art: Sequence[Box], writing: Sequence[Box], shape: tuple[int, ...], letter: float
) -> list[Box]:
    prose = [line for line in writing if line.width > _PROSE * shape[1]]
    text = Box.around(prose or [Box(0, 0, shape[1], shape[0])])
    art = [
        box
        for box in art
        if _is_inside(box, shape)
        and text.left < box.centre[0]
        and not any(
            box.grown(letter / 3).overlap(line) > box.width * box.height / 2 for line in prose
        )
    ]
    cores = [
        box
        for box in gather(art, _DRAWING_GAP * letter)
        if _is_drawing(box, [part for part in art if box.holds(*part.centre)], writing, letter)
        and sum(box.overlap(line) for line in prose) < 0.2 * box.width * box.height
    ]
    labels = [line for line in writing if line not in prose and line.left > text.left - letter]
    return gather([_with_labels(core, labels, art, letter) for core in cores], 0)


def _with_labels(core: Box, labels: Sequence[Box], art: Sequence[Box], letter: float) -> Box:
    """Take in the short writing beside a drawing, and that right above or below its middle."""
    for _ in range(2):
        beside = Box(core.left - 8 * letter, core.top, core.right + 8 * letter, core.bottom)
        over = Box(core.left, core.top - letter, core.right, core.bottom + letter)
        near = [box for box in (*labels, *art) if beside.holds(*box.centre)]
        near += [box for box in labels if over.overlap(box) and box.left > core.left + letter]
        core = Box.around([core, *near])
    return core


def _is_drawing(box: Box, art: Sequence[Box], writing: Sequence[Box], letter: float) -> bool:
    """A box around one answer is no drawing, nor is a table."""
    labels = [line for line in writing if box.holds(*line.centre)]
    full = sum(box.overlap(line) for line in labels) / (box.width * box.height)
    return (
        min(box.width, box.height) > _SMALLEST_DRAWING * letter
        and sum(max(0, part.height - letter / 2) for part in art) > _LEAST_ART * letter
        and not (len(labels) == 1 and box.height < 2.3 * labels[0].height)
        and not (full > _FULL_TABLE and len(labels) > 5 and box.width > 25 * letter)
    )


def _marks(loose: Mask, letter: float) -> list[Box]:
    reach, totals = 0.6 * letter / _STEP, _running_totals(loose)
    blobs = find_blobs(erode(dilate(dilate(loose, 1, DOWN), reach, ACROSS), reach, ACROSS))
    return [
        _in_view(blob.box)
        for blob in blobs
        if (blob.box.height - 2) * _STEP > _SMALLEST_MARK * letter and _count(blob, totals) > letter
    ]


def _running_totals(mask: Mask) -> Indices:
    return np.pad(mask, ((0, 0), (1, 0))).cumsum(ACROSS)


def _count(blob: Blob, totals: Indices) -> int:
    return int((totals[blob.rows, blob.stops] - totals[blob.rows, blob.starts]).sum())


def _in_view(box: Box) -> Box:
    return Box(*(_STEP * edge for edge in box))


def _place(band: Band) -> Box:
    """Where it lies in the view, which is not flattened."""
    return band.box.moved(0, float(band.ys.mean()) - band.box.centre[1])


def _is_inside(box: Box, shape: tuple[int, ...]) -> bool:
    x, y = box.centre
    return _EDGE < x / shape[1] < 1 - 2 * _EDGE and _EDGE < y / shape[0] < 1 - _EDGE


def gather(boxes: Sequence[Box], gap: float) -> list[Box]:
    """Merge boxes until none lies within `gap` of another."""
    gathered: list[Box] = []
    for box in boxes:
        while near := [other for other in gathered if box.grown(gap).overlap(other)]:
            gathered = [other for other in gathered if other not in near]
            box = Box.around([box, *near])
        gathered.append(box)
    return gathered
