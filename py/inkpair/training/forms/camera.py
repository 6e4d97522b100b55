"""What a phone makes of a sheet: tilted, turned, curled, shaded, a little soft and noisy."""

import io
import math
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from inkpair.engines import Pixels

_DESKS = ((122, 98, 76), (60, 60, 66), (170, 150, 120), (205, 205, 200))
_CELL = 60
"""Pixels of the photo within which the paper is taken to be flat."""


def photograph(sheet: Image.Image, random: Random) -> Pixels:
    """The whole sheet is in view, any way up."""
    quarter = random.choice((0, 0, 0, 1, 2, 3))
    turn = math.radians(90 * quarter + random.gauss(0, 7))
    size = (2400, 1800) if quarter % 2 else (1800, 2400)
    tilt = complex(random.uniform(-1, 1), random.uniform(-1, 1)) * 0.12 / 1200
    zoom = random.uniform(0.85, 1) / (1.06 + 1.3 * abs(math.sin(2 * turn)) / 2 + 700 * abs(tilt))
    curl, phase = random.uniform(0, 14), random.uniform(0, math.tau)

    xs, ys = (np.arange(0, side + 1, _CELL) for side in size)
    seen = (xs + 1j * ys[:, None] - complex(*size) / 2) / zoom * np.exp(-1j * turn)
    flat = seen / (1 + (seen * tilt.conjugate()).real) + complex(*sheet.size) / 2
    flat += 1j * curl * np.sin(phase + 4 * flat.real / sheet.width)
    flat += curl / 3 * np.sin(phase + 5 * flat.imag / sheet.height)
    mesh = [
        (
            (xs[x], ys[y], xs[x + 1], ys[y + 1]),
            flat[[y, y + 1, y + 1, y], [x, x, x + 1, x + 1]].view(float).tolist(),
        )
        for y, x in np.ndindex(len(ys) - 1, len(xs) - 1)
    ]
    photo = sheet.transform(
        size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=random.choice(_DESKS)
    )
    photo = photo.filter(ImageFilter.GaussianBlur(random.uniform(0.4, 1.1)))
    grain = np.random.default_rng(random.getrandbits(32)).standard_normal(
        (*size[::-1], 1), np.float32
    )
    lit = np.asarray(photo) * _light(size, random) + grain * random.uniform(1, 4)
    file = io.BytesIO()
    Image.fromarray(lit.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=random.randint(65, 90)
    )
    return np.asarray(Image.open(file))


def _light(size: tuple[int, int], random: Random) -> np.ndarray:
    """A warm lamp, and the photographer's shadow across one side."""
    x = np.linspace(-1, 1, size[0], dtype=np.float32)
    y = np.linspace(-1, 1, size[1], dtype=np.float32)[:, None]
    angle, edge = random.uniform(0, math.tau), random.uniform(0.02, 0.15)
    inside = x * math.cos(angle) + y * math.sin(angle) - random.uniform(0, 0.8)
    shade = 1 - random.uniform(0.1, 0.4) * (1 + np.tanh(inside / edge)) / 2
    lamp = np.array([1, 0.98, random.uniform(0.88, 1)], np.float32) * random.uniform(0.7, 0.98)
    light: np.ndarray = shade[..., None] * lamp
    return light
