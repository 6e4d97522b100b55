"""The marks on a page's choices. The ink that is left is writing.

Lengths are in letter heights.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.forms.blank import Field, Option
from inkpair.forms.furniture import PRINT
from inkpair.forms.ink import Ink
from inkpair.forms.pixels import crop, inked_part, whole_pixels
from inkpair.imaging.blobs import Blob, paint
from inkpair.worksheets.marks import judge_marks

_ROOM = 4
"""How far out of a field its marks may reach."""
_CLOSE = 0.3
"""How far around a target a mark is looked for under the print."""
_TRACE = 0.7
"""In pixels for each of a letter's height: ink on a target that is too much to call it unmarked."""
_HEAVIER = 1.2
"""A target with so many times the ink of another, print for print, may hide a whole mark."""


@dataclass(frozen=True, slots=True)
class Marked:
    options: tuple[Option, ...]
    unclear: bool
    box: Box
    """Around the marks."""


def find_marks(
    ink: Ink, blobs: Sequence[Blob], field: Field, letter: float
) -> tuple[Marked | None, list[Blob]]:
    """What is marked, if anything, and those of the field's blobs that are no marks."""
    around = Box.around([field.box, *(option.box for option in field.options)])
    room = Box(*whole_pixels(around.grown(_ROOM * letter), ink.grey.shape))
    options = [option.box.moved(-room.left, -room.top) for option in field.options]
    targets = [(x.target or x.box).moved(-room.left, -room.top) for x in field.options]
    closely = [target.grown(_CLOSE * letter) for target in targets]

    page = paint(blobs, ink.grey.shape)
    own, hidden = crop(page, room), ink.among_print(room)
    for close in closely:
        if np.count_nonzero(crop(hidden, close)) > letter:
            crop(own, close)[:] |= crop(hidden, close)
    verdict = judge_marks(own, options, targets, letter)
    if box := inked_part(verdict.used, room.moved(-room.left, -room.top)):
        chosen = tuple(field.options[at] for at in verdict.chosen)
        unclear = verdict.unclear or (len(chosen) > 1 and not field.several)
        own &= ~verdict.used
        rest = [blob for blob in blobs if page[blob.rows[0], blob.starts[0]]]
        return Marked(chosen, unclear, box.moved(room.left, room.top)), rest
    traces = hidden | (crop(ink.grey, room) < PRINT)
    is_touched = any(np.count_nonzero(crop(traces, x)) > _TRACE * letter for x in closely)
    weights = [ink.heaviness(close.moved(room.left, room.top)) for close in closely]
    is_heavier = max(weights) > _HEAVIER * min(weights)
    return Marked((), True, field.box) if is_touched or is_heavier else None, list(blobs)
