"""Which options a student has ticked, circled, crossed, underlined or filled.

Lengths are in letter heights: that of the sheet's usual small letter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import Blob, Indices, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, erode

_GAP = 0.3
"""Half the widest gap within a mark, which is where it crossed print."""
_SMALLEST = 0.55
"""A smaller mark is a speck, or where the pen rested."""
_REACH = 2.5
"""Ink further than this from every option is no mark."""
_FOOT = 1.7
"""A tick is meant where its foot is. Its tail may run through the option above."""
_ON_WORDS = 0.5
"""A mark on an option's words counts as one this far from its letter or box."""
_CLEAR_LEAD = 0.3
"""By how much a mark must be nearer to one option than to the next."""
_OFF_ROW = 0.5
"""How far above or below its option a mark may stand clear of it."""
_SECTORS, _SURROUNDED = 12, 10
"""A ring or a fill has ink in nearly every direction from what it marks."""
_PLAIN, _TANGLE, _SCRIBBLE = 1.05, 2.35, 2.7
"""Strokes met by a line through a mark, on average. A ring has two, a tangle more both ways,
and a scribble more still one way."""
_HOLE = 2
"""Half the pixels that a printed stroke hides of a fill."""
_SOLID = 0.45
"""Ink that reaches this far every way from some point is a fill, and no stroke."""
_SPILL = 0.7
"""How far a fill may go outside its box before it is taken for a crossing out."""


@dataclass(frozen=True, slots=True)
class Verdict:
    chosen: tuple[int, ...]
    """Every option with a mark that stands."""
    unclear: bool
    """Whether some mark is cancelled, or lies between two options."""
    used: Mask
    """The ink that was taken for marks."""


@dataclass(frozen=True, slots=True)
class _Mark:
    xs: Indices
    ys: Indices
    box: Box
    ink: Mask
    """Within its box."""


def judge_marks(
    ink: Mask,
    options: Sequence[Box],
    targets: Sequence[Box],
    letter: float,
    mixed: Mask | None = None,
) -> Verdict:
    """Each option's target is its letter, check box or bubble.

    `ink` is the student's alone, except where it is `mixed` with print, which is no scribble.
    """
    chosen: set[int] = set()
    unclear, used = False, np.zeros_like(ink)
    for group in find_blobs(dilate(dilate(ink, _GAP * letter, DOWN), _GAP * letter, ACROSS)):
        mark = _mark_in(group, ink)
        if max(mark.box.width, mark.box.height) < _SMALLEST * letter:
            continue
        if meant := _ringed(mark, options, targets):
            # Two rings may touch, and print may hide too much of one for it to count.
            sure = all(at in meant for at, x in enumerate(targets) if mark.box.holds(*x.centre))
        else:
            meant, sure = _pointed_at(mark, options, targets, letter)
        if not meant:
            continue
        used[mark.ys, mark.xs] = True
        meant += _crossed(mark, targets, letter)
        own = mark if mixed is None else _without(mixed, mark)
        if sure and not _is_cancelled(own, Box.around(targets[at] for at in meant), letter):
            chosen.update(meant)
        else:
            unclear = True
    return Verdict(tuple(sorted(chosen)), unclear, used)


def _mark_in(group: Blob, ink: Mask) -> _Mark:
    ys, xs = np.nonzero(ink & paint([group], ink.shape))
    left, top, right, bottom = int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1
    own = np.zeros((bottom - top, right - left), bool)
    own[ys - top, xs - left] = True
    return _Mark(xs, ys, Box(left, top, right, bottom), own)


def _without(mixed: Mask, mark: _Mark) -> _Mark:
    left, top, right, bottom = map(int, mark.box)
    return replace(mark, ink=mark.ink & ~mixed[top:bottom, left:right])


def _ringed(mark: _Mark, options: Sequence[Box], targets: Sequence[Box]) -> list[int]:
    def surrounds(box: Box) -> bool:
        x, y = box.centre
        turns = np.arctan2((mark.ys - y) / mark.box.height, (mark.xs - x) / mark.box.width)
        sectors = ((turns / math.tau + 0.5) * _SECTORS).astype(np.intp) % _SECTORS
        return len(np.unique(sectors)) >= _SURROUNDED

    pairs = enumerate(zip(options, targets, strict=True))
    return [at for at, boxes in pairs if any(map(surrounds, boxes))]


def _crossed(mark: _Mark, targets: Sequence[Box], letter: float) -> list[int]:
    """Crosses on two options may touch. A tick's tail passes only two corners of any."""

    def has_all_corners(box: Box) -> bool:
        across, down = mark.xs - box.centre[0], mark.ys - box.centre[1]
        apart = np.abs([across, down])
        near = (apart.min(axis=0) > letter / 4) & (apart.max(axis=0) < 0.6 * box.height + 2)
        return len(set((2 * (across > 0) + (down > 0))[near].tolist())) == 4

    return [at for at, target in enumerate(targets) if has_all_corners(target)]


def _pointed_at(
    mark: _Mark, options: Sequence[Box], targets: Sequence[Box], letter: float
) -> tuple[list[int], bool]:
    """The nearest option, if one is near, and whether there is no doubt that it is meant."""
    foot = mark.ys > mark.box.bottom - _FOOT * letter
    x, y = float(mark.xs[foot].mean()), float(mark.ys[foot].mean())
    is_line = mark.box.width > max(2 * letter, 4 * mark.box.height)
    # An underline is meant for what stands on it. A line through an option rules it out.
    struck = is_line and any(box.grown(-letter / 2).holds(x, y) for box in options)
    if is_line and not struck:
        y -= letter
    # A plain slash is meant for what it passes through. So is a tail whose foot print has hidden.
    is_slash = not is_line and max(_strokes(mark.ink), _strokes(mark.ink.T)) < _PLAIN
    xs, ys = (mark.xs, mark.ys) if is_slash else (np.array([x]), np.array([y]))
    distances = [
        min(_nearest(xs, ys, target), _from_words(x, y, option, letter) + is_slash * letter / 2)
        for option, target in zip(options, targets, strict=True)
    ]
    nearest, second = sorted([*distances, math.inf])[:2]
    if nearest > _REACH * letter:
        return [], True
    at = distances.index(nearest)
    # A mark on another row may be for an option that was not found.
    row = options[at].grown(_OFF_ROW * letter)
    is_on_row = is_line or (mark.box.top < row.bottom and row.top < mark.box.bottom)
    return [at], second - nearest > _CLEAR_LEAD * letter and is_on_row and not struck


def _nearest(xs: Indices, ys: Indices, target: Box) -> float:
    return float(np.hypot(xs - target.centre[0], ys - target.centre[1]).min())


def _from_words(x: float, y: float, option: Box, letter: float) -> float:
    """A tick after an option's words may stand well clear of them."""
    inset = min(option.height / 2, 0.7 * letter)
    across = max(0, option.left - x, (x - option.right) / 2)
    down = max(0, option.top + inset - y, y - option.bottom + inset)
    return math.hypot(across, down) + _ON_WORDS * letter


def _is_cancelled(mark: _Mark, target: Box, letter: float) -> bool:
    """Scribbled or crossed out: too much ink for one mark, and not kept to its box like a fill."""
    room = target.grown(_SPILL * letter)
    if Box.around([room, mark.box]) == room:
        return False
    solid = np.pad(mark.ink, _HOLE + 1)
    for along, reach in ((dilate, _HOLE), (erode, _HOLE + _SOLID * letter)):
        solid = along(along(solid, reach, DOWN), reach, ACROSS)
    strokes = _strokes(mark.ink), _strokes(mark.ink.T)
    return bool(solid.any()) or max(strokes) > _SCRIBBLE or sum(strokes) / 2 > _TANGLE


def _strokes(ink: Mask) -> float:
    starts = ink[:, 0] + (ink[:, 1:] & ~ink[:, :-1]).sum(axis=1)
    return float(starts.sum() / max(1, np.count_nonzero(starts)))
