"""What the numerals reader learns from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inkpair.training.readers import public
from inkpair.training.readers.batches import Source
from inkpair.training.readers.cheques import continental, write_amount
from inkpair.training.readers.fonts import Font, favour_handwriting, fonts_with, name_of, set_text
from inkpair.training.readers.indian import calam_digits, write_indian
from inkpair.training.readers.samples import SEPARATORS, Sample, fit_all, kept
from inkpair.training.readers.strings import (
    BANGLA,
    DEVANAGARI,
    LATIN,
    SERIAL_LETTERS,
    number,
    pasted_strings,
    print_serial,
    print_text,
    trace_digits,
    write_number,
)
from inkpair.training.readers.strokes import Random, pick

ALPHABET = LATIN + DEVANAGARI + BANGLA + SERIAL_LETTERS + SEPARATORS
SETS = {LATIN: "mnist", DEVANAGARI: "devanagari-dhcd", BANGLA: "bangla-numtadb"}

_UNSEEN_FONTS = ("NotoSerifBengali", "hind-siliguri")
"""Left out of training, for measuring serial numbers."""
_LENGTHS = range(2, 7)
_MOST_DIGITS = 26_000
_SHARES = {
    "single": (0.14, 0.1),
    "pasted": (0.17, 0.14),
    "written": (0.3, 0.15),
    "printed": (0.06, 0.05),
    "amounts": (0.13, 0.08),
    "indian": (0.0, 0.24),
    "cheques": (0.19, 0.21),
    "scarce": (0.01, 0.03),
}
"""Of each source, in pre-training and in fine-tuning."""


def sources(data: Path, fonts: Path, work: Path, tuning: bool) -> list[Source]:
    random = np.random.default_rng(0)
    recipes = {
        "single": lambda: _single(data),
        "pasted": lambda: _pasted(data, 10_000, random),
        "written": lambda: _written(data, fonts, 17_000, random),
        "printed": lambda: _printed(fonts, 8_000, random),
        "amounts": lambda: _amounts(data, fonts, 14_000, random),
        "indian": lambda: write_indian(data, fonts, 14_000, random),
    }
    sets = {name: kept(work / f"numerals-{name}.npz", make) for name, make in recipes.items()}
    sets["cheques"] = fit_all(public.digits(data, "orand-car-a", "train"), loose=True)
    nepali = public.whole(data, "nepali-words", lambda row: set(row["text"]) <= set(DEVANAGARI))
    sets["scarce"] = fit_all(nepali + calam_digits(data, held_out=False))
    return [Source(sets[name], shares[tuning]) for name, shares in _SHARES.items()]


def validation(data: Path) -> dict[str, list[Sample]]:
    sets = {name: public.digits(data, name, "validation", 400) for name in SETS.values()}
    sets["orand-car-a"] = public.digits(data, "orand-car-a", "validation")
    return {name: fit_all(samples, loose=True) for name, samples in sets.items()}


def serial_fonts(folder: Path, unseen: bool) -> list[Font]:
    fonts = fonts_with(folder, BANGLA + SERIAL_LETTERS)
    return [font for font in fonts if name_of(font).startswith(_UNSEEN_FONTS) == unseen]


def _single(data: Path) -> list[Sample]:
    return fit_all(
        digit for name in SETS.values() for digit in public.digits(data, name, "train", 13_000)
    )


def _pasted(data: Path, count: int, random: Random) -> list[Sample]:
    return fit_all(
        string
        for name in SETS.values()
        for string in pasted_strings(
            public.digits(data, name, "train", _MOST_DIGITS), count, _LENGTHS, random
        )
    )


def _written(data: Path, fonts: Path, count: int, random: Random) -> list[Sample]:
    """DHCD is Nepali, and Indians write some digits otherwise: CALAM and the fonts have those."""
    strings = []
    for script, name in SETS.items():
        real = trace_digits(public.digits(data, name, "train", 10_000))
        drawn = trace_digits(_font_digits(script, favour_handwriting(_fonts(fonts, script))))
        indian = trace_digits(calam_digits(data, held_out=False)) if script == DEVANAGARI else real
        hands = [real, real, drawn, indian, indian]
        texts = [number(script, int(random.integers(1, 7)), random) for _ in range(count)]
        strings += fit_all(write_number(text, hands, random) for text in texts)
    return strings


def _amounts(data: Path, fonts: Path, count: int, random: Random) -> list[Sample]:
    real = trace_digits(public.digits(data, "mnist", "train", 4_000))
    drawn = trace_digits(_font_digits(LATIN, favour_handwriting(_fonts(fonts, LATIN))))
    hands = [real, drawn, *[continental(real, random)] * 4]
    return fit_all(write_amount(hands, random) for _ in range(count))


def _printed(folder: Path, count: int, random: Random) -> list[Sample]:
    fonts = {script: _fonts(folder, script) for script in SETS}
    serials = fit_all(print_serial(pick(fonts[BANGLA], random), random) for _ in range(count))
    return serials + fit_all(
        print_text(number(script, int(random.integers(1, 9)), random), pick(own, random), random)
        for script, own in fonts.items()
        for _ in range(count // 8)
    )


def _fonts(folder: Path, script: str) -> list[Font]:
    return serial_fonts(folder, unseen=False) if script == BANGLA else fonts_with(folder, script)


def _font_digits(script: str, fonts: Sequence[Font]) -> list[Sample]:
    return [Sample(set_text(digit, font), digit) for font in fonts for digit in script]
