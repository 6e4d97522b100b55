"""A generated sheet's two inks, kept apart until it is scanned or photographed."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.imaging.filters import Floats
from inkpair.training.worksheets.hands import BASELINE, HEIGHT, Hand, Written

PAGE = (1654, 2338)
"""A4 at 200 dpi."""
Mark = Literal["tick", "circle", "cross", "fill", "underline"]
_PENS = ((24, 44, 140), (50, 70, 170), (22, 22, 28), (22, 22, 28), (60, 60, 64), (120, 120, 124))
_TONERS = (*[(15, 15, 15)] * 7, (60, 60, 60), (20, 50, 110))
_HEADING_COLOURS = ((30, 70, 160), (170, 30, 30), (120, 120, 120), (20, 110, 60))


@dataclass(frozen=True, slots=True)
class Picture:
    pixels: Pixels
    hand: Pixels
    """How much of the writer's ink lies on each pixel, from 0 to 255."""
    marks: Pixels
    """The same, of the ticks, rings and other marks alone."""


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Canvas:
    def __init__(self, fonts: Sequence[Path], hand: Hand, chance: Random) -> None:
        self.chance, self.hand = chance, hand
        self.size = chance.randint(21, 40)
        """The print's em, in pixels, and the unit of most lengths."""
        self.body, self.accent = chance.choice(fonts), chance.choice(fonts)
        self._print, self._ink, self._marks = (Image.new("L", PAGE) for _ in range(3))
        self._press = ImageDraw.Draw(self._print)
        self._ruling = chance.choice(["solid", "solid", ".", "_"])
        self._writing = chance.uniform(38, 80)
        self._is_blunt = chance.random() < 0.35
        self._nib = chance.uniform(1.7, 4)

    def swap_fonts(self) -> None:
        self.body, self.accent = self.accent, self.body

    def width(self, text: str) -> float:
        return _font(self.body, self.size).getlength(text)

    def type(self, text: str, x: float, y: float, accent: float = 0) -> float:
        """Print on the baseline `y`, and return where it ends. `accent` scales the other font."""
        font = _font(self.accent if accent else self.body, round(self.size * (accent or 1)))
        self._press.text((x, y), text, 255, font, "ls")
        return x + font.getlength(text)

    def rule(self, left: float, right: float, y: float) -> None:
        if self._ruling == "solid":
            self._press.line([(left, y + 4), (right, y + 4)], 255, 2)
        else:
            self.type(self._ruling * int((right - left) / self.width(self._ruling)), left, y)

    def frame(self, box: Box, *, round_: bool = False) -> None:
        (self._press.ellipse if round_ else self._press.rectangle)(box, outline=255, width=2)

    def write(self, x: float, y: float, room: float, words: int = 1, longest: int = 20) -> str:
        """As many of `words` as fit in `room`, and at least one, made smaller if it must be."""
        texts, end = list[str](), x + room
        y += self.chance.uniform(-8, 1)
        for _ in range(words):
            word = self.hand.word(self.chance, min(longest, max(2, int(room / 24))))
            scale = self._writing / HEIGHT
            if texts and x + word.ink.shape[1] * scale > end:
                break
            x = self.put(word, x, y, min(scale, room / word.ink.shape[1])) + self._writing / 3
            texts.append(word.text)
        return " ".join(texts)

    def put(self, word: Written, x: float, y: float, scale: float) -> float:
        size = max(1, round(word.ink.shape[1] * scale)), round(HEIGHT * scale)
        ink = Image.fromarray(word.ink).resize(size, Image.Resampling.LANCZOS)
        if self._is_blunt:
            ink = ink.filter(ImageFilter.GaussianBlur(0.7)).point(lambda level: min(255, 2 * level))
        self._ink.paste(255, (round(x), round(y - BASELINE * size[1])), ink)
        return x + size[0]

    def mark(self, kind: Mark, box: Box) -> None:
        chance, size = self.chance, box.height * self.chance.uniform(0.8, 1.4)
        x, y = (middle + chance.gauss(0, 0.08 * box.height) for middle in box.centre)
        if kind == "circle":
            turns = chance.uniform(0, 6) + np.linspace(0, chance.uniform(5.9, 7), 30)
            reach = np.linspace(1, chance.uniform(0.9, 1.15), 30)
            wide, tall = box.width / 2 + 0.45 * size, box.height / 2 + 0.3 * size
            self._stroke(x + wide * reach * np.cos(turns), y + tall * reach * np.sin(turns))
        elif kind == "tick":
            tail = chance.uniform(0.5, 1.9) * size
            xs = [x - 0.4 * size, x - 0.12 * size, x + 0.3 * tail, x + tail]
            self._stroke(xs, [y, y + 0.35 * size, y - 0.25 * tail, y - 0.85 * tail])
        elif kind == "cross":
            for lean in (chance.uniform(0.35, 0.55) * size, chance.uniform(-0.55, -0.35) * size):
                self._stroke([x - lean, x + lean], [y - 0.45 * size, y + 0.45 * size])
        elif kind == "fill":
            turns, reach = np.linspace(0, 40, 120), np.linspace(0, 0.48 * box.height, 120)
            self._stroke(x + reach * np.cos(turns), y + reach * np.sin(turns))
        else:
            below = box.bottom + chance.uniform(3, 8)
            self._stroke([box.left, x, box.right], [below + chance.gauss(0, 3) for _ in range(3)])

    def _stroke(self, xs: Sequence[float] | Floats, ys: Sequence[float] | Floats) -> None:
        """Pillow smooths no lines, so they are drawn large and shrunk."""
        points = np.column_stack([xs, ys])
        left, top = (points.min(axis=0).astype(int) - 6).tolist()
        fine = (points - (left, top)) * 3
        mask = Image.new("L", tuple(fine.max(axis=0).astype(int) + 18))
        ImageDraw.Draw(mask).line(fine.ravel().tolist(), 240, round(3 * self._nib), "curve")
        for layer in (self._ink, self._marks):
            layer.paste(255, (left, top), mask.reduce(3))

    def picture(self, wear: float = 1) -> Picture:
        """Tilted, shaded, blurred and compressed, by chance amounts that `wear` scales."""
        chance = self.chance
        toner = _copied(self._print, chance) if chance.random() < 0.5 * wear else self._print
        page = Image.new("RGB", PAGE, "white")
        page.paste(chance.choice(_TONERS), mask=toner)
        if chance.random() < 0.3:
            top = chance.randrange(PAGE[1] // 2)
            strip = toner.crop((0, top, PAGE[0], top + chance.randint(100, 400)))
            page.paste(chance.choice(_HEADING_COLOURS), (0, top), strip)
        page.paste(chance.choice(_PENS), mask=self._ink)
        scale = 1 - wear * chance.choice([0, 0, 0.2, 0.35])
        size = round(PAGE[0] * scale), round(PAGE[1] * scale)
        angle = wear * chance.choice([0.01, 0.01, 0.03, 0.08]) * chance.uniform(-1, 1)
        corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * PAGE / 2
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        slip = wear * chance.choice([0, 0, 15])
        quad = [x + chance.gauss(0, slip) for x in (corners @ turn + np.divide(PAGE, 2)).ravel()]
        how = Image.Transform.QUAD, quad, Image.Resampling.BILINEAR
        page = page.transform(size, *how, fillcolor="white")
        page = page.filter(ImageFilter.GaussianBlur(wear * chance.uniform(0, 0.9)))
        hand, marks = (np.asarray(x.transform(size, *how)) for x in (self._ink, self._marks))
        return Picture(_worn(page, wear, chance), hand, marks)


def _copied(toner: Image.Image, chance: Random) -> Image.Image:
    """A copier's edges are ragged, and its letters run together or break up."""
    noise = np.random.default_rng(chance.getrandbits(32))
    soft = np.asarray(toner.filter(ImageFilter.GaussianBlur(chance.uniform(0.6, 1.2))))
    rough = soft * (1 + chance.uniform(0.05, 0.25) * noise.standard_normal(soft.shape, np.float32))
    edge = chance.uniform(60, 120)
    return Image.fromarray((128 + 3 * (rough - edge)).clip(0, 255).astype(np.uint8))


def _worn(page: Image.Image, wear: float, chance: Random) -> Pixels:
    noise = np.random.default_rng(chance.getrandbits(32))
    shade = 1 - wear * chance.choice([0, 0.1, 0.3]) * noise.random((3, 2), np.float32)
    light = np.asarray(Image.fromarray(shade).resize(page.size))[..., None]
    grain = wear * chance.uniform(0, 5) * noise.standard_normal(light.shape, np.float32)
    lit = Image.fromarray((np.asarray(page) * light + grain).clip(0, 255).astype(np.uint8))
    lit = lit.convert("L") if chance.random() < 0.3 * wear else lit
    lit.save(stored := io.BytesIO(), "JPEG", quality=chance.randint(60, 92))
    return np.asarray(Image.open(stored).convert("RGB"))
