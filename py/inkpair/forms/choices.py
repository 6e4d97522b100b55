"""The marks on a page's choices. The ink that is left is writing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.forms.blank import Field, Option
from inkpair.forms.ink import Ink
from inkpair.forms.pixels import crop, inked_part, whole_pixels
from inkpair.imaging.blobs import Blob, paint
from inkpair.worksheets.marks import judge_marks

_CLOSE = 0.3
"""Letter heights around a target within which a mark is looked for under the print."""
_ROOM = 4
"""Letter heights around a field that its marks may reach into."""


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
    room = Box.around([field.box, *(option.box for option in field.options)]).grown(_ROOM * letter)
    left, top, _, _ = whole_pixels(room, ink.grey.shape)
    own = paint(blobs, ink.grey.shape)
    targets = [option.target or option.box for option in field.options]
    hidden = np.zeros_like(own)
    crop(hidden, room)[:] = ink.among_print(room)
    for close in (target.grown(_CLOSE * letter) for target in targets):
        if np.count_nonzero(crop(hidden, close)) > letter:
            crop(own, close)[:] |= crop(hidden, close)
    verdict = judge_marks(
        crop(own, room),
        [option.box.moved(-left, -top) for option in field.options],
        [target.moved(-left, -top) for target in targets],
        letter,
    )
    own[:] = False
    crop(own, room)[:] = verdict.used
    box = inked_part(own, room)
    if not box:
        return None, list(blobs)
    chosen = tuple(field.options[at] for at in verdict.chosen)
    unclear = verdict.unclear or (len(chosen) > 1 and not field.several)
    return Marked(chosen, unclear, box), [x for x in blobs if not own[x.rows[0], x.starts[0]]]
