"""The margin line of ruled paper. Question numbers are written left of it, and lists are not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.imaging.filters import ACROSS, Floats, keep_long
from inkpair.imaging.view import INK, View
from inkpair.layout.bands import Band

_SLABS = 10
"""The line is looked for in this many slices of the page, since it may lean and curve."""
_FURTHEST = 0.09
"""Of the page's width, from where the text starts. Further off is the paper's edge or a table."""
_EDGE = 0.04


@dataclass(frozen=True, slots=True)
class Margin:
    ys: Floats
    xs: Floats

    def at(self, y: float) -> float:
        return float(np.interp(y, self.ys, self.xs))


def find_margin(view: View, bands: Sequence[Band]) -> Margin | None:
    height, width = view.grey.shape
    starts = [band.xs[0] for band in bands if band.box.width > width / 4]
    if not starts or height < 4 * _SLABS:
        return None
    start = np.percentile(starts, 60)
    left, right = round(max(_EDGE * width, start - _FURTHEST * width)), round(start + 12)
    window = view.ink.upright[: height // _SLABS * _SLABS, left:right]
    if not window.size:
        return None
    slabs = np.median(window.reshape(_SLABS, height // _SLABS, -1)[:, ::4], axis=1)
    ridges = slabs - keep_long(slabs, 5, ACROSS)
    found = np.flatnonzero(ridges.max(axis=1) > INK / 5)
    if len(found) < _SLABS / 2:
        return None
    return Margin(
        (found + 0.5) * height / _SLABS, left + ridges[found].argmax(axis=1).astype(float)
    )
