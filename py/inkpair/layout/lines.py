"""From bands and what was read on them to a page's lines and figures, in reading order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Figure, Line, Pen, Piece, confidence_of
from inkpair.engines import Pixels
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.view import View
from inkpair.layout.bands import Band
from inkpair.layout.figures import figure_holding, make_figures, out_of_sight
from inkpair.layout.grid import align_to_cell_tops
from inkpair.layout.margin import Margin, find_margin
from inkpair.layout.order import put_in_order
from inkpair.layout.splits import split_inline_answers, split_number_from_label
from inkpair.layout.survey import Survey
from inkpair.numbering.markers import find_marker

_LEGIBLE_MARK = 0.5


def lay_out(
    grey: Pixels, view: View, survey: Survey, read: Sequence[tuple[Piece, Pen]], *, typed: bool
) -> tuple[tuple[Line, ...], tuple[Figure, ...]]:
    """`read` has an entry for each of the survey's bands, and then for each of its marks."""
    bands = survey.bands + survey.marks
    levels = [band.box for band in bands]
    levels = align_to_cell_tops(levels, view) if typed else levels
    margin = None if typed else find_margin(view, survey.bands)
    drawings = [view.box_on_page(box) for box in survey.drawings]
    legible, illegible = [], []
    for index, (band, level, (piece, pen)) in enumerate(zip(bands, levels, read, strict=True)):
        line = replace(line_of(band, piece, pen, view), level=_in_widths(level, view))
        if _has_text(line) if index < len(survey.bands) else _is_legible_mark(line):
            figure = figure_holding(line, drawings)
            legible.append(replace(line, figure=figure, margin=_beside(margin, band, view)))
        else:
            illegible.append(line.box)

    walls = [_in_widths(wall.box, view) for wall in find_blobs(survey.walls)]
    lines = tuple(
        half
        for line in put_in_order(legible, walls)
        for part in split_number_from_label(line, drawings)
        for half in split_inline_answers(part)
    )
    return lines, make_figures(drawings + out_of_sight(illegible, drawings, lines), lines, grey)


def line_of(band: Band, piece: Piece, pen: Pen, view: View) -> Line:
    return Line((piece,), _on_page(band, view), _in_widths(band.box, view), pen)


def _on_page(band: Band, view: View) -> Box:
    reach = band.thickness
    xs = np.concatenate([band.xs - reach / 2, band.xs + reach / 2])
    return view.box_around(xs, np.concatenate([band.ys - reach, band.ys + reach]))


def _in_widths(box: Box, view: View) -> Box:
    return Box(*(round(edge / view.grey.shape[1], 4) for edge in box))


def _beside(margin: Margin | None, band: Band, view: View) -> float | None:
    return None if margin is None else round(margin.at(band.ys[0]) / view.grey.shape[1], 4)


def _has_text(line: Line) -> bool:
    return line.awaits_reader or any(piece.words for piece in line.pieces)


def _is_legible_mark(line: Line) -> bool:
    marker = find_marker(line.text)
    unmistakable = marker.role or marker.style[-1:] in (")", ".")
    return bool(unmistakable) or confidence_of(line.words) > _LEGIBLE_MARK
