"""A known answer. A faulty GPU driver gives wrong text and no error, so a host asks first."""

from itertools import pairwise

import numpy as np

from inkpair.document import text_of
from inkpair.engines import Engines, Pixels
from inkpair.reading.trocr import STRIP_HEIGHT, read_strip

_ANSWER = "hello"
_LEAST_CONFIDENCE = 0.9
_STROKES = (
    ((22, 10), (18, 82), (24, 54), (38, 42), (50, 46), (53, 60), (52, 82)),
    ((70, 64), (100, 56), (97, 45), (85, 41), (73, 49), (69, 65), (75, 79), (88, 82), (101, 76)),
    ((124, 10), (119, 70), (122, 80), (130, 81)),
    ((150, 10), (145, 70), (148, 80), (156, 81)),
    ((188, 42), (175, 49), (171, 66), (178, 80), (192, 81), (203, 68), (202, 50), (188, 42)),
)
"""The pen's path through each letter, in pixels of a strip."""
_WIDTH, _PEN = 220, 2.5


async def reads_known_answer(engines: Engines) -> bool:
    """Whether this host's TrOCR works. It takes about half as long as a line, so time it too."""
    words = await read_strip(draw_known_answer(), engines)
    return text_of(words) == _ANSWER and words[0].confidence > _LEAST_CONFIDENCE


def draw_known_answer() -> Pixels:
    pixels = np.arange(_WIDTH) + 1j * np.arange(STRIP_HEIGHT)[:, None]
    distances = np.full(pixels.shape, np.inf)
    for stroke in _STROKES:
        for start, stop in pairwise(complex(*point) for point in stroke):
            along = ((pixels - start) / (stop - start)).real.clip(0, 1)
            distances = np.minimum(distances, abs(pixels - start - along * (stop - start)))
    return np.asarray(255 * (distances - _PEN).clip(0, 1), np.uint8)
