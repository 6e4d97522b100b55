"""Writing beyond the blank's edges, where a sheet was printed on larger paper than its blank."""

from dataclasses import replace

import numpy as np

from inkpair.document import Box, Figure
from inkpair.forms.alignment import Alignment
from inkpair.forms.pixels import crop
from inkpair.forms.quality import brightness
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import shrink
from inkpair.imaging.sheet import Sheet
from inkpair.layout.figures import make_figures
from inkpair.layout.leftovers import gather

_STEP = 3
_INK = 170
_SIZES = (0.8, 8)
"""Letter heights. Anything larger is an edge, or something on the desk."""
_EDGE = 0.02
"""Of the scan. Nearer to its edge are the paper's own, and the scanner's."""
_PAPER = 0.85
"""Of the paper's brightness. What lies on anything darker is not on the sheet."""


def find_outskirts(sheet: Sheet, alignment: Alignment) -> tuple[Figure, ...]:
    """As pictures, with their boxes in the blank's coordinates."""
    height, width = alignment.pattern.grey.shape
    letter = alignment.pattern.letter
    page = Box(0, 0, width, height).grown(-_EDGE * height)
    view = Box(0, 0, *sheet.grey.shape[::-1]).grown(-_EDGE * max(sheet.grey.shape))
    blobs = find_blobs(shrink(sheet.grey, _STEP) < _INK, least_area=6)
    boxes = [Box(*(_STEP * edge for edge in blob.box)) for blob in blobs]
    places = alignment.warp.back(np.array([complex(*box.centre) for box in boxes], complex))
    least, most = (size * letter * alignment.scale for size in _SIZES)
    outside = [
        box
        for box, place in zip(boxes, places.tolist(), strict=True)
        if not page.holds(place.real, place.imag)
        and least < box.height < most
        and least / 2 < box.width < 2 * most
        and view.holds(*box.centre)
        and _is_on_paper(box.grown(least), sheet)
    ]
    figures = make_figures(gather(outside, most / 2), [], sheet.grey)
    return tuple(replace(x, box=_on_blank(x.box, alignment)) for x in figures)


def _is_on_paper(box: Box, sheet: Sheet) -> bool:
    """Along the paper's edge, half of what is around is desk."""
    around = np.percentile(crop(sheet.colour, box).max(axis=2), 35)
    return bool(around > _PAPER * brightness(sheet))


def _on_blank(box: Box, alignment: Alignment) -> Box:
    corners = alignment.warp.back(np.array([complex(x, y) for x in box[::2] for y in box[1::2]]))
    return Box(corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max())
