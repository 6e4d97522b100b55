"""Arrows, blots and rings, told by their shape. TrOCR has never seen one.

`ink` is a glyph cropped to its bounds, and `height` is its track's, in pixels.
Points are complex numbers, with x as the real part.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, erode

Points = NDArray[np.complex128]

# Lengths are in track heights.
_SHORTEST_ARROW = 0.33
_FLATTEST_ARROW = 0.15
_SMALLEST_RING = 0.45
_ARROW_MISFIT = 0.086
"""Of its own height: how far a written arrow strays from the nearest drawn one."""
_LEVEL = 0.38
"""An arrow's shaft is no steeper than this. Letters, which fit as well by distance, are."""
_STEM = 0.8
"""A column this full of ink is the stem of a t or a plus sign."""
_SAMPLED_POINTS = 80
_RAYS = 24
_OPEN_RING, _CLOSED_RING = 0.65, 0.9
"""The share of rays from its middle that meet a ring, if its number stands free and if not."""
_RING_INSIDE = 0.55
"""Of its radius. Ink nearer the middle than this is the number's."""
_RING_WIDTH = 0.3


def is_arrow(ink: Mask, height: int) -> bool:
    tall, wide = ink.shape
    if wide < max(_SHORTEST_ARROW * height, 0.9 * tall) or tall < _FLATTEST_ARROW * height:
        return False
    shaft, has_stem = ink[:, wide // 12 : wide * 9 // 20], ink.mean(axis=0).max() > _STEM
    return not has_stem and _steepness(shaft) < _LEVEL and _arrow_misfit(ink) < _ARROW_MISFIT


def _steepness(ink: Mask) -> float:
    """The length of its upright edges for each pixel of level ones."""
    upright, level = (np.diff(ink, axis=axis).sum() for axis in (ACROSS, DOWN))
    return float(upright / max(1, level))


def _arrow_misfit(ink: Mask) -> float:
    ys, xs = np.nonzero(ink)
    points = (xs + 1j * ys)[:: 1 + len(xs) // _SAMPLED_POINTS]
    arrows = _drawn_arrows().real * xs.max() + 1j * _drawn_arrows().imag * ys.max()
    distances = abs(arrows[:, :, None] - points)
    stray, missing = (np.sqrt((distances.min(axis) ** 2).mean(axis=1)) for axis in (1, 2))
    return float(np.maximum(stray, missing).min() / len(ink))


@cache
def _drawn_arrows() -> Points:
    """In a unit square, with one shaft or two, long barbs or short, level or tilted."""
    arrows = []
    for barb, apart, tail, tip in product(
        (0.4, 0.6, 0.8), (0, 0.13, 0.24), *[(0.37, 0.5, 0.63)] * 2
    ):
        point, end = 1 + 1j * tip, 1 - 2 * apart * (1 - barb)
        strokes = [(barb, point), (barb + 1j, point)]
        strokes += [(1j * (tail + side), end + 1j * (tip + side)) for side in (-apart, apart)]
        arrows.append(np.concatenate([np.linspace(*stroke, 12) for stroke in strokes]))
    return np.array(arrows)


def is_blot(ink: Mask, thickness: float) -> bool:
    """Whether much of it is this thick: a fat bullet, a punched hole, a coil of binding."""
    reach = thickness / 2
    core = erode(erode(np.pad(ink, 1), reach, DOWN), reach, ACROSS)
    return bool(core.sum() > 0.1 * ink.sum())


def inside_ring(ink: Mask, height: int) -> Mask | None:
    """What a ring or a box holds, or None if the glyph is not one."""
    tall, wide = ink.shape
    if min(tall, wide) < _SMALLEST_RING * height or not 0.7 < wide / tall < 1.7:
        return None
    ys, xs = np.indices(ink.shape)
    places = (2 * xs + 1) / wide - 1 + 1j * ((2 * ys + 1) / tall - 1)
    rays = (np.angle(places) / (2 * np.pi) * _RAYS % _RAYS).astype(np.intp) % _RAYS
    radii, outermost = abs(places), np.zeros(_RAYS)
    np.maximum.at(outermost, rays[ink], radii[ink])
    closed = (outermost > 0.78).mean()
    free = paint([b for b in find_blobs(ink) if radii[b.rows, b.starts].max() < 0.85], ink.shape)
    if closed > _OPEN_RING and free.any(axis=1).mean() > 0.3:
        return free
    held = ink & (radii < np.maximum(_RING_INSIDE, outermost[rays] - _RING_WIDTH))
    is_round = closed > _CLOSED_RING and np.percentile(outermost, 85) < 1.2
    return held if is_round and 0.15 < held.sum() / ink.sum() < 0.5 else None
