"""Two facing pages in one scan. Each is read by itself, and their lines make one `Page`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inkpair.document import Box, Figure, Line, Page
from inkpair.engines import Tensor
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur, dilate, keep_long
from inkpair.imaging.sheet import Sheet
from inkpair.imaging.view import INK, View
from inkpair.layout.look import Look

_ASPECTS = (1.1, 2.1)
"""Width over height, from two tall phone photos to two square pages."""
_OFF_CENTRE = 0.06
"""How far from the middle the fold may be, as a share of the width."""
_CLEAR = 0.12
"""The fold has no more than this share of the ink that is usual down the page."""
_FILLED = 0.5
"""The share of its width that a left page's writing spans. Labels beside answers span less."""
_MOST_ROWS = 18
"""More dark lines than this at the middle are the paper's ruling, and fewer a table's."""


def split_spread(look: Look) -> list[Sheet]:
    """The left page and the right; or nothing, for a single page."""
    view = look.view
    fold = _find_fold(view, look.letters, look.letter)
    if fold is None:
        return []
    return split_along(look.sheet, *view.to_page(np.full(2, fold), np.array([0.0, len(view.grey)])))


def split_along(sheet: Sheet, xs: Tensor, ys: Tensor) -> list[Sheet]:
    """Each side of the fold through two points, with the other side whitened."""
    height, width = sheet.grey.shape
    folds = xs[0] + (np.arange(height) - ys[0]) * (xs[1] - xs[0]) / (ys[1] - ys[0])
    is_left = np.arange(width) < folds[:, None]
    left = sheet.paper._replace(right=min(width, folds.max()))
    right = sheet.paper._replace(left=max(0, folds.min()))
    return [
        Sheet(sheet.colour, np.where(side, sheet.grey, np.uint8(255)), Box(*map(round, paper)))
        for side, paper in ((is_left, left), (~is_left, right))
    ]


def _find_fold(view: View, letters: Mask, letter: float) -> float | None:
    width = letters.shape[1]
    if not _ASPECTS[0] < view.paper.width / view.paper.height < _ASPECTS[1]:
        return None
    stems = keep_long(letters, 2, DOWN)  # Ruling bends at a fold, and then passes for strokes.
    ink = blur(dilate(stems, letter / 4, ACROSS).sum(axis=0), letter / 2, 0)
    usual = np.percentile(ink, 75)
    off_centre = np.abs(np.arange(width) / width - 0.5)
    fold = int(np.where(off_centre < _OFF_CENTRE, ink + usual * off_centre, np.inf).argmin())
    written = np.flatnonzero(ink > _CLEAR * usual)
    on_left = written[written < fold]
    if ink[fold] > _CLEAR * usual or not on_left.size or not stems[:, fold:].any():
        return None
    if on_left.size < _FILLED * fold or _is_in_table(view, fold, letter):
        return None
    return float(fold)


def _is_in_table(view: View, x: int, letter: float) -> bool:
    """Lines at the top and the foot may be the paper's own edges."""
    reach, edge = round(3 * letter), len(view.grey) // 20
    level = view.ink.level[edge:-edge, max(0, x - reach) : x + reach] > INK
    widths = [rule.box.width for rule in find_blobs(level) if rule.box.width > letter]
    return widths.count(level.shape[1]) > 1 and len(widths) < _MOST_ROWS


def join_spread(left: Page, right: Page) -> Page:
    """The right page goes on under the left, as a second column would."""
    drop = _foot(left.lines) - min((line.level.top for line in right.lines), default=0)

    def later_line(line: Line) -> Line:
        figure = None if line.figure is None else line.figure + len(left.figures)
        return replace(line, level=line.level.moved(0, drop), figure=figure)

    def later_figure(figure: Figure) -> Figure:
        return replace(figure, after=figure.after + len(left.lines))

    sheet, facing, *_ = (*left.sheets, *right.sheets, None, None)
    return replace(
        left,
        sheet=sheet,
        facing=facing,
        faults=tuple(dict.fromkeys(left.faults + right.faults)),
        lines=(*left.lines, *map(later_line, right.lines)),
        figures=(*left.figures, *map(later_figure, right.figures)),
    )


def _foot(lines: Sequence[Line]) -> float:
    return max((line.level.bottom + line.level.height / 2 for line in lines), default=0)
