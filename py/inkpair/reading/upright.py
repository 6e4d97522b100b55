"""Which way up a page lies: the way in which a reader makes the most of a few of its lines."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from inkpair.document import Piece
from inkpair.engines import Pixels, Scan
from inkpair.imaging.sheet import clean_page
from inkpair.layout.look import Look
from inkpair.reading.draft import Drafter, cut_bands

LEGIBLE = 1.15
"""Most upright pages are above this `legibility`, and no upturned one that we have."""
_CLEARLY_BETTER, _LEAST_GAIN = 1.6, 0.15
"""A page stays as it is unless another way reads this many times better, and this much."""
_SHORTEST = 8
"""In track heights. A mark or two can be read as something any way up."""
_DARKEST_SHOW_THROUGH = 0.3
"""The share of the light that ink on the other side of thin paper takes."""
_ABOVE_SHOW_THROUGH = 1.35
"""Marks must be this many times as dark as that to be this side's own."""


def turn_scan(scan: Scan, turns: int) -> Scan:
    """By quarter turns clockwise. A PDF's own text is of the page as it lay, so it is dropped."""
    if not turns:
        return scan
    return replace(scan, pixels=np.ascontiguousarray(np.rot90(scan.pixels, -turns)), text=())


def legibility(pieces: Iterable[Piece]) -> float:
    """Characters read with confidence, for each track height of writing."""
    read = length = 0.0
    for piece in pieces:
        read += sum(len(word.text) * word.confidence for word in piece.words)
        length += piece.track.length / piece.track.height
    return read / max(_SHORTEST, length)


async def set_upright(scan: Scan, as_given: Look, drafter: Drafter) -> tuple[int, Look]:
    """The turns that a scan needs, and how it then looks: `as_given`, if it is best as it is."""
    first = await _sample(as_given, drafter)
    to_beat = max(_CLEARLY_BETTER * first, first + _LEAST_GAIN)
    best, score = (0, as_given), first
    for turns in (2, 1, 3):
        if score > LEGIBLE:
            break
        look = _look_at(np.rot90(scan.pixels, -turns))
        if (tried := await _sample(look, drafter)) > max(score, to_beat):
            best, score = (turns, look), tried
    darkness = _darkness(as_given)
    if score < LEGIBLE and darkness < _DARKEST_SHOW_THROUGH:
        in_mirror = await _sample(_look_at(np.fliplr(scan.pixels)), drafter)
        if in_mirror > max(score, to_beat):
            return 0, Look.at(clean_page(scan.pixels, 255 * darkness * _ABOVE_SHOW_THROUGH))
    return best


def _look_at(pixels: Pixels) -> Look:
    return Look.at(clean_page(np.ascontiguousarray(pixels)))


async def _sample(look: Look, drafter: Drafter) -> float:
    return legibility(await replace(drafter, sheet=look.sheet).read(cut_bands(look, look.longest)))


def _darkness(look: Look) -> float:
    """That of the darkest of its longest lines."""
    return max(1 - sum(cutting.pen.colour) / 3 for cutting in cut_bands(look, look.longest))
