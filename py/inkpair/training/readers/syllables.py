"""Writing Hindi words from the pen paths of syllables, real ones and those of fonts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.filters import Mask
from inkpair.training.readers.fonts import Font, set_text
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.strokes import (
    Points,
    Random,
    bend,
    line,
    pick,
    points_of,
    trace,
    unit_high,
    write,
)

_SYLLABLE = re.compile("(?:[क-ह]़?्)*[अ-ह]़?[ा-्]?[ँ-ः]?|.")
_HANGS = re.compile("[अ-ह]")
_ABOVE, _BELOW = re.compile("[ँंईऐओऔिीेैोौ]"), re.compile("[ुू्]")
_OPEN_AT_TOP = "अआओऔथधभश"
"""The headline stops short of these letters, which is all that tells भ from म."""
_BODY = 30
"""Pixels, from headline to foot, before the word is fitted."""
_BAND = 0.12
"""Body heights either side of the headline, in which level strokes are part of it."""


@dataclass(frozen=True)
class Hand:
    """Where a word's syllables come from."""

    font: Font
    latin_font: Font
    real: Mapping[str, Sequence[Points]]
    real_share: float

    def path_of(self, syllable: str, random: Random) -> Points:
        share = max(self.real_share, 0.7 * syllable.isdigit())
        if syllable in self.real and random.random() < share:
            return pick(self.real[syllable], random)
        return _font_path(syllable, self.latin_font if syllable.isascii() else self.font)


def split_syllables(word: str) -> list[str]:
    return _SYLLABLE.findall(word)


def trace_syllables(samples: Iterable[Sample]) -> dict[str, list[Points]]:
    """Each without its headline, which lies at y = 0."""
    paths = defaultdict(list)
    for sample in samples:
        middle = trace(sample.grey)
        if middle.sum() < 40:
            continue
        if _HANGS.match(sample.text):
            paths[sample.text].append(_hung(middle, *_measure(middle, sample.text)))
        else:
            paths[sample.text].append(unit_high(points_of(middle)))
    return paths


def write_word(word: str, hand: Hand, random: Random) -> Pixels:
    spacing = random.triangular(-0.02, 0.12, 0.55)
    amount = random.uniform(0.02, 0.07)
    # Hands differ most from print in how far their vowel signs reach.
    wide, above, below = (
        random.uniform(0.85, 1.55),
        random.uniform(0.9, 2),
        random.uniform(0.9, 1.7),
    )
    paths, spans, left = [], [], 0.0
    for syllable in split_syllables(word):
        path = _reach(hand.path_of(syllable, random), above, below) * (wide, 1)
        path = bend(path, amount, random)
        body = path[path[:, 1] > 0.05, 0] if path[:, 1].max() > 0.3 else path[:, 0]
        hangs = bool(_HANGS.match(syllable))
        path += (left - body.min() + (0 if hangs else 0.15), random.normal(0, 0.03))
        right = left + np.ptp(body) + (0 if hangs else 0.25)
        if hangs:
            gap = syllable[0] in _OPEN_AT_TOP and random.random() < 0.75
            spans.append((left + gap * min(0.7 * wide, 0.7 * (right - left)), right, gap))
        paths.append(path)
        left = right + spacing + random.uniform(-0.04, 0.1)
    paths += _headline(spans, random) + _stray(left, random)
    slant = np.array([[1, random.normal(0, 0.025)], [random.normal(-0.03, 0.13), 1]])
    return write([path @ slant for path in paths], _BODY, random.triangular(0.05, 0.08, 0.16))


def _headline(spans: Sequence[tuple[float, float, bool]], random: Random) -> list[Points]:
    """Drawn last, in one stroke where it can be, and not always where it belongs."""
    if random.random() < 0.05:
        return []
    strokes: list[list[float]] = []
    for left, right, gap in spans:
        if strokes and not gap and random.random() < 0.93:
            strokes[-1][1] = right
        else:
            strokes.append([left - (0 if gap else random.uniform(-0.25, 0.3)), right])
    lift = random.triangular(-0.15, 0, 0.06)
    return [
        line(
            (left, lift + random.normal(0, 0.04)),
            (right + random.triangular(-0.1, 0.15, 0.6), lift + random.normal(0, 0.04)),
            random.normal(0, 0.04),
        )
        for left, right in strokes
    ]


def _stray(width: float, random: Random) -> list[Points]:
    """Now and then the tip of a stroke from the line above or below."""
    if random.random() > 0.05:
        return []
    x, y = random.uniform(0, width), pick([-1.0, 1.7], random)
    return [line((x, y), (x + random.normal(0, 0.2), y + random.uniform(-0.15, 0.15)))]


def _reach(path: Points, above: float, below: float) -> Points:
    y = path[:, 1]
    reached = y + (above - 1) * np.minimum(y + _BAND, 0) + (below - 1) * np.maximum(y - 1, 0)
    return np.column_stack([path[:, 0], reached])


@cache
def _font_path(syllable: str, font: Font) -> Points:
    middle = trace(set_text(syllable, font))
    headline, body = _font_lines("777" if syllable.isascii() else "तनम", font)
    if not middle.any():
        return np.array([[0.0, 0.5]])
    if _HANGS.match(syllable):
        return _hung(middle, headline, body)
    return (points_of(middle) - (0, headline)) / body


@cache
def _font_lines(flat_topped: str, font: Font) -> tuple[float, float]:
    return _measure(trace(set_text(flat_topped, font)), flat_topped)


def _measure(middle: Mask, text: str) -> tuple[float, float]:
    """The headline's row and the body's height, in pixels."""
    rows = np.flatnonzero(middle.any(1))
    top, height = rows[0], rows[-1] - rows[0]
    first, last = (0.15, 0.6) if _ABOVE.search(text) else (0, 0.25)
    start = top + int(first * height)
    counts = np.convolve(middle.sum(1), [1, 2, 3, 2, 1], "same")
    headline = start + counts[start : top + int(last * height) + 1].argmax()
    return headline, max(8, rows[-1] - headline) / (1.4 if _BELOW.search(text) else 1)


def _hung(middle: Mask, headline: float, body: float) -> Points:
    thick = middle | np.roll(middle, 1, 0) | np.roll(middle, -1, 0)
    step = max(2, round(0.12 * body))
    level = np.roll(thick, step, 1) | np.roll(thick, -step, 1)
    band = np.abs(np.arange(len(middle)) - headline)[:, None] < _BAND * body
    rest = middle & ~(level & band)
    return (points_of(rest if rest.any() else middle) - (0, headline)) / body
