"""All that is worked out from a blank page's picture, once for a whole class."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from inkpair.engines import Pixels
from inkpair.forms.furniture import PRINT, letter_height
from inkpair.forms.landmarks import Landmarks, mark_blank
from inkpair.forms.patches import Patches
from inkpair.forms.picture import load_picture
from inkpair.forms.pixels import crop, widen
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import ACROSS, DOWN, dilate

_RINGS = 7
_PICTURE_SIDE, _PICTURE_INK = 4, 0.4
"""Print so many letter heights both ways, and so much of it ink, is a photograph or bar code."""


@dataclass(frozen=True)
class Pattern:
    grey: Pixels

    @cached_property
    def letter(self) -> float:
        return letter_height(self.grey)

    @cached_property
    def landmarks(self) -> Landmarks:
        return mark_blank(self.grey)

    @cached_property
    def coarse(self) -> Patches:
        return Patches.cut(self.grey, step=6, most=70)

    @cached_property
    def fine(self) -> Patches:
        return Patches.cut(self.grey, step=2, most=300)

    @cached_property
    def rings(self) -> Pixels:
        """How many pixels each is from print, up to `_RINGS`. A bar code differs on each copy."""
        near = self.grey < PRINT
        for box in (blob.box for blob in find_blobs(widen(near, 2))):
            is_large = min(box.width, box.height) > _PICTURE_SIDE * self.letter
            if is_large and crop(near, box).mean() > _PICTURE_INK:
                crop(near, box)[:] = True
        rings = np.zeros_like(self.grey)
        for ring in range(_RINGS):
            rings += ~near
            near = widen(near, 1) if ring % 2 else dilate(near, 1, DOWN) | dilate(near, 1, ACROSS)
        return rings


@lru_cache(maxsize=24)
def pattern_of(picture: str) -> Pattern:
    return Pattern(load_picture(picture))
