"""Laying out paragraphs and a drawing on a sheet of A4."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw

from pages.pen import BLACK, BLUE, Pen, load_font

WIDTH, HEIGHT = 1488, 2104
"""A4 at 180 dpi."""
_TOP, _BOTTOM, _MARGIN, _RIGHT = 170, HEIGHT - 60, 190, WIDTH - 90
_RULE_COLOUR, _MARGIN_COLOUR = (176, 198, 224), (226, 150, 158)


@dataclass(frozen=True)
class Style:
    font: str
    size: int
    pitch: int = 72
    """Pixels from one line to the next."""
    weight: int = 400
    ink: tuple[int, int, int] = BLUE
    wobble: float = 1.0
    ruled: bool = True


HANDWRITTEN = Style("kalam", 49, weight=300)
CURSIVE = Style("caveat", 58)
ROUNDED = Style("patrick-hand", 50)
TYPED = Style("tinos", 34, pitch=54, ink=BLACK, wobble=0, ruled=False)


@dataclass(frozen=True)
class Text:
    """A paragraph, wrapped to the page. A ~word~ is crossed out."""

    words: str
    margin: str = ""
    """Written in the margin, beside the first line."""
    ink: tuple[int, int, int] | None = None
    bold: bool = False
    indent: int = 0
    align: Literal["left", "centre", "right"] = "left"
    style: Style | None = None
    """Instead of the page's, as for an answer written on a printed sheet."""


@dataclass(frozen=True)
class Gap:
    lines: int = 1


@dataclass(frozen=True)
class Drawing:
    """An electric circuit, seven lines high, with a label for its cell, its lamp and its switch."""

    labels: tuple[str, ...] = ("cell", "lamp", "switch")


def render(blocks, style=HANDWRITTEN, seed=0, foot=""):
    """One flat, evenly lit page as a Pillow image. `foot` goes at the bottom, in the middle."""
    sheet = _Sheet(style, seed)
    for block in blocks:
        match block:
            case Text():
                sheet.write(block)
            case Gap():
                sheet.baseline += block.lines * style.pitch
            case Drawing():
                sheet.draw(block)
    if sheet.baseline > _BOTTOM:
        raise ValueError("These blocks do not fit on one page.")
    sheet.baseline = _BOTTOM
    sheet.write(Text(foot, align="centre"))
    return sheet.page


class _Sheet:
    def __init__(self, style, seed):
        self.style = style
        self.random = np.random.default_rng(seed)
        self.page = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self.baseline = _TOP
        if style.ruled:
            ruler = ImageDraw.Draw(self.page)
            for y in range(_TOP + 5, _BOTTOM + 20, style.pitch):
                ruler.line([(0, y), (WIDTH, y)], _RULE_COLOUR, 2)
            ruler.line([(_MARGIN - 22, 0), (_MARGIN - 22, HEIGHT)], _MARGIN_COLOUR, 2)

    def pen(self, text):
        style = text.style or self.style
        font = load_font(style.font, style.size, 700 if text.bold else style.weight)
        return Pen(self.page, font, text.ink or style.ink, style.wobble, self.random)

    def write(self, text):
        pen = self.pen(text)
        pen.write(text.margin, _MARGIN - 40 - pen.width(text.margin), self.baseline)
        left = _MARGIN + text.indent
        for line in _wrap(text.words, pen, _RIGHT - left):
            spare = _RIGHT - left - pen.width(line)
            shift = {"left": 0, "centre": spare / 2, "right": spare}[text.align]
            pen.write(line, left + shift + self.random.uniform(0, 10) * pen.wobble, self.baseline)
            self.baseline += (text.style or self.style).pitch

    def draw(self, drawing):
        pen, unit = self.pen(Text("")), self.style.pitch
        origin = np.array([_MARGIN + 4 * unit, self.baseline + 0.8 * unit])
        for corners in _circuit():
            pen.stroke(origin + unit * np.array(corners))
        for label, place in zip(drawing.labels, _LABEL_PLACES, strict=False):
            pen.write(label, *(origin + unit * np.array(place)))
        self.baseline += 7 * unit


def _wrap(words, pen, room):
    lines = []
    for word in words.split():
        if lines and pen.width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


_LABEL_PLACES = ((4.8, -0.4), (9.0, 2.2), (3.2, 4.9))


def _circuit():
    """Its strokes, in line pitches."""
    angles = np.linspace(0, 2 * np.pi, 21)
    return [
        [(3.8, 0), (0, 0), (0, 4), (3.2, 4), (4.6, 3.3)],
        [(4.8, 4), (8, 4), (8, 2.7)],
        [(8, 1.3), (8, 0), (4.2, 0)],
        [(3.8, -0.7), (3.8, 0.7)],
        [(4.2, -0.35), (4.2, 0.35)],
        np.stack([8 + 0.7 * np.cos(angles), 2 + 0.7 * np.sin(angles)], axis=1),
        [(7.5, 1.5), (8.5, 2.5)],
        [(7.5, 2.5), (8.5, 1.5)],
    ]
