"""The draft reader: PP-OCR's evidence for a strip of ink, and the words that it spells."""

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Word
from inkpair.engines import Engines, Pixels
from inkpair.reading.alphabet import ALPHABET, BLANK

STRIP_HEIGHT = 48
Evidence = NDArray[np.float32]
"""Log probabilities of shape (frames, len(ALPHABET)), a frame for every 8 pixels of the strip."""

_SPACE = ALPHABET.index(" ")


async def weigh_strip(strip: Pixels, engines: Engines) -> Evidence:
    async with engines.session("ppocr") as session:
        (evidence,) = await session.run("ppocr-reader", {"grey": strip}, ["log_probabilities"])
    return evidence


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
