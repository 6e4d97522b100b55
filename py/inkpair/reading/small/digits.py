"""The numbers among a line's handwritten words, in any of the three scripts."""

import asyncio
from itertools import starmap

import numpy as np

from inkpair.document import Box, Word
from inkpair.engines import Pixels
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, dilate
from inkpair.reading.small.cutting import LineInk
from inkpair.reading.small.fitting import stretch_contrast
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import Numerals, Scripts

_SURE = 0.8
_SURE_MARKER = 0.5
"""What opens a line and ends in a stop is a number, though it may be unclear which."""
_CLOSE = -8
"""The odds of the narrowest gap that may follow a number, in nats."""
_STOPS = (".", ")", "।")
_OPENING, _HEADING = 2, 4
"""Words: how far into a line a question's number may be, and the most in "১ নং প্রশ্নের উত্তর"."""
# In heights of the word's tallest stroke.
_WIDEST_DIGIT = 1.25
"""Letters are joined by their headline into wider shapes."""
_LARGEST_DOT, _WIDEST_BAR, _LEAST_BOW = 0.3, 0.45, 0.04
_LONGEST_HEADLINE = 0.85
"""Of a shape's width. A straight stroke across this much of its top makes it a letter."""


async def find_numbers(ink: LineInk, network: Network, scripts: Scripts) -> list[Word]:
    """Only those that are beyond doubt: the reader makes digits of whatever it is shown."""

    async def read(left: int, right: int) -> Word:
        text, confidence = await _read(ink.crop(left, right), network, scripts)
        least = _SURE_MARKER if left == 0 and text.endswith(_STOPS) else _SURE
        return Word(text if confidence > least else "", *ink.span(left, right), confidence)

    parts = ink.parts()
    words = await asyncio.gather(*starmap(read, parts))
    if not words[0].text:
        # A question's number may stand as close to its first word as a letter would.
        ends = [right for _, right in ink.parts(_CLOSE)[:_OPENING] if right < parts[0][1]]
        openings = await asyncio.gather(*(read(0, end) for end in ends))
        words[0] = next((x for x in openings if x.text.endswith(_STOPS)), words[0])
    is_heading = len(parts) <= _HEADING
    return [x for at, x in enumerate(words) if _is_plausible(x.text, at < _OPENING, is_heading)]


def _is_plausible(text: str, opens_line: bool, is_heading: bool) -> bool:
    """One digit alone is as likely a letter, such as ও or र, unless it numbers a question."""
    digits = sum(map(str.isdecimal, text))
    return digits > 1 or (digits == 1 and opens_line and (is_heading or len(text) > 1))


async def _read(crop: Pixels, network: Network, scripts: Scripts) -> tuple[str, float]:
    blobs = sorted(find_blobs(stretch_contrast(crop) < 160), key=lambda blob: blob.box.right)
    height = max((blob.box.height for blob in blobs), default=0)
    if not blobs or any(_is_letter(blob, height) for blob in blobs):
        return "", 0
    middle = Box.around(blob.box for blob in blobs).centre[1]
    if any(blob.box.bottom < middle - height / 4 for blob in blobs):
        return "", 0  # a headline or a vowel sign
    if stop := _as_stop(blobs[-1], height):
        if len(blobs) == 1:
            return "", 0
        hidden = dilate(dilate(paint(blobs[-1:], crop.shape), 2, DOWN), 2, ACROSS)
        number = Numerals(await network.weigh(np.where(hidden, np.uint8(255), crop)), scripts)
        # After Latin digits, a straight bar is one more of them.
        if number.value and (stop != "।" or number.script != "latin"):
            return number.text + stop, number.confidence
    number = Numerals(await network.weigh(crop), scripts)
    return number.text, number.confidence


def _is_letter(blob: Blob, height: float) -> bool:
    box = blob.box
    if box.width < _WIDEST_BAR * height:
        return False
    top = blob.rows < box.top + box.height / 5
    headline = (blob.stops - blob.starts)[top].max() > _LONGEST_HEADLINE * box.width
    return bool(headline) or box.width > _WIDEST_DIGIT * height


def _as_stop(blob: Blob, height: float) -> str:
    """The full stop, danda or bracket that it is, if any."""
    box = blob.box
    if max(box.width, box.height) < _LARGEST_DOT * height:
        return "."
    if box.width > _WIDEST_BAR * box.height:
        return ""
    top, middle, bottom = (part.mean() for part in np.array_split(blob.starts + blob.stops, 3))
    return ")" if (middle - (top + bottom) / 2) / 2 > _LEAST_BOW * box.height else "।"
