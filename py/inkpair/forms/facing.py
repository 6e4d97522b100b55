"""A scan of two pages side by side, where the blank has them one at a time.

The page that aligns shows where the fold is, whichever way up the scan lies. So a blank that is
itself a wide sheet is never cut.
"""

from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.forms.alignment import Alignment
from inkpair.forms.placing import turns_of
from inkpair.forms.quality import brightness
from inkpair.forms.warp import Points
from inkpair.imaging.filters import turn
from inkpair.imaging.sheet import Sheet
from inkpair.layout.spread import split_along

_SPOTS = np.linspace(0.05, 0.95, 160)
"""Where a page is looked for, across and down it. Its edges and the fold may be dark."""
_IN_VIEW = 0.6
_PAPER = 0.7
"""Of the paper's brightness. Anything darker is the desk."""
_INK, _WRITTEN = 128, 0.001
"""A facing page has ink at this share of its spots: about one line of writing."""


@dataclass(frozen=True, slots=True)
class Spread:
    turns: int
    leaves: list[Sheet]
    """The left and the right, after those quarter turns clockwise."""


def find_spread(sheet: Sheet, alignment: Alignment) -> Spread | None:
    height, width = alignment.pattern.grey.shape
    left, right = alignment.warp(np.array([[0, 1j * height], [width, width + 1j * height]]))
    ink, fold = max(
        ((_ink_beyond(edge, far, sheet), edge) for edge, far in ((left, right), (right, left))),
        key=lambda side: side[0],
    )
    if ink < _WRITTEN:
        return None
    turns = turns_of(alignment.warp, width, height)
    for _ in range(turns):
        fold = fold * 1j + len(sheet.grey) - 1
        sheet = _turned(sheet)
    return Spread(turns, split_along(sheet, fold.real, fold.imag))


def _ink_beyond(edge: Points, far: Points, sheet: Sheet) -> float:
    """On the page that would lie beyond this edge. Each edge is given by its top and its foot."""
    own, other = (top + _SPOTS[:, None] * (foot - top) for top, foot in (edge, far))
    spots = own + _SPOTS * (own - other)
    height, width = sheet.grey.shape
    seen = (spots.real > 0) & (spots.real < width) & (spots.imag > 0) & (spots.imag < height)
    if seen.mean() < _IN_VIEW:
        return 0
    where = spots.imag[seen].astype(np.intp), spots.real[seen].astype(np.intp)
    if np.median(sheet.colour[where].max(axis=1)) < _PAPER * brightness(sheet):
        return 0
    return float((sheet.grey[where] < _INK).mean())


def _turned(sheet: Sheet) -> Sheet:
    height, (left, top, right, bottom) = len(sheet.grey), sheet.paper
    colour, grey = (turn(x, 1) for x in (sheet.colour, sheet.grey))
    return Sheet(colour, grey, Box(height - bottom, left, height - top, right))
