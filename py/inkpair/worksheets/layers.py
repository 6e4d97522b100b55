"""Finding and reading a sheet's print and its handwriting, each as if the other were not there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkpair.document import Box, Line
from inkpair.engines import Engines
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, erode
from inkpair.imaging.view import Ink
from inkpair.layout.bands import STEP, Band, band_over, cover, find_bands, fit_ends
from inkpair.layout.flow import Flow
from inkpair.layout.leftovers import find_blots, find_leftovers
from inkpair.layout.lines import line_of
from inkpair.layout.look import Look
from inkpair.layout.masks import detect_text, sift_letters, smear_text
from inkpair.layout.survey import Survey, survey_page
from inkpair.reading.draft import Cutting, Drafter
from inkpair.worksheets.closeup import ZOOM, fill, grown
from inkpair.worksheets.inks import Inks

_TALLEST_CELL = 70
"""Pixels of the closeup: 12 mm. A taller cell is a table's, and holds more than a letter."""
_FRINGE = 2
"""Pixels of the closeup by which ink fades out beyond its mask."""
# In heights of the print's small letters.
_LETTER_GAP = 0.4
_SMALLEST_WORD = 0.6
_MOST_TOUCHED = 5
"""How far a line of print may go on under a pen's stroke."""
_ABOVE, _BELOW = 0.95, 0.55
"""How far print reaches from the middle of its line, but for its tails."""


@dataclass(frozen=True, slots=True)
class Layer:
    look: Look
    bands: list[Band]


def print_layer(look: Look, inks: Inks) -> Layer:
    with_signs = inks.closeup.in_view(inks.printed)
    letters, letter = sift_letters(with_signs)
    gaps = [box._replace(top=box.top - 1.5 * inks.letter) for box in inks.ruling.boxes]
    under_print = dilate(inks.printed, inks.letter, DOWN)
    walls = fill([*gaps, *inks.boxes], inks.printed.shape) & ~dilate(
        under_print, inks.letter, ACROSS
    )
    walls = inks.closeup.in_view(walls | paint(inks.ruling.walls, walls.shape))
    found = find_bands(smear_text(letters, letter), walls, letter)
    bands = [_over_touched(fit_ends(band, with_signs, walls), inks) for band in found]
    own = inks.printed | (inks.written & fill(_cores(bands, inks.letter), inks.printed.shape))
    return Layer(_only(look, inks, own, inks.closeup.ink & ~own), bands)


def _over_touched(band: Band, inks: Inks) -> Band:
    """On to its full stop, and over letters that are joined to a tick or a ring, as if written."""
    reach, gap = round(_MOST_TOUCHED * inks.letter), max(2, round(_LETTER_GAP * inks.letter))

    def further(x: float, y: float, step: int) -> float:
        rows = slice(max(0, round(y - inks.letter / 2)), round(y + _BELOW * inks.letter))
        columns = (round(x) + step * np.arange(reach)).clip(0, inks.written.shape[1] - 1)
        inked = np.flatnonzero(
            (inks.written[rows, columns] | inks.printed[rows, columns]).any(axis=0)
        )
        breaks = np.flatnonzero(np.diff(inked, prepend=0, append=reach + 2 * gap) > gap + 1)
        return float(inked[breaks[0] - 1]) / ZOOM if breaks[0] else 0

    left = band.xs[0] - further(band.box.left * ZOOM, band.ys[0] * ZOOM, -1)
    right = band.xs[-1] + further(band.box.right * ZOOM, band.ys[-1] * ZOOM, 1)
    xs = np.linspace(left, right, 1 + round((right - left) / STEP))
    ys, thicknesses = (np.interp(xs, band.xs, values) for values in (band.ys, band.thicknesses))
    return Band(xs, ys, thicknesses, band.flow)


def _cores(bands: Sequence[Band], letter: float) -> list[Box]:
    """Short stretches that together cover the lines of print, however they slant."""
    cores = []
    for band in bands:
        xs = ZOOM * np.linspace(band.box.left, band.box.right, 2 + len(band.xs) // 12)
        ys = ZOOM * band.middle(xs / ZOOM)
        for left, right, y in zip(xs, xs[1:], (ys[1:] + ys[:-1]) / 2, strict=False):
            cores.append(Box(left, y - _ABOVE * letter, right, y + _BELOW * letter))
    return cores


async def hand_layer(
    look: Look, inks: Inks, written: Mask, printed: Layer, engines: Engines
) -> tuple[Look, Survey]:
    """`written` is the writer's ink, less any marks on options. Solid lines stay in the picture
    that is read, since the reader does worse on letters from which they were cut."""
    ruling, closeup = inks.ruling, inks.closeup
    others = closeup.ink & ~written
    own = _only(look, inks, written | ruling.solid, others & ~ruling.solid)
    letters, letter = sift_letters(closeup.in_view(written))
    view = replace(
        own.view, ink=_ink_within(look.view.ink, closeup.in_view(grown(written, 1)), letters)
    )
    if not letters.any():
        text = letters
    elif engines.offers("ppocr"):
        text = await detect_text(view, letter, engines) & grown(letters, letter)
    else:
        text = smear_text(letters, letter)
    survey = survey_page(view, text, letters, letter, _walls_for_hand(inks, written))
    flow = printed.bands[0].flow
    drawings = survey.drawings + _printed_drawings(look, inks, printed)
    marks = survey.marks + _missed(closeup.in_view(written), survey, inks.letter / ZOOM, flow)
    survey = Survey(_along(flow, survey.bands), _along(flow, marks), drawings, survey.walls)
    return replace(own, view=view), survey


def _missed(written: Mask, survey: Survey, letter: float, flow: Flow) -> list[Band]:
    """Short answers in a small hand, which pass for specks on a page of writing."""
    loose = written & ~cover(survey.bands + survey.marks, written.shape, 1.2)
    groups = find_blobs(erode(dilate(dilate(loose, 1, DOWN), letter, ACROSS), letter, ACROSS))
    boxes = [group.box for group in groups if group.box.height > _SMALLEST_WORD * letter + 2]
    free = [
        x for x in boxes if x.width > 2 and not any(y.holds(*x.centre) for y in survey.drawings)
    ]
    return [band_over(box, max(letter, box.height / 1.8), flow) for box in free]


def _printed_drawings(look: Look, inks: Inks, printed: Layer) -> list[Box]:
    letters, letter = printed.look.letters, inks.letter / ZOOM
    view = replace(look.view, ink=_ink_within(look.view.ink, letters, letters))
    return find_leftovers(view, letters, letter, printed.bands, find_blots(view, letter)).drawings


def _walls_for_hand(inks: Inks, written: Mask) -> Mask:
    """Print and a table's sides part two answers, except where the writing runs across them."""
    sides = [wall for wall in inks.ruling.walls if not parts_letters(wall, inks)]
    walls = paint(sides, written.shape) | dilate(inks.printed, inks.letter, DOWN)
    reach = 0.7 * inks.letter
    crossed = erode(dilate(dilate(written, inks.letter, DOWN), reach, ACROSS), reach, ACROSS)
    return inks.closeup.in_view(walls & ~crossed)


def parts_letters(wall: Blob, inks: Inks) -> bool:
    """Whether it is one of a row of uprights that make a box for each letter."""
    box = wall.box
    reach = box._replace(left=box.left - 3.3 * box.height, right=box.right + 3.3 * box.height)
    near = sum(reach.holds(*other.box.centre) for other in inks.ruling.walls)
    return near > 3 and box.height < _TALLEST_CELL


def _along(flow: Flow, bands: Sequence[Band]) -> list[Band]:
    """The print shows how the page curves, better than a few written words do."""
    return [replace(band, flow=flow) for band in bands]


def _ink_within(ink: Ink, own: Mask, letters: Mask) -> Ink:
    return Ink(letters, ink.faint & own, ink.level * own, ink.upright * own)


def _only(look: Look, inks: Inks, own: Mask, others: Mask) -> Look:
    erased = grown(others, _FRINGE) & ~(grown(own, 1) & ~others)
    sheet = replace(look.sheet, grey=inks.closeup.erase(look.sheet.grey, erased))
    grey = np.where(inks.closeup.in_view(erased), np.uint8(255), look.view.grey)
    return replace(
        look, sheet=sheet, view=replace(look.view, grey=grey), letters=inks.closeup.in_view(own)
    )


async def read_layer(
    look: Look, bands: Sequence[Band], cuttings: Sequence[Cutting], drafter: Drafter, printed: float
) -> list[Line]:
    """A line for each band. `printed` is the probability of print that they are all given."""
    cuttings = [replace(x, pen=replace(x.pen, printed=printed)) for x in cuttings]
    pieces = await replace(drafter, sheet=look.sheet, mixed=True).read(cuttings)
    read = zip(bands, pieces, cuttings, strict=True)
    return [line_of(band, piece, cutting.pen, look.view) for band, piece, cutting in read]
