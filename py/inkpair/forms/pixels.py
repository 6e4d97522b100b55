"""Boxes on masks and pictures."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Box
from inkpair.imaging.filters import ACROSS, DOWN, Mask, dilate

_Scalar = TypeVar("_Scalar", bound=np.generic)


def whole_pixels(box: Box, shape: tuple[int, ...]) -> tuple[int, int, int, int]:
    """The edges of as much of the box as lies on a picture of this shape."""
    left, right = (min(max(0, x), shape[1]) for x in (math.floor(box.left), math.ceil(box.right)))
    top, bottom = (min(max(0, y), shape[0]) for y in (math.floor(box.top), math.ceil(box.bottom)))
    return left, top, right, bottom


def crop(image: NDArray[_Scalar], box: Box) -> NDArray[_Scalar]:
    """A view, so writing to it changes the image."""
    left, top, right, bottom = whole_pixels(box, image.shape)
    return image[top:bottom, left:right]


def inked_part(mask: Mask, box: Box) -> Box | None:
    """The box around what the mask has within this one."""
    left, top, _, _ = whole_pixels(box, mask.shape)
    rows, columns = (np.flatnonzero(crop(mask, box).any(axis)).tolist() for axis in (ACROSS, DOWN))
    return (
        Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).moved(left, top) if rows else None
    )


def widen(values: NDArray[_Scalar], reach: float) -> NDArray[_Scalar]:
    return dilate(dilate(values, reach, DOWN), reach, ACROSS)


def distance(one: Box, other: Box) -> float:
    across = max(0, one.left - other.right, other.left - one.right)
    return math.hypot(across, max(0, one.top - other.bottom, other.top - one.bottom))


def encloses(outer: Box, inner: Box) -> bool:
    return Box.around([outer, inner]) == outer


def share_columns(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right
