"""Setting text in the fonts of a folder."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, features

from inkpair.engines import Pixels
from inkpair.errors import InkpairError

Font = ImageFont.FreeTypeFont

SIZE = 56
"""Pixels to the em: about twice what the network sees."""
_HANDWRITING = re.compile("kalam|amita|tillana|dekko|playpen|caveat|patrick|atma|^ani", re.I)
_HANDWRITING_WEIGHT = 3


def fonts_with(folder: Path, letters: str) -> list[Font]:
    if not features.check("raqm"):
        raise InkpairError("Pillow cannot shape Indic text here. Install FriBiDi (libfribidi0).")
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".ttf", ".otf", ".woff"))
    fonts = [
        ImageFont.truetype(path, SIZE)
        for path in paths
        if set(map(ord, letters)) <= set(TTFont(path, lazy=True).getBestCmap() or ())
    ]
    if not fonts:
        raise InkpairError(f"{folder}: no font here has {letters}. See docs/training.md.")
    return fonts


def favour_handwriting(fonts: Sequence[Font]) -> list[Font]:
    """A list to draw from, in which the fonts that imitate a pen come up more often."""
    return [
        font
        for font in fonts
        for _ in range(_HANDWRITING_WEIGHT if _HANDWRITING.search(name_of(font)) else 1)
    ]


def name_of(font: Font) -> str:
    return Path(str(font.path)).stem


def set_text(text: str, font: Font, language: str | None = None) -> Pixels:
    """Black on white, with the baseline at the same row whatever the text."""
    image = Image.new("L", (round(font.getlength(text)) + SIZE, 2 * SIZE), 255)
    ImageDraw.Draw(image).text(
        (SIZE // 2, SIZE * 1.4), text, 0, font, anchor="ls", language=language
    )
    return np.array(image)
