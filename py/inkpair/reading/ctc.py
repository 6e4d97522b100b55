"""The draft reader: PP-OCR's evidence for a strip of ink, and the words that it spells."""

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Word
from inkpair.engines import Engines, Pixels
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate, keep_long
from inkpair.reading.alphabet import ALPHABET, BLANK

STRIP_HEIGHT = 48
Evidence = NDArray[np.float32]
"""Log probabilities of shape (frames, len(ALPHABET)), a frame for every 8 pixels of the strip."""

_FRAME = 8
_PALEST_INK = 190
_LONGEST_DASH = 14
"""Pixels to either side. A longer level line is the paper's ruling."""
_SPACE = ALPHABET.index(" ")


async def weigh_strip(strip: Pixels, engines: Engines) -> Evidence:
    """The middle of a wide gap is not shown to the reader, and repeats the frame before it."""
    shown = _frames_near_ink(strip)
    columns = np.repeat(shown, _FRAME)
    grey = strip[:, : len(columns)][:, columns]
    async with engines.session("ppocr") as session:
        (evidence,) = await session.run("ppocr-reader", {"grey": grey}, ["log_probabilities"])
    return np.take(evidence, np.cumsum(shown) - 1, axis=0)


def _frames_near_ink(strip: Pixels) -> Mask:
    dark = strip < _PALEST_INK
    ink = dark & ~keep_long(dilate(dark, 1, DOWN), _LONGEST_DASH, ACROSS)
    count = strip.shape[1] // _FRAME
    inked = ink[:, : count * _FRAME].sum(axis=0).reshape(count, _FRAME).sum(axis=1) > 2
    shown = dilate(inked, 1, 0) if inked.any() else ~inked
    shown[0] = True
    return shown


def best_path(evidence: Evidence) -> tuple[Word, ...]:
    """The likeliest class of each frame, with repeats and blanks dropped."""
    classes = evidence.argmax(axis=1)
    frames = np.flatnonzero((classes != BLANK) & (np.diff(classes, prepend=BLANK) != 0))
    groups = np.split(frames, np.flatnonzero(classes[frames] == _SPACE))
    return tuple(
        Word(
            text="".join(ALPHABET[index] for index in classes[letters]),
            start=max(0, int(letters[0]) - 1) / len(classes),
            stop=min(1, (int(letters[-1]) + 2) / len(classes)),
            confidence=float(np.exp(evidence[letters, classes[letters]].min())),
        )
        for group in groups
        if (letters := group[classes[group] != _SPACE]).size
    )
