"""Devanagari digits as Indians write them, which DHCD's Nepali ones do not show."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inkpair.training.readers import public
from inkpair.training.readers.fonts import favour_handwriting, fonts_with, name_of, set_text
from inkpair.training.readers.samples import Sample, fit_all
from inkpair.training.readers.strings import DEVANAGARI, Paths, number, trace_digits, write_number
from inkpair.training.readers.strokes import Points, Random, bend, pick, unit_high, write

_HELD_OUT_FONTS = ("dekko", "laila", "sahadeva")
_HELD_OUT_EVERY = 4
"""Of CALAM's digits, which name no writer."""
_LANGUAGES = ("hi", "mr", "ne")
"""Fonts draw the Bombay forms of ५, ८ and ९ by default, and some the Calcutta ones for Nepali."""
_VARIATIONS = 400
"""Of each digit, from each source."""
_HEIGHT = 44


def calam_digits(data: Path, held_out: bool) -> list[Sample]:
    digits = public.whole(data, "devanagari-calam-chars", lambda row: row["text"].isdigit())
    return [each for index, each in enumerate(digits) if (index % _HELD_OUT_EVERY == 0) == held_out]


def write_indian(
    data: Path, fonts: Path, count: int, random: Random, held_out: bool = False
) -> list[Sample]:
    """So many strings, and as many lone digits."""
    drawn = _varied(trace_digits(_font_digits(fonts, held_out)), random)
    hands = [drawn, drawn, drawn, _varied(trace_digits(calam_digits(data, held_out)), random)]
    texts = [number(DEVANAGARI, int(random.integers(2, 7)), random) for _ in range(count)]
    strings = fit_all(write_number(text, hands, random) for text in texts)
    return strings + fit_all(_write_digit(hands, random) for _ in range(count))


def _font_digits(folder: Path, held_out: bool) -> list[Sample]:
    return [
        Sample(set_text(digit, font, language), digit)
        for font in favour_handwriting(fonts_with(folder, DEVANAGARI))
        if name_of(font).startswith(_HELD_OUT_FONTS) == held_out
        for language in _LANGUAGES
        for digit in DEVANAGARI
    ]


def _varied(paths: Paths, random: Random) -> Paths:
    return {
        digit: [_reshaped(pick(forms, random), random) for _ in range(_VARIATIONS)]
        for digit, forms in paths.items()
    }


def _reshaped(path: Points, random: Random) -> Points:
    """Hands differ from print most in proportion: a small head, a long tail, a deep bowl."""
    size = np.ptp(path, axis=0).clip(0.1)
    path = size * ((path / size + 0.1) / 1.1) ** np.exp(random.normal(0, 0.3, 2))
    turn = random.normal(0, 0.13)
    path = unit_high(path) @ np.array([[1, turn], [-turn, 1]])
    return unit_high(bend(path, random.uniform(0.03, 0.08), random))


def _write_digit(hands: Sequence[Paths], random: Random) -> Sample:
    digit = pick(DEVANAGARI, random)
    path = bend(pick(pick(hands, random)[digit], random), 0.04, random)
    path[:, 0] *= random.uniform(0.55, 1.2) / max(0.3, np.ptp(path[:, 0]))
    return Sample(write([path], _HEIGHT, random.uniform(0.05, 0.18)), digit)
