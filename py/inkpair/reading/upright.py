"""Which way up a page lies: the way in which a reader makes the most of a few of its lines."""

from collections.abc import Iterable
from dataclasses import replace

from inkpair.document import Piece
from inkpair.engines import Scan
from inkpair.imaging.filters import turn
from inkpair.imaging.sheet import clean_page
from inkpair.layout.look import Look
from inkpair.reading.draft import Drafter, cut_bands

LEGIBLE = 1.15
"""Most upright pages are above this `legibility`, and no upturned one that we have."""
_CLEARLY_BETTER, _LEAST_GAIN = 1.6, 0.35
"""Writing is taken as it lies unless another way reads this many times better, and this much."""
_SHORTEST = 8
"""In track heights. A mark or two can be read as something any way up."""


def turn_scan(scan: Scan, turns: int) -> Scan:
    """By quarter turns clockwise. A PDF's own text is of the page as it lay, so it is dropped."""
    if not turns:
        return scan
    return replace(scan, pixels=turn(scan.pixels, turns), text=())


def legibility(pieces: Iterable[Piece]) -> float:
    """Characters read with confidence, for each track height of writing."""
    read = length = 0.0
    for piece in pieces:
        read += sum(len(word.text) * word.confidence for word in piece.words)
        length += piece.track.length / piece.track.height
    return read / max(_SHORTEST, length)


def is_clearly_better(other: float, first: float) -> bool:
    return other > max(_CLEARLY_BETTER * first, first + _LEAST_GAIN)


async def set_upright(scan: Scan, as_given: Look, drafter: Drafter) -> tuple[int, Look]:
    """The quarter turns that a scan needs, and how it then looks."""
    first = score = await _sample(as_given, drafter)
    best = 0, as_given
    for turns in (2, 1, 3):
        if score > LEGIBLE:
            break
        look = Look.at(clean_page(turn_scan(scan, turns).pixels))
        tried = await _sample(look, drafter)
        if tried > score and is_clearly_better(tried, first):
            best, score = (turns, look), tried
    return best


async def _sample(look: Look, drafter: Drafter) -> float:
    return legibility(await replace(drafter, sheet=look.sheet).read(cut_bands(look, look.longest)))
