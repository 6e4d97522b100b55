"""Which page of the blank a scan shows, and how that page lies on it."""

from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.forms.blank import Blank
from inkpair.forms.landmarks import guess_warp, mark_scan
from inkpair.forms.pattern import Pattern, pattern_of
from inkpair.forms.pixels import widen
from inkpair.forms.warp import Points, Warp
from inkpair.imaging.filters import Mask, shrink
from inkpair.imaging.sheet import Sheet

_FEWEST_VOTES = 5
_RIVAL = 0.6
"""A page with this share of the best one's votes is laid on the scan too, and the two compared."""
_FOUND = 0.6
"""A patch that correlates this well with the scan is where it should be."""
_SAME_SHEET = 0.55
"""The share of the patches in view that must be found. The rest may be written over."""
_ON_PAGE = 0.25
"""The share of the patches that must be in view."""
_MISSING_PRINT = 10
"""A pixel of print that the scan lacks counts against a page as much as so many count for it."""


@dataclass(frozen=True, slots=True)
class Alignment:
    sheet: int
    pattern: Pattern
    warp: Warp
    shape: tuple[int, ...]
    """The scan's."""
    found: Mask
    """For each of the pattern's fine patches, whether it is where the warp puts it."""

    @property
    def scale(self) -> float:
        return _scale(self.warp, self.pattern)

    @property
    def in_view(self) -> Mask:
        return self._shows(self.pattern.fine.centres)

    @property
    def share_found(self) -> float:
        return int(self.found.sum()) / max(1, int(self.in_view.sum()))

    @property
    def is_sound(self) -> bool:
        return self.share_found > _SAME_SHEET and bool(self.in_view.mean() > _ON_PAGE)

    def holds_in(self, box: Box) -> bool:
        """Whether most of the print in this box, if there is any, is where it should be."""
        near = [box.holds(x.real, x.imag) for x in self.pattern.fine.centres.tolist()]
        return 2 * int(self.found[near].sum()) >= sum(near)

    def share_in_view(self, box: Box) -> float:
        xs, ys = np.linspace(box.left, box.right, 8), np.linspace(box.top, box.bottom, 8)
        return float(self._shows(xs + 1j * ys[:, None]).mean())

    def _shows(self, points: Points) -> Mask:
        seen, (height, width) = self.warp(points), self.shape
        return (seen.real > 0) & (seen.real < width) & (seen.imag > 0) & (seen.imag < height)


def align(sheet: Sheet, blank: Blank) -> Alignment | None:
    """None for a scan of some other sheet."""
    patterns = [pattern_of(page.picture) for page in blank.pages]
    guesses = [
        (at, guess)
        for landmarks in mark_scan(sheet)
        for at, pattern in enumerate(patterns)
        if (guess := guess_warp(pattern.landmarks, landmarks, pattern.grey.shape))
    ]
    least = max(_FEWEST_VOTES, _RIVAL * max((guess.votes for _, guess in guesses), default=0))
    scan = _Pyramid(sheet.grey)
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
    likeness = fine.likeness(*scan.level(scale * fine.step), warp)
    return Alignment(sheet, pattern, warp, scan.shape, likeness > _FOUND)


def _scale(warp: Warp, pattern: Pattern) -> float:
    """Pixels of the scan for each of the blank's."""
    height, width = pattern.grey.shape
    return abs(warp.step_at(complex(width, height) / 2))


def _print_explained(alignment: Alignment, scan: _Pyramid) -> int:
    """Pages may differ by one digit, or one may have all the print of another and more."""
    printed = alignment.pattern.grey < 128
    grey, _ = scan.level(1)
    ys, xs = np.nonzero(printed)
    seen = alignment.warp(xs + 1j * ys).round()
    rows, columns = (axis.astype(np.intp) for axis in (seen.imag, seen.real))
    inked = widen(grey < 190, 1).take(rows * grey.shape[1] + columns, mode="clip")
    return int(inked.sum()) - _MISSING_PRINT * int((~inked).sum())
