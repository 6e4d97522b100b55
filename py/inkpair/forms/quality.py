"""Whether a scan is too blurred or too dark to be trusted. Neither check needs a blank."""

import numpy as np

from inkpair.document import Fault
from inkpair.forms.pixels import crop
from inkpair.imaging.filters import shrink
from inkpair.imaging.sheet import Sheet

_DARKEST_PAPER = 70
"""Of 255. In less light, a phone's noise is as strong as pencil."""
_SIDE = 1100
"""Sharpness is judged on a page of about this many pixels."""
_SOFTEST = 0.3
"""The steepest edges climb at least this share of the ink's darkness in one pixel."""
_FEWEST_INKED = 200


def picture_faults(sheet: Sheet) -> tuple[Fault, ...]:
    checks: dict[Fault, bool] = {
        "blurred": 0 < sharpness(sheet) < _SOFTEST,
        "dark": brightness(sheet) < _DARKEST_PAPER,
    }
    return tuple(fault for fault, found in checks.items() if found)


def brightness(sheet: Sheet) -> float:
    return float(np.percentile(crop(sheet.colour, sheet.paper)[::16, ::16].max(axis=2), 75))


def sharpness(sheet: Sheet) -> float:
    """0 for a page with too little ink to tell."""
    paper = crop(sheet.grey, sheet.paper)
    step = max(1, round(max(paper.shape) / _SIDE))
    ink = 255 - shrink(paper, min(step, *paper.shape)).astype(np.int16)
    inked = ink[1:, 1:] > 60
    if np.count_nonzero(inked) < _FEWEST_INKED:
        return 0
    here = ink[1:, 1:][inked]
    slopes = np.maximum(here - ink[:-1, 1:][inked], here - ink[1:, :-1][inked])
    pixel = max(paper.shape) / step / _SIDE
    return float(np.percentile(slopes, 90) / np.percentile(here, 90) * pixel)
