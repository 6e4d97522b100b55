"""Taking the start of a handwritten line apart, since TrOCR makes a word of whatever stands there.

A margin line is wiped, bullets and arrows are told by their shape, a ring comes off its number,
and what may be a marker is parted from the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest

import numpy as np

from inkpair.document import Box, Word
from inkpair.engines import Pixels
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate
from inkpair.reading.signs import inside_ring, is_arrow, is_blot
from inkpair.reading.trocr_ink import Darkness, remove_rules

SURROUNDINGS = 2
"""How many times its track's height a strip is cut, to show what runs on above and below it."""

_LEANS = np.linspace(-0.1, 0.1, 11)
_FAINTEST_RULE = 0.05
_BROKEN_RULE = 12
"""Per cent of its length that a margin line may be missing."""
_FAINTEST_INK = 0.14
_SIGN_CONFIDENCE = 0.9
# Lengths are in track heights.
_OPENING = 4.5
_WIDEST_HEAD = 2.3
_LEAST_GAP = 0.2
_CLEAR_GAP = 0.6
_LARGEST_BULLET = 0.28
_TALLEST_GLYPH = 1.5
"""A taller stroke is a teacher's tick, or a brace."""
_LONGEST_DASH = 0.5
_SPECK = 0.05
_LEAST_ROOM = 0.08
_WIDEST_EDGE = 0.15
_THINNEST_COIL = 0.08
_THICKEST_STROKE = 0.15
_OFF_LINE = 0.3
"""Ink that comes no nearer to the track's middle is another line's, or an underline."""


@dataclass(frozen=True, slots=True)
class Head:
    """The first word of a line, which may be a marker."""

    strip: Pixels
    """It alone, without any ring."""
    start: float
    stop: float
    ringed: bool
    set_off: bool
    """Whether a ring or an arrow parts it from what follows."""


@dataclass(frozen=True, slots=True)
class Opening:
    """All places are shares of the strip's length."""

    strip: Pixels
    """The line at its track's own height, with no margin line in it."""
    start: float
    """Where its writing starts, after any bullet, arrow or blot."""
    head: Head | None
    arrows: tuple[Word, ...]
    """Before the head, or right after it."""


@dataclass(frozen=True, slots=True)
class _Glyph:
    """Strokes that share columns: a letter, a joined-up word, a ring with its number."""

    box: Box
    ink: Mask
    """Cropped to the box."""


def take_apart(tall: Pixels) -> Opening:
    """`tall` is a strip that is cut with its `SURROUNDINGS`."""
    height, width = len(tall) // SURROUNDINGS, tall.shape[1]
    paper = max(1, float(np.percentile(tall, 70)))
    darkness = (1 - tall.astype(np.float32) / paper).clip(0)
    near = darkness[:, : round(_OPENING * height)]
    margin = _wipe_uprights(near)
    top = (len(tall) - height) // 2
    strip = (255 * (1 - darkness[top : top + height])).astype(np.uint8)

    glyphs = _find_glyphs(_without_ruling(near), height)
    signs = _leading_signs(glyphs, height)
    glyphs = glyphs[len(signs) :]
    start = signs[-1].box.right / width if signs else 0
    count, set_off = _head_length(glyphs, height, margin, whole=near.shape[1] == width)
    head = _cut_head(glyphs[:count], near, width, set_off=set_off) if count else None
    arrows = tuple(
        Word("→", glyph.box.left / width, glyph.box.right / width, _SIGN_CONFIDENCE)
        for glyph in signs + (glyphs[count : count + 1] if head else [])
        if is_arrow(glyph.ink, height)
    )
    return Opening(strip, start, head, arrows)


def _wipe_uprights(darkness: Darkness) -> Mask:
    """Wipe what runs from top to bottom but for strokes that cross it, and say in which columns."""
    height, width = darkness.shape
    rows = np.arange(height)[:, None]
    wide = dilate(darkness, 2, ACROSS)
    shifts = np.rint(_LEANS[:, None, None] * (rows - height / 2)).astype(np.intp)
    columns = (np.arange(width) + shifts[:, ::4]).clip(0, width - 1)
    levels = np.percentile(wide[rows[::4], columns], _BROKEN_RULE, axis=1)
    lean = levels.sum(axis=1).argmax()
    level = np.where(levels[lean] > _FAINTEST_RULE, levels[lean], 0)
    rules = dilate(level, 2, 0)[(np.arange(width) - shifts[lean]).clip(0, width - 1)]
    darkness[:] = np.where(darkness > 1.7 * rules, darkness, 0)
    return np.asarray(level > 0)


def _without_ruling(darkness: Darkness) -> Mask:
    writing = remove_rules(darkness, len(darkness) // SURROUNDINGS)
    marks = writing[writing > _FAINTEST_INK]
    return writing > max(_FAINTEST_INK / 2, 0.28 * np.percentile(marks, 90) if marks.size else 1)


def _find_glyphs(solid: Mask, height: int) -> list[_Glyph]:
    middle, reach = len(solid) / 2, _OFF_LINE * height
    blobs = [
        blob
        for blob in find_blobs(solid, least_area=(_SPECK * height) ** 2)
        if blob.box.top < middle + reach
        and blob.box.bottom > middle - reach
        and abs(blob.box.centre[1] - middle) < height / 2
    ]
    own = paint(blobs, solid.shape)
    glyphs = []
    for run in find_blobs(np.atleast_2d(own.any(axis=0))):
        ink = own[:, run.starts[0] : run.stops[0]]
        top, bottom = np.flatnonzero(ink.any(axis=1))[[0, -1]].tolist()
        glyphs.append(_Glyph(run.box._replace(top=top, bottom=bottom + 1), ink[top : bottom + 1]))
    return glyphs


def _leading_signs(glyphs: Sequence[_Glyph], height: int) -> list[_Glyph]:
    """A small stroke hard by the next is the start of a word."""
    if all(_is_flat(glyph, height) for glyph in glyphs):
        return list(glyphs)
    signs = list(takewhile(lambda glyph: _is_sign(glyph, height), glyphs))
    while 0 < len(signs) < len(glyphs):
        if glyphs[len(signs)].box.left - signs[-1].box.right > _LEAST_GAP * height:
            break
        signs.pop()
    return signs


def _is_flat(glyph: _Glyph, height: int) -> bool:
    thin = np.percentile(glyph.ink.sum(axis=0), 90) < _THICKEST_STROKE * height
    return bool(thin) and glyph.box.width > 2 * glyph.box.height


def _is_sign(glyph: _Glyph, height: int) -> bool:
    """Writing has room before it, so what has none is most likely a binding or the paper's edge."""
    if _is_flat(glyph, height):
        # A short dash may be a minus sign. A long one is the curled end of a ruled line.
        return glyph.box.width > _LONGEST_DASH * height or is_arrow(glyph.ink, height)
    cramped = glyph.box.left < _LEAST_ROOM * height
    size = glyph.box.width if cramped else max(glyph.ink.shape)
    return (
        size < (_WIDEST_EDGE if cramped else _LARGEST_BULLET) * height
        or is_blot(glyph.ink, (_THINNEST_COIL if cramped else _THICKEST_STROKE) * height)
        or glyph.box.height > _TALLEST_GLYPH * height
        or is_arrow(glyph.ink, height)
    )


def _head_length(
    glyphs: Sequence[_Glyph], height: int, margin: Mask, *, whole: bool
) -> tuple[int, bool]:
    """How many glyphs come before the likeliest gap, and whether a sign stands in it."""
    gaps, signed = {}, set()
    for count, (last, following) in enumerate(zip_longest(glyphs, glyphs[1:]), 1):
        if last.box.right - glyphs[0].box.left > _WIDEST_HEAD * height:
            break
        if following is None:
            gaps[count] = _OPENING if whole else (len(margin) - last.box.right) / height
            break
        pointed = is_arrow(following.ink, height)
        gap = (following.box.left - last.box.right) / height
        ruled = gap > _LEAST_GAP and margin[int(last.box.right) : int(following.box.left)].any()
        ringed = count == 1 and inside_ring(last.ink, height) is not None
        gaps[count] = gap + _CLEAR_GAP * (pointed or ruled or ringed)
        signed |= {count} if pointed or ringed else set()
        if pointed or ruled:
            break
    count = max(gaps, key=gaps.__getitem__, default=0)
    return (count, count in signed) if gaps.get(count, 0) > _LEAST_GAP else (0, False)


def _cut_head(glyphs: Sequence[_Glyph], darkness: Darkness, width: int, *, set_off: bool) -> Head:
    height = len(darkness) // SURROUNDINGS
    own, ringed = np.zeros(darkness.shape, bool), False
    for glyph in glyphs:
        inside = inside_ring(glyph.ink, height)
        ringed |= inside is not None and glyph is glyphs[0]
        left, top, right, bottom = map(int, glyph.box)
        own[top:bottom, left:right] = glyph.ink if inside is None else inside
    own = dilate(dilate(own, 2, DOWN), 2, ACROSS)
    left, top, right, bottom = map(int, Box.around(glyph.box for glyph in glyphs))
    pixels = (255 * (1 - darkness * own)).astype(np.uint8)[top:bottom, left:right]
    room = max(height // 4, (height - len(pixels)) // 2)
    strip = np.pad(pixels, room, constant_values=255)
    return Head(strip, left / width, right / width, ringed, set_off)
