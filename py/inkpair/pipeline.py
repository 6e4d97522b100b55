"""From a decoded page to its lines and figures. Tagging and pairing then work on whole scripts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Line, Page, Piece, confidence_of
from inkpair.engines import Engines, Scan
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.sheet import Sheet, clean_page
from inkpair.imaging.view import View, level_view
from inkpair.layout.bands import Band
from inkpair.layout.figures import figure_holding, make_figures, out_of_sight
from inkpair.layout.grid import align_to_cell_tops
from inkpair.layout.masks import detect_text, sift_letters, smear_text
from inkpair.layout.order import put_in_order
from inkpair.layout.splits import split_inline_answers
from inkpair.layout.strips import lay_track
from inkpair.layout.survey import Survey, survey_page
from inkpair.reading.draft import Cutting, Drafter, cut, is_typed

_PEN_SAMPLE = 4
"""So many long lines, all in print, make a page worth trying as typed."""
_LEGIBLE_MARK = 0.5


async def draft_page(
    scan: Scan, engines: Engines, known_words: frozenset[str] = frozenset()
) -> Page:
    sheet = clean_page(scan.pixels)
    view = level_view(sheet.grey)
    survey, cuttings = await _find_writing(sheet, view, engines)
    pieces = await Drafter(sheet, scan.text, engines, known_words).read(cuttings)

    bands = survey.bands + survey.marks
    levels = [band.box for band in bands]
    if is_typed(cuttings):
        levels = align_to_cell_tops(levels, view)
    found = [_line(view, *parts) for parts in zip(bands, levels, cuttings, pieces, strict=True)]
    count = len(survey.bands)
    legible = [line for line in found[:count] if _has_text(line)]
    legible += [line for line in found[count:] if _is_legible_mark(line)]

    drawings = [view.box_on_page(box) for box in survey.drawings]
    walls = [_in_widths(wall.box, view) for wall in find_blobs(survey.walls)]
    ordered = put_in_order([replace(x, figure=figure_holding(x, drawings)) for x in legible], walls)
    lines = tuple(part for line in ordered for part in split_inline_answers(line))
    unread = [line.box for line in found if line not in legible]
    figures = make_figures(drawings + out_of_sight(unread, drawings, lines), lines, sheet.grey)
    height, width = sheet.grey.shape
    return Page(scan.name, width, height, lines, figures)


async def _find_writing(sheet: Sheet, view: View, engines: Engines) -> tuple[Survey, list[Cutting]]:
    """Our own mask is as good as the detector's on a typed page, and far quicker."""
    letters, letter = sift_letters(view.ink.strokes)
    survey = survey_page(view, smear_text(letters, letter), letters, letter)
    if not engines.offers("ppocr"):
        return survey, _cut_all(sheet, view, survey.bands + survey.marks)
    longest = sorted(survey.bands, key=lambda band: -band.box.width)[:_PEN_SAMPLE]
    if is_typed(_cut_all(sheet, view, longest)):
        cuttings = _cut_all(sheet, view, survey.bands + survey.marks)
        if is_typed(cuttings):
            return survey, cuttings
    survey = survey_page(view, await detect_text(view, letter, engines), letters, letter)
    return survey, _cut_all(sheet, view, survey.bands + survey.marks)


def _cut_all(sheet: Sheet, view: View, bands: Sequence[Band]) -> list[Cutting]:
    return [cut(sheet, lay_track(band, view)) for band in bands]


def _line(view: View, band: Band, level: Box, cutting: Cutting, piece: Piece) -> Line:
    reach = band.thickness
    xs = np.concatenate([band.xs - reach / 2, band.xs + reach / 2])
    box = view.box_around(xs, np.concatenate([band.ys - reach, band.ys + reach]))
    return Line((piece,), box, _in_widths(level, view), cutting.pen)


def _in_widths(box: Box, view: View) -> Box:
    return Box(*(round(edge / view.grey.shape[1], 4) for edge in box))


def _has_text(line: Line) -> bool:
    return any(piece.words or piece.reader == "none" for piece in line.pieces)


def _is_legible_mark(line: Line) -> bool:
    return confidence_of(line.words) > _LEGIBLE_MARK
