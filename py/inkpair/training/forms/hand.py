"""One student's pen: it writes samples into places, and ticks, rings, crosses and fills."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from inkpair.document import Box
from inkpair.training.forms.samples import Sample

PENS = ((24, 44, 140), (22, 22, 28), (40, 70, 170), (110, 110, 115))
"""Two blues, a black and a pencil."""
_FINE = 3
"""Pillow smooths no lines, so strokes are drawn this much larger and shrunk."""


@dataclass(frozen=True, slots=True)
class Hand:
    page: Image.Image
    random: Random
    colour: tuple[int, int, int]
    size: float
    """The height of a line of its writing, in pixels."""
    weight: float

    def write(
        self, sample: Sample, left: float, bottom: float, widest: float, tallest: float = math.inf
    ) -> None:
        height = min(tallest, self.size * self.random.uniform(0.85, 1.15))
        scale = min(height / sample.ink.height, widest / sample.ink.width)
        width, height = (max(1, round(side * scale)) for side in sample.ink.size)
        ink = sample.ink.resize((width, height), Image.Resampling.LANCZOS)
        ink = ink.rotate(self.random.gauss(0, 0.6), Image.Resampling.BILINEAR, expand=True)
        self.page.paste(self.colour, (round(left), round(bottom - ink.height)), ink)

    def tick(self, target: Box) -> None:
        size = target.height * self.random.uniform(0.7, 1.5)
        foot = self._near(target) + 0.3j * target.height - 0.15 * size
        tail = complex(self.random.uniform(0.7, 1.5), -self.random.uniform(0.9, 1.5))
        self._stroke([foot - size * (0.3 + 0.4j), foot, foot + size * tail])

    def cross(self, target: Box, size: float = 1) -> None:
        middle, reach = self._near(target), size * target.height * self.random.uniform(0.4, 0.8)
        for slope in (1j, -1j):
            arm = reach * (self.random.uniform(0.8, 1.2) + slope)
            self._stroke([middle - arm, middle + arm])

    def ring(self, target: Box) -> None:
        middle, start = self._near(target), self.random.uniform(0, math.tau)
        across, down = (
            side / 2 + target.height * self.random.uniform(0.2, 0.5)
            for side in (target.width, target.height)
        )
        turns = np.linspace(0, self.random.uniform(0.93, 1.15), 24)
        angles, swell = start + math.tau * turns, 1 + self.random.uniform(-0.1, 0.1) * turns
        self._stroke(
            (middle + swell * (across * np.cos(angles) + 1j * down * np.sin(angles))).tolist()
        )

    def fill(self, target: Box) -> None:
        middle, radius = self._near(target, 0.05), target.height * self.random.uniform(0.42, 0.58)
        turns = np.linspace(0, 1, 90)
        laps = radius / self.weight * self.random.uniform(0.9, 1.3)
        self._stroke((middle + radius * turns * np.exp(1j * math.tau * laps * turns)).tolist())

    def underline(self, words: Box) -> None:
        ends = (
            complex(x, words.bottom + words.height * self.random.uniform(0.15, 0.35))
            for x in words[::2]
        )
        self._stroke(list(ends))

    def cancel(self, target: Box) -> None:
        """Scribble over whatever mark is there, or fill it and cross it out."""
        if self.random.random() < 0.4:
            self.fill(target)
            self.cross(target, 2)
            return
        middle, reach = self._near(target), target.height * self.random.uniform(0.9, 1.4)
        along = np.linspace(-1, 1, self.random.randint(8, 14))
        zigzag = along + 0.8j * (-1) ** np.arange(len(along))
        self._stroke(
            (middle + reach * zigzag * np.exp(1j * self.random.uniform(-0.6, 0.6))).tolist()
        )

    def _near(self, target: Box, spread: float = 0.12) -> complex:
        slip = complex(self.random.gauss(0, spread), self.random.gauss(0, spread))
        return complex(*target.centre) + slip * target.height

    def _stroke(self, corners: Sequence[complex]) -> None:
        points = np.concatenate([np.linspace(*ends, 4) for ends in pairwise(corners)])
        points += [complex(self.random.gauss(0, 0.4), self.random.gauss(0, 0.4)) for _ in points]
        left, top = int(points.real.min()) - 6, int(points.imag.min()) - 6
        fine = (points - complex(left, top)) * _FINE
        ink = Image.new("L", (int(fine.real.max()) + 18, int(fine.imag.max()) + 18))
        path = [(point.real, point.imag) for point in fine.tolist()]
        ImageDraw.Draw(ink).line(path, 235, round(self.weight * _FINE), "curve")
        self.page.paste(self.colour, (left, top), ink.reduce(_FINE))
