"""A line's own ink, and the places where one of its words may end.

Lengths are in heights of the line's track.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Box, Track
from inkpair.engines import Pixels
from inkpair.imaging.blobs import Blob, Indices, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, keep_long
from inkpair.layout.strips import cut_strip
from inkpair.reading.small.fitting import stroke_width

UNIT = 48
"""Pixels to a track's height."""
_TALL = 1.5
"""Vowel signs reach out of the track, above and below."""
_BODY = (-0.22, 0.22)
"""From the track's middle. Every letter has ink here, and no other line's does."""
_HEADLINE = -0.36
"""The highest that it lies."""
_SIGNS = (-0.62, 0.5)
"""Where the centre of a loose dot or vowel sign may be."""
_FAINTEST_INK = 40
"""Grey levels below the paper."""
_SMALLEST_MARK = 0.0012
"""In square heights."""
_LEVEL_RUN, _THICKEST_RULE = 0.3, 0.12
_RIGHT_THROUGH = 0.95
_SHORTEST_RULES = (7, 4, 0)
"""For a level line that runs out of neither end, one or both. A shorter one is a headline."""
_BRIDGED = 0.3
"""How much a stretch counts towards a gap if just one stroke, such as the headline, crosses it."""
_NARROWEST_GAP, _WIDEST_GAP = 0.06, 1.0
_GAP_LIMITS = (0.12, 0.45)
"""Of the width at which a gap is as likely between words as inside one."""
_OF_USUAL_GAP = 0.5
_STEEPNESS = 5
"""The power of a gap's width that its odds grow by."""


class Gap(NamedTuple):
    column: int
    odds: float
    """That it parts two words, in nats."""


@dataclass(frozen=True, slots=True)
class LineInk:
    darkness: Pixels
    """Without the ruling, and without the tails of the lines above and below."""
    homes: NDArray[np.int32]
    """The column that each pixel belongs with, so that a leaning vowel sign stays whole.
    It is -1 on paper."""
    body: Mask
    spanned: Mask
    """For each column, whether a letter or a headline has ink in it."""

    @property
    def width(self) -> int:
        return int(self.darkness.shape[1])

    @property
    def headline(self) -> float:
        """The share of the writing's length that one row runs through. Print's is dead straight."""
        ink = self.homes >= 0
        return float(ink.sum(axis=ACROSS).max() / ink.any(axis=DOWN).sum())

    def crop(self, left: int, right: int) -> Pixels:
        near = np.s_[:, max(0, left - UNIT) : right + UNIT]
        inside = (self.homes[near] >= left) & (self.homes[near] < right)
        return 255 - self.darkness[near] * inside

    def span(self, left: int, right: int) -> tuple[float, float]:
        """Where the ink between two columns starts and stops along the track, from 0 to 1."""
        inked = np.flatnonzero(self.body[:, left:right].any(axis=DOWN))
        first, last = (inked[0], inked[-1] + 1) if inked.size else (0, right - left)
        return float(left + first) / self.width, float(left + last) / self.width

    def parts(self, least_odds: float = 0) -> list[tuple[int, int]]:
        """The columns of each word, as its gaps alone suggest."""
        cuts = (gap.column for gap in self.gaps() if gap.odds > least_odds)
        return list(pairwise([0, *cuts, self.width]))

    def gaps(self) -> list[Gap]:
        """Most of a line's white lies between its words, which shows how far apart they are."""
        found = list(_find_gaps(self.body, self.spanned))
        widths = np.sort([0, *(min(width, _WIDEST_GAP) for _, width in found)])
        white = (widths**2).cumsum()
        usual = widths[np.searchsorted(white, white[-1] / 2)]
        even = np.clip(_OF_USUAL_GAP * usual, *_GAP_LIMITS)
        return [Gap(at, float(_STEEPNESS * np.log(width / even))) for at, width in found]


def find_line_ink(page: Pixels, track: Track) -> LineInk | None:
    strip = cut_strip(page, Track(track.points, _TALL * track.height), round(_TALL * UNIT))
    darkness = 255 - strip
    darkness -= np.minimum(darkness, np.uint8(np.median(darkness)))
    darkness = _without_rules(_without_uprights(darkness))
    if darkness.max() < _FAINTEST_INK:
        return None
    level = float(np.percentile(darkness[darkness >= _FAINTEST_INK], 80))
    solid = darkness > max(0.35 * level, 0.75 * _FAINTEST_INK)
    top, bottom = (round((_TALL / 2 + edge) * UNIT) for edge in _BODY)
    blobs = find_blobs(solid, _SMALLEST_MARK * UNIT**2)
    letters = [blob for blob in blobs if blob.box.top < bottom and blob.box.bottom > top]
    if not letters:
        return None
    signs = [blob for blob in blobs if not top - blob.box.height < blob.box.top < bottom]
    writing = Box.around(blob.box for blob in letters)
    signs = [blob for blob in signs if _is_own_sign(blob, writing)]
    body = paint(letters, solid.shape)[top:bottom]
    homes = _homes(letters, signs, body, slice(top, bottom), solid.shape)
    spanned = (homes[round((_TALL / 2 + _HEADLINE) * UNIT) : bottom] >= 0).any(axis=DOWN)
    return LineInk(darkness, _with_rim(homes), body, np.asarray(spanned))


def _without_uprights(darkness: Pixels) -> Pixels:
    """A margin line or a table's border would be read as a danda. It alone runs right through."""
    upright = dilate(darkness > _FAINTEST_INK / 2, 2, ACROSS).mean(axis=DOWN) > _RIGHT_THROUGH
    crossing = keep_long(darkness, _THICKEST_RULE * UNIT / 2, ACROSS) > darkness // 2
    return np.where(dilate(upright, 2, 0) & ~crossing, np.uint8(0), darkness)


def _without_rules(darkness: Pixels) -> Pixels:
    """Strokes that cross a rule stay, and so does a headline that is darker than its rule."""
    thick = dilate(darkness, 1, DOWN)
    level = keep_long(thick > _FAINTEST_INK / 2, _LEVEL_RUN * UNIT / 2, ACROSS)
    rules = np.zeros_like(darkness)
    for blob in find_blobs(level, UNIT):
        ends = (blob.box.left == 0) + (blob.box.right == darkness.shape[1])
        if blob.box.width > _SHORTEST_RULES[ends] * UNIT:
            rules[_pixels(blob)] = np.median(thick[_pixels(blob)])
    crossing = keep_long(darkness, _THICKEST_RULE * UNIT / 2, DOWN) > darkness // 2
    return np.where((darkness > 1.4 * rules) | crossing, darkness, np.uint8(0))


def _is_own_sign(blob: Blob, writing: Box) -> bool:
    """The track of a lone word may be tall enough to take in letters of the next line."""
    apart = max(writing.top - blob.box.bottom, blob.box.top - writing.bottom)
    if min(apart, blob.box.height) > writing.height / 3:
        return False
    place = blob.box.centre[1] / UNIT - _TALL / 2
    return _SIGNS[0] < place < _SIGNS[1] and blob.box.top > 0 and blob.box.bottom < _TALL * UNIT


def _homes(
    letters: Sequence[Blob], signs: Sequence[Blob], body: Mask, rows: slice, shape: tuple[int, ...]
) -> NDArray[np.int32]:
    homes = np.full(shape, -1, np.int32)
    inked = np.flatnonzero(body.any(axis=DOWN))
    for blob in letters:
        inside = (blob.rows >= rows.start) & (blob.rows < rows.stop)
        ys, xs = _pixels(blob)
        homes[ys, xs] = xs.clip(blob.starts[inside].min(), blob.stops[inside].max() - 1)
    for blob in signs:
        homes[_pixels(blob)] = inked[np.abs(inked - blob.box.centre[0]).argmin()]
    return homes


def _with_rim(homes: NDArray[np.int32]) -> NDArray[np.int32]:
    """A pixel more all round keeps the ink's soft edge."""
    return np.where(homes < 0, dilate(dilate(homes, 1, DOWN), 1, ACROSS), homes)


def _pixels(blob: Blob) -> tuple[Indices, Indices]:
    lengths = blob.stops - blob.starts
    xs = np.repeat(blob.stops - lengths.cumsum(), lengths) + np.arange(blob.area)
    return np.repeat(blob.rows, lengths), xs


def _find_gaps(body: Mask, spanned: Mask) -> Iterator[tuple[int, float]]:
    """The column and width of each stretch between letters that at most one stroke crosses."""
    depth = body.sum(axis=DOWN)
    for start, stop in _runs(depth <= 1.5 * stroke_width(body) + 1):
        if start > 0 and stop < len(depth):
            clear = _runs(~spanned[start:stop])
            empty = clear or _runs(depth[start:stop] == 0) or [(0, stop - start)]
            left, right = max(empty, key=lambda run: run[1] - run[0])
            white = (right - left) * bool(clear)
            if (width := (white + _BRIDGED * (stop - start - white)) / UNIT) > _NARROWEST_GAP:
                yield start + (left + right) // 2, width


def _runs(flags: Mask) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
