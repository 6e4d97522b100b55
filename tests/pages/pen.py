"""Words and strokes, put down exactly as by a printer or unsteadily as by a hand."""

from functools import cache
from itertools import pairwise, product
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

FONTS = Path(__file__).parents[2] / "node_modules" / "@fontsource"

BLUE, BLACK, RED, PENCIL = (24, 44, 140), (22, 22, 28), (200, 30, 40), (105, 105, 110)

_STRIKE = "~"
"""A word between two of these is crossed out."""


@cache
def load_font(family, size, weight=400):
    path = FONTS / family / "files" / f"{family}-latin-{weight}-normal.woff"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Pen:
    def __init__(self, page, font, ink, wobble, random):
        """`wobble` is 0 for print and about 1 for a hand."""
        self.page, self.font, self.ink, self.wobble, self.random = page, font, ink, wobble, random
        self.space = font.getlength(" ") * (1 + 0.5 * wobble)

    def width(self, text):
        words = [word.strip(_STRIKE) for word in text.split()]
        return sum(map(self.font.getlength, words)) + self.space * (len(words) - 1)

    def write(self, text, x, baseline):
        slope = self._jitter(0.003)
        for word in text.split():
            width = self.width(word)
            self._word(word.strip(_STRIKE), x, baseline + self._jitter(0.03 * self.font.size))
            if word.startswith(_STRIKE):
                middle = baseline - 0.25 * self.font.size
                self.stroke([(x - 4, middle + 3), (x + width + 4, middle - 3)])
            x += width + self.space * (1 + self._jitter(0.15))
            baseline += slope * width

    def stroke(self, corners):
        """Straight lines from corner to corner, as well as this hand can draw them."""
        points = np.concatenate([np.linspace(*ends, 6) for ends in pairwise(corners)])
        points += self._jitter(0.7, points.shape)
        left, top = points.min(axis=0).astype(int) - 4
        fine = (points - (left, top)) * 3  # Pillow smooths no lines, so draw large and shrink.
        mask = Image.new("L", tuple(fine.max(axis=0).astype(int) + 12))
        ImageDraw.Draw(mask).line(fine.ravel().tolist(), fill=235, width=8, joint="curve")
        self.page.paste(self.ink, (left, top), mask.reduce(3))

    def _word(self, word, x, baseline):
        size = self.font.size
        mask = Image.new("L", (int(self.font.getlength(word)) + 2 * size, 2 * size))
        ImageDraw.Draw(mask).text((size, 1.3 * size), word, 255, self.font, anchor="ls")
        if self.wobble:
            mask = ImageChops.multiply(self._shaken(mask), self._pressure(mask.size))
        self.page.paste(self.ink, (round(x - size), round(baseline - 1.3 * size)), mask)

    def _shaken(self, mask):
        """A font's letters are all alike, and no two of a writer's are."""
        step = self.font.size // 2
        return warp(mask, step, lambda grid: grid + self._jitter(0.05 * step, grid.shape))

    def _pressure(self, size):
        coarse = self.random.uniform(205, 255, (3, size[0] // 20)).astype(np.uint8)
        return Image.fromarray(coarse).resize(size, Image.Resampling.BILINEAR)

    def _jitter(self, spread, shape=None):
        return self.random.normal(0, spread * self.wobble, shape)


def warp(image, step, source_of, fill=None):
    """`source_of` maps a grid of (x, y), `step` pixels apart, to where each is taken from."""
    xs, ys = (range(0, side + step, step) for side in image.size)
    grid = source_of(np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).astype(float))
    mesh = [
        (
            (xs[i], ys[j], xs[i + 1], ys[j + 1]),
            (*grid[i, j], *grid[i, j + 1], *grid[i + 1, j + 1], *grid[i + 1, j]),
        )
        for i, j in product(range(len(xs) - 1), range(len(ys) - 1))
    ]
    bicubic = Image.Resampling.BICUBIC
    return image.transform(image.size, Image.Transform.MESH, mesh, bicubic, fillcolor=fill)
