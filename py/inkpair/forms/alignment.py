"""Which page of the blank a scan shows, and how that page lies on it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.forms.blank import Blank
from inkpair.forms.furniture import letter_height
from inkpair.forms.landmarks import Landmarks, guess_warp, mark_blank, mark_scan
from inkpair.forms.patches import Patches
from inkpair.forms.picture import load_picture
from inkpair.forms.pixels import crop, widen
from inkpair.forms.warp import Points, Warp
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask, dilate, shrink
from inkpair.imaging.sheet import Sheet

_FEWEST_VOTES = 5
_RIVAL = 0.6
"""A page with this share of the best one's votes is laid on the scan too, and the two compared."""
_FOUND = 0.6
"""A patch that correlates this well with the scan is where it should be."""
_SAME_SHEET = 0.5
"""The share of the patches in view that must be found. The rest may be written over."""
_PRINT = 225
_FAR = 7
_HEAVY = 150
_ON_PAGE = 0.25
"""The share of the patches that must be in view."""


@dataclass(frozen=True)
class Pattern:
    """All that is worked out from a blank page's picture, once for a whole class."""

    grey: Pixels

    @cached_property
    def letter(self) -> float:
        return letter_height(self.grey)

    @cached_property
    def rings(self) -> Pixels:
        """How many pixels each is from print, up to `_FAR`. A picture or a bar code is all print."""
        near = self.grey < _PRINT
        rings = np.zeros_like(self.grey)
        for ring in range(_FAR):
            rings += ~near
            near = widen(near, 1) if ring % 2 else dilate(near, 1, DOWN) | dilate(near, 1, ACROSS)
        heavy = shrink(shrink(self.grey, 8), 5) < _HEAVY
        for y, x in np.argwhere(heavy).tolist():
            crop(
                rings, Box(x, y, x + 1, y + 1)._make(40 * e for e in (x, y, x + 1, y + 1)).grown(30)
            )[:] = 0
        return rings

    @cached_property
    def landmarks(self) -> Landmarks:
        return mark_blank(self.grey)

    @cached_property
    def coarse(self) -> Patches:
        return Patches.cut(self.grey, 6, 70)

    @cached_property
    def fine(self) -> Patches:
        return Patches.cut(self.grey, 2, 220)


@dataclass(frozen=True, slots=True)
class Alignment:
    sheet: int
    pattern: Pattern
    warp: Warp
    in_view: Mask
    """For each of the pattern's fine patches, whether it lies on the scan."""
    likeness: Floats
    """And how well it correlates with what is there."""

    @property
    def found(self) -> Mask:
        return self.likeness > _FOUND

    @property
    def is_sound(self) -> bool:
        return bool(
            self.in_view.sum() > _ON_PAGE * len(self.in_view)
            and self.found[self.in_view].mean() > _SAME_SHEET
        )

    def holds_near(self, box: Box) -> bool:
        """Whether the print in this box, if there is any, is where it should be."""
        near = [box.holds(x.real, x.imag) for x in self.pattern.fine.centres.tolist()]
        return bool(2 * np.count_nonzero(self.found[near]) >= sum(near))

    def share_in_view(self, box: Box, shape: tuple[int, ...]) -> float:
        xs, ys = np.linspace(box.left, box.right, 8), np.linspace(box.top, box.bottom, 8)
        return float(_lie_on(self.warp(xs + 1j * ys[:, None]), shape).mean())


@lru_cache(maxsize=24)
def pattern_of(picture: str) -> Pattern:
    return Pattern(load_picture(picture))


def align(sheet: Sheet, blank: Blank) -> Alignment | None:
    """None for a scan of some other sheet."""
    patterns = [pattern_of(page.picture) for page in blank.pages]
    scan = _Pyramid(sheet.grey)
    guesses = [
        (at, guess)
        for landmarks in mark_scan(sheet)
        for at, pattern in enumerate(patterns)
        if (guess := guess_warp(pattern.landmarks, landmarks, pattern.grey.shape))
    ]
    least = max(_FEWEST_VOTES, _RIVAL * max((guess.votes for _, guess in guesses), default=0))
    tried = [_refine(at, patterns[at], x.warp, scan) for at, x in guesses if x.votes >= least]
    sound = [alignment for alignment in tried if alignment.is_sound]
    if len(sound) > 1:
        return max(sound, key=lambda alignment: _print_explained(alignment, scan))
    return sound[0] if sound else None


class _Pyramid:
    def __init__(self, grey: Pixels) -> None:
        self.shape = grey.shape
        self._levels = {1: grey}

    def level(self, pixels: float) -> tuple[Pixels, int]:
        """The scan shrunk by about so many pixels to one, and by just how many."""
        factor = int(np.clip(round(pixels), 1, min(16, *self.shape)))
        if factor not in self._levels:
            self._levels[factor] = shrink(self._levels[1], factor)
        return self._levels[factor], factor


def _refine(sheet: int, pattern: Pattern, warp: Warp, scan: _Pyramid) -> Alignment:
    coarse, fine = pattern.coarse, pattern.fine
    scale = _scale(warp, pattern)
    for patches, curls in ((coarse, False), (coarse, True), (fine, True), (fine, True)):
        matches = patches.find(*scan.level(scale * patches.step), warp)
        warp = warp.refitted(matches, patches.step, curls=curls)
    in_view = _lie_on(warp(fine.centres), scan.shape)
    likeness = fine.likeness(*scan.level(scale * fine.step), warp)
    return Alignment(sheet, pattern, warp, in_view, likeness)


def _lie_on(points: Points, shape: tuple[int, ...]) -> Mask:
    xs, ys = points.real, points.imag
    return (xs > 0) & (xs < shape[1]) & (ys > 0) & (ys < shape[0])


def _scale(warp: Warp, pattern: Pattern) -> float:
    height, width = pattern.grey.shape
    return float(np.nan_to_num(abs(warp.step_at(np.array([complex(width, height) / 2]))[0])))


def _print_explained(alignment: Alignment, scan: _Pyramid) -> float:
    """Pages may differ by one digit, or one may have all the print of another and more."""
    step = 2
    printed = shrink(alignment.pattern.grey, step) < 160
    grey, shrunk = scan.level(_scale(alignment.warp, alignment.pattern) * step)
    xs, ys = ((axis / shrunk).astype(np.intp) for axis in alignment.warp.grid(*printed.shape, step))
    inked = grey.take(ys * grey.shape[1] + xs, mode="clip") < 200
    missing = np.count_nonzero(printed & ~dilate(dilate(inked, 1, DOWN), 1, ACROSS))
    return float(0.1 * np.count_nonzero(printed) - missing)
