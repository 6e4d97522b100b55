"""The student's ink: a scan laid on its blank, with the print taken away.

Lengths are in letter heights, and all pictures are of the blank page's size.
"""

import math
from dataclasses import dataclass

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.forms.alignment import Alignment
from inkpair.forms.pixels import crop, widen
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur, dilate, erode, sample

_INK = 215
"""Anything darker is ink. Hard pencil beside black print is about 190."""
_SURE_INK = 195
"""A blob with nothing darker is a crease, the edge of a shadow or the other side of the sheet."""
_SPREADS = (1, 2, 3, 4)
"""Pixels by which print may have grown, through copying, blur and what alignment leaves."""
_HALO = 0.04
"""A ring around the print that is inked so much more than the paper beyond it is print too."""
_PRINTED_LINE = 2
"""Half the pixels that a printed line takes across a stroke, before it spreads."""
_THICKEST = 5
"""Pixels across a pen's stroke."""
_LONGEST_HIDDEN = 2.5
_EDGE = 0.025
"""Of the page. Ink that keeps within this of its edge is the edge itself, a staple or the desk."""
_HEART, _DARKER = 90, 50
"""In darkness: the middle of a printed stroke, and how much darker than print a mark is."""
_PEN = 215
"""How dark the ink is made, as pencil is paler than the readers like."""


@dataclass(frozen=True, slots=True)
class Ink:
    grey: Pixels
    blobs: list[Blob]
    seen: Pixels
    """The scan with its print."""
    blank: Pixels

    def heaviness(self, box: Box) -> float:
        """All the ink in this box, for each unit that the blank has there. Blur leaves it alone."""
        seen, blank = (int((255 - crop(x, box)).sum()) for x in (self.seen, self.blank))
        return seen / max(1, blank)

    def among_print(self, box: Box) -> Mask:
        """A closer look, for marks that print all but hides, as in a lettered bubble.

        They are whatever is darker than the print in this box would be by itself.
        """
        seen, blank = (255 - crop(x, box).astype(np.float32) for x in (self.seen, self.blank))
        soft = blur(blur(blank, 1, DOWN), 1, ACROSS)
        heart = soft > _HEART
        strength = np.median(seen[heart] / soft[heart]) if heart.any() else 1
        expected = widen(soft, 1)
        excess = seen - strength * expected
        unwritten = (expected > _HEART / 3) & (widen(255 - crop(self.grey, box), 3) == 0)
        noise = np.percentile(excess[unwritten], 97) if unwritten.any() else 0
        darker = excess > max(_DARKER, _DARKER / 2 + 2 * noise)
        # Slivers one pixel wide are the edges of print.
        squares = darker[1:, 1:] & darker[1:, :-1] & darker[:-1, 1:] & darker[:-1, :-1]
        return widen(np.pad(squares, ((0, 1), (0, 1))), 1) & darker


def lift_ink(scan: Pixels, alignment: Alignment) -> Ink:
    pattern = alignment.pattern
    grey = sample(scan, *alignment.warp.grid(pattern.grey.shape))
    dark = grey < _INK
    spread = _spread(dark, pattern.rings)
    printed = pattern.rings <= spread
    raw = dark & ~printed
    clear = raw & (pattern.rings > spread + 1) & (grey < _SURE_INK)
    kept = [blob for blob in find_blobs(raw, 4) if _has(blob, clear)]
    strokes = paint(kept, dark.shape)
    strokes |= _crossings(strokes, spread + _PRINTED_LINE) & dark & printed
    for blob in kept:
        _carry_on(blob, strokes, dark, pattern.letter)
    blobs = [blob for blob in find_blobs(strokes) if not _is_edge(blob, grey.shape)]
    own = paint(blobs, grey.shape)
    # A stroke keeps its soft edge, but not the dots of a dotted line that it stands on.
    own |= widen(own, 1) & (pattern.rings > 0)
    return Ink(_darkened(grey, own), blobs, grey, pattern.grey)


def _spread(dark: Mask, rings: Pixels) -> int:
    some_rings, some_dark = rings[::3, ::2].ravel(), dark[::3, ::2].ravel()
    size = _SPREADS[-1] + 3
    inked = np.bincount(some_rings[some_dark], minlength=size)
    shares = inked[:size] / (1 + np.bincount(some_rings, minlength=size)[:size])
    beyond = shares[_SPREADS[-1] + 1]
    return next((x for x in _SPREADS if shares[x + 1] < beyond + _HALO), _SPREADS[-1])


def _has(blob: Blob, mask: Mask) -> bool:
    left, top, right, bottom = map(int, blob.box)
    return int(mask[top:bottom, left:right].sum()) > 1


def _crossings(strokes: Mask, reach: int) -> Mask:
    """Where strokes ran through print: between their two ends, and a little way in from one."""
    down = erode(dilate(dilate(strokes, 1, ACROSS), reach, DOWN), reach, DOWN)
    across = erode(dilate(strokes, reach, ACROSS), reach, ACROSS)
    crossings: Mask = down | across | dilate(strokes, reach - 1, DOWN)
    return crossings


def _carry_on(blob: Blob, strokes: Mask, dark: Mask, letter: float) -> None:
    """A tick's tail may come out far from where it went under a word. Join it to its foot."""
    box = blob.box
    if min(box.width, box.height) < letter / 3 or blob.area > _THICKEST * math.hypot(
        box.width, box.height
    ):
        return
    middles = (blob.starts + blob.stops - 1) / 2 + 1j * blob.rows
    top, foot = middles[0], middles[-1]
    step = (foot - top) / abs(foot - top)
    if np.abs(((middles - top) / step).imag).max() > _THICKEST / 2:
        return
    path = (foot + step * np.arange(_LONGEST_HIDDEN * letter)).round()
    ys, xs = (
        axis.astype(np.intp).clip(1, size - 2)
        for axis, size in zip((path.imag, path.real), dark.shape, strict=True)
    )
    lost = np.flatnonzero(~(dark[ys - 1, xs] | dark[ys, xs] | dark[ys + 1, xs]))
    end = lost[0] if lost.size else len(path)
    inked = strokes[ys[:end] - 1, xs[:end]] | strokes[ys[:end] + 1, xs[:end]]
    comes_out = np.flatnonzero(inked[1:] & ~inked[:-1])
    if comes_out.size:
        strokes[ys[: comes_out[-1] + 2], xs[: comes_out[-1] + 2]] = True


def _is_edge(blob: Blob, shape: tuple[int, ...]) -> bool:
    box, (height, width) = blob.box, shape
    inward = min(box.right, box.bottom, width - box.left, height - box.top)
    outward = min(box.left, box.top, width - box.right, height - box.bottom)
    is_long = max(box.width / width, box.height / height) > 0.25 and blob.area < 12 * sum(box[2:])
    return inward < _EDGE * height or (is_long and outward < _EDGE * height)


def _darkened(grey: Pixels, kept: Mask) -> Pixels:
    darkness = 255 - grey[kept]
    lifted = np.full_like(grey, 255)
    if darkness.size:
        gain = max(1, _PEN / max(1, float(np.percentile(darkness, 95))))
        lifted[kept] = 255 - np.minimum(255, darkness * np.float32(gain))
    return lifted
