"""Glyphs as the path of a pen, so that glyphs from any source can be bent and written as one hand.

A path is an array of (x, y) points, in heights of a letter's body, with y downwards.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from skimage.morphology import skeletonize

from inkpair.engines import Pixels
from inkpair.imaging.filters import Mask
from inkpair.reading.small.fitting import stretch_contrast

Points = NDArray[np.float64]
Random = np.random.Generator
T = TypeVar("T")

_TRACED_AT = 64
"""Pixels. Smaller images are enlarged to this, or their paths would be dotted."""


def trace(grey: Pixels) -> Mask:
    """The middle line of the ink."""
    if len(grey) < _TRACED_AT:
        size = (grey.shape[1] * _TRACED_AT // len(grey), _TRACED_AT)
        grey = np.array(Image.fromarray(grey).resize(size, Image.Resampling.BICUBIC))
    middle: Mask = skeletonize(stretch_contrast(grey) < 150)  # type: ignore[no-untyped-call]
    return middle


def points_of(middle: Mask) -> Points:
    return np.argwhere(middle)[:, ::-1].astype(float)


def unit_high(points: Points) -> Points:
    scaled: Points = (points - points.min(0)) / max(1, np.ptp(points[:, 1]))
    return scaled


def bend(points: Points, amount: float, random: Random) -> Points:
    """A smooth warp, by about `amount` heights, and a small change of size, turn and slant."""
    waves = np.sin(points @ random.normal(0, 3, (2, 4)) + random.uniform(0, 2 * np.pi, 4))
    centre = np.array([points[:, 0].mean(), 0.3])
    skewed = (points - centre) @ random.normal(0, 1.5 * amount, (2, 2))
    bent: Points = points + skewed + waves @ random.normal(0, 0.6 * amount, (4, 2))
    return bent


def line(start: tuple[float, float], end: tuple[float, float], sag: float = 0.0) -> Points:
    along = np.linspace(0, 1, 2 + int(40 * np.hypot(end[0] - start[0], end[1] - start[1])))
    points: Points = np.outer(1 - along, start) + np.outer(along, end)
    points[:, 1] += sag * np.sin(np.pi * along)
    return points


def write(paths: Sequence[Points], height: float, pen: float) -> Pixels:
    """Draws with a round pen `pen` heights wide, at `height` pixels to the height."""
    radius = max(1.0, pen * height / 2)
    reach = int(radius) + 1
    square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    nib = square[np.hypot(*(square - 0.25).T) <= radius]
    points = np.vstack(paths) * height
    places = (points - points.min(0)).round().astype(int) + 2 * reach
    width, rows = places.max(0) + 2 * reach
    grey = np.full((rows, width), 255, np.uint8)
    grey.ravel()[np.add.outer(places @ (1, width), nib @ (1, width))] = 0
    return grey


def pick(choices: Sequence[T], random: Random) -> T:
    return choices[int(random.integers(len(choices)))]
