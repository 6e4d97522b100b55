"""Pieces of handwriting to fill sheets with: real ones from labelled sets, or else a font's."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from PIL import Image, ImageDraw, ImageFont

_WORDS = "river copper seven oxygen market winter planet bridge"
_LINES = ("the ice melts in the sun", "plants need light and water", "it moves to the left")
_MOST = 400
"""Samples of each kind, which is all that a few hundred sheets use."""


@dataclass(frozen=True, slots=True)
class Sample:
    text: str
    ink: Image.Image
    """How much of the pen's colour each pixel gets, cropped to the writing."""


@dataclass(frozen=True, slots=True)
class Samples:
    words: list[Sample]
    lines: list[Sample]
    digits: list[Sample]

    @classmethod
    def from_font(cls, path: Path) -> Self:
        font = ImageFont.truetype(path, 64)

        def written(text: str) -> Sample:
            ink = Image.new("L", (round(font.getlength(text)) + 64, 128))
            ImageDraw.Draw(ink).text((32, 16), text, 255, font)
            return Sample(text, ink.crop(ink.getbbox()))

        return cls(*([*map(written, texts)] for texts in (_WORDS.split(), _LINES, "0123456789")))

    @classmethod
    def from_sets(cls, data: Path) -> Self:
        """`data` holds the sets wild-words, iam-lines and mnist."""
        mnist = np.load(data / "mnist" / "test.npz")
        pairs = zip(mnist["text"][:_MOST], mnist["images"][:_MOST], strict=True)
        digits = [_lifted(str(text), Image.fromarray(_on_white(x))) for text, x in pairs]
        words = [word for word in _labelled(data / "wild-words") if len(word.text) > 2]
        return cls(words, list(_labelled(data / "iam-lines")), digits)


def _on_white(grey: np.ndarray) -> np.ndarray:
    return 255 - grey if np.median(grey) < 128 else grey


def _labelled(folder: Path) -> Iterator[Sample]:
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return (_lifted(row["text"], Image.open(folder / row["file"])) for row in rows[:_MOST])


def _lifted(text: str, image: Image.Image) -> Sample:
    grey = np.asarray(image.convert("L"))
    pen, paper = np.percentile(grey, [1, 60])
    share = ((paper - grey) / max(1, paper - pen) - 0.15).clip(0, 0.85) / 0.85
    ink = Image.fromarray((255 * share).astype(np.uint8))
    return Sample(text, ink.crop(ink.getbbox()))
