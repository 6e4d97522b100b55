"""Where a page's writing and drawings are, before any of it is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from inkpair.document import Box
from inkpair.imaging.filters import Mask
from inkpair.imaging.view import View
from inkpair.layout.bands import Band, band_over, find_bands, fit_ends
from inkpair.layout.flow import fit_flow
from inkpair.layout.leftovers import find_blots, find_leftovers
from inkpair.layout.masks import find_walls

_LARGEST_LETTER = 45
"""Pixels: over a centimetre on A4."""


@dataclass(frozen=True, slots=True)
class Survey:
    bands: list[Band]
    marks: list[Band]
    """Ink that the mask missed. It is text only if a reader makes sense of it."""
    drawings: list[Box]
    walls: Mask

    def keeping(self, kept: Sequence[bool]) -> Self:
        """`kept` has an entry for each band, and then for each mark."""
        marks = compress(self.marks, kept[len(self.bands) :])
        return replace(self, bands=[*compress(self.bands, kept)], marks=[*marks])


def survey_page(
    view: View, text: Mask, letters: Mask, letter: float, walls: Mask | None = None
) -> Survey:
    """No band crosses `walls`, which are found from the text unless they are known."""
    blots = find_blots(view, letter)
    clean = letters & ~blots
    walls = find_walls(view, text, letter) if walls is None else walls
    bands = find_bands(text, walls, letter)
    bands = [fit_ends(band, clean, walls) for band in bands if _is_writing(band, blots, letter)]
    leftovers = find_leftovers(view, letters, letter, bands, blots)
    flow = bands[0].flow if bands else fit_flow([])
    marks = [band_over(box, max(letter, box.height / 1.8), flow) for box in leftovers.marks]
    return Survey(bands, marks, leftovers.drawings, walls)


def _is_writing(band: Band, blots: Mask, letter: float) -> bool:
    """A mask may take a punched hole, or a small round drawing, for one letter."""
    blotted = blots[band.ys.astype(np.intp), band.xs.astype(np.intp)].mean() > 0.8
    huge = band.thickness > max(_LARGEST_LETTER, 3 * letter)
    return band.box.width > 5 * band.thickness or not (blotted or huge)
