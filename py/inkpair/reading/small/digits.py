"""The numbers among a line's handwritten words, in any of the three scripts."""

import asyncio
from itertools import pairwise

import numpy as np

from inkpair.document import Word
from inkpair.engines import Pixels
from inkpair.imaging.blobs import Blob, find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, dilate
from inkpair.reading.small.cutting import LineInk
from inkpair.reading.small.fitting import stretch_contrast
from inkpair.reading.small.network import Network
from inkpair.reading.small.numerals import Numerals, Scripts

_SURE = 0.8
_OPENING = 2
"""Words. Further along a line, one digit alone is as likely a letter such as ও or र."""
# In heights of the word's tallest stroke.
_WIDEST_DIGIT = 1.25
"""Letters are joined by their headline into wider shapes."""
_LARGEST_DOT, _WIDEST_BAR, _LEAST_BOW = 0.3, 0.35, 0.08
_LONGEST_HEADLINE = 0.85
"""Of a shape's width. A straight stroke across this much of its top makes it a letter."""


def word_columns(ink: LineInk) -> list[tuple[int, int]]:
    """By the gaps alone."""
    return list(pairwise([0, *(gap.column for gap in ink.gaps() if gap.odds > 0), ink.width]))


async def find_numbers(ink: LineInk, network: Network, scripts: Scripts) -> list[Word]:
    """Only those that are beyond doubt: the reader makes digits of whatever it is shown."""
    columns = word_columns(ink)
    read = await asyncio.gather(*(_read(ink.crop(*each), network, scripts) for each in columns))
    return [
        Word(text, *ink.span(*each), confidence)
        for index, (each, (text, confidence)) in enumerate(zip(columns, read, strict=True))
        if confidence > _SURE and sum(map(str.isdecimal, text)) > (index >= _OPENING)
    ]


async def _read(crop: Pixels, network: Network, scripts: Scripts) -> tuple[str, float]:
    blobs = sorted(find_blobs(stretch_contrast(crop) < 160), key=lambda blob: blob.box.right)
    height = max((blob.box.height for blob in blobs), default=0)
    if not blobs or any(_is_letter(blob, height) for blob in blobs):
        return "", 0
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
