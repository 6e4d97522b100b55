"""A first guess at where a blank page lies on a scan, from corners that look alike on both.

A corner is the end of a word or the joint of two lines, seen from so far that letters run together.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inkpair.engines import Pixels
from inkpair.forms.warp import Matches, Points, Warp
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask, dilate, resize
from inkpair.imaging.sheet import Sheet

_SIDE = 460
"""Pixels. Pages are shrunk to the area of a square of this side."""
_ZOOMS = 0.5 * 1.17 ** np.arange(9)
"""How large the print may be on a scan: from a sheet on a wide desk to half a sheet close up."""
_ON_BLANK, _ON_SCAN = 110, 700
"""Corners kept. On a scan, most may be the student's."""
_REACH = 22
_TURNS = np.arange(128)
_PROBES = _REACH * np.sqrt((_TURNS + 2) / 130) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * _TURNS)
"""Where a corner's surroundings are looked at: a sunflower's seeds, which cover a disc evenly."""
_FAINT = 12
"""Of 255, once blurred. Less is paper."""
_MOST_MATCHES = 200
_TRIALS = 150
_NEAR = 4.0
"""Pixels of the shrunken scan within which a match agrees with a guess."""


@dataclass(frozen=True, slots=True)
class Landmarks:
    points: Points
    """In pixels of the page at its full size."""
    looks: NDArray[np.uint64]
    """Shape (2, n): a bit for each probe, set where there is ink."""
    steps: Points
    """The step on the page that stands for one pixel to the right among the probes."""


@dataclass(frozen=True, slots=True)
class Guess:
    warp: Warp
    votes: int


def mark_blank(grey: Pixels) -> Landmarks:
    found = []
    for zoom in _ZOOMS:
        step = math.sqrt(grey.size) / _SIDE / zoom
        haze = _haze(grey, step)
        corners = _find_corners(haze, _ON_BLANK)
        found.append((corners * step, _look(haze, corners, 1), np.full(len(corners), step + 0j)))
    points, looks, steps = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
    return Landmarks(points, looks, steps)


def mark_scan(sheet: Sheet) -> tuple[Landmarks, Landmarks]:
    """With its lines of print taken to run along its strongest direction, and across that."""
    left, top, right, bottom = map(int, sheet.paper)
    grey = sheet.grey[top:bottom, left:right]
    step = max(math.sqrt(grey.size) / _SIDE, max(grey.shape) / (3 * _SIDE))
    haze = _haze(grey, step)
    corners = _find_corners(haze, _ON_SCAN)
    points = np.tile(corners * step + complex(left, top), 2)

    def either_way(direction: complex) -> Landmarks:
        looks = np.hstack([_look(haze, corners, sign * direction) for sign in (1, -1)])
        return Landmarks(points, looks, np.repeat([1, -1], len(corners)) * step * direction)

    direction = _direction(haze)
    return either_way(direction), either_way(1j * direction)


def guess_warp(blank: Landmarks, scan: Landmarks, shape: tuple[int, ...]) -> Guess | None:
    if not (blank.points.size and scan.points.size):
        return None
    ours, theirs = _pair_up(blank, scan)
    sources, targets = blank.points[ours], scan.points[theirs]
    near = _NEAR * abs(scan.steps[0])
    found = _best_similarity(sources, targets, scan.steps[theirs] / blank.steps[ours], near)
    if not found:
        return None
    warp, near = Warp.similar(*found, shape), near / abs(found[0])
    certainty = np.tile(np.eye(2) / 20, (len(sources), 1, 1))
    for _ in range(3):
        shifts = warp.back(targets) - sources
        certainty_here = certainty * (np.abs(shifts) < 4 * near)[:, None, None]
        warp = warp.refitted(Matches(sources, shifts, certainty_here), near / 3, curls=False)
    return Guess(warp, int(np.count_nonzero(np.abs(warp.back(targets) - sources) < near)))


def _haze(grey: Pixels, step: float) -> Floats:
    height, width = (max(8, round(size / step)) for size in grey.shape)
    return _soften(_soften((255 - resize(grey, height, width)).astype(np.float32), 1), 1)


def _soften(values: Floats, reach: int) -> Floats:
    padded = np.pad(values, reach)
    rows = padded[: -2 * reach] + padded[reach:-reach] + padded[2 * reach :]
    return (rows[:, : -2 * reach] + rows[:, reach:-reach] + rows[:, 2 * reach :]) * np.float32(
        1 / 9
    )


def _find_corners(haze: Floats, count: int) -> Points:
    """Where the haze changes in both directions. Its root puts thin lines on a par with words."""
    down, across = np.gradient(np.sqrt(haze))
    xx, xy, yy = (_soften(x, 2) for x in (across * across, across * down, down * down))
    strength = _soften((xx * yy - xy * xy) / (xx + yy + np.float32(1e-3)), 1)
    peaks = (strength == dilate(dilate(strength, 4, DOWN), 4, ACROSS)) & (strength > 0.1)
    ys, xs = np.nonzero(peaks)
    strongest = np.argsort(-strength[ys, xs], kind="stable")[:count]
    return (xs + 1j * ys)[strongest]


def _look(haze: Floats, corners: Points, direction: complex) -> NDArray[np.uint64]:
    padded = np.pad(haze, _REACH + 1)
    places, probes = corners + (_REACH + 1) * (1 + 1j), (_PROBES * direction).round()
    starts, offsets = (
        (x.imag * padded.shape[1] + x.real).astype(np.intp) for x in (places, probes)
    )
    seen = padded.ravel()[starts[:, None] + offsets]
    inked = seen > np.maximum(_FAINT, seen.mean(axis=1, keepdims=True))
    return np.ascontiguousarray(np.packbits(inked, axis=1).view(np.uint64).T)


def _direction(haze: Floats) -> complex:
    """The direction along which the ink gathers most sharply into rows."""
    ys, xs = np.nonzero(haze > 2 * _FAINT)
    thinning = 1 + xs.size // 3000
    xs, ys = xs[::thinning].astype(np.float32), ys[::thinning].astype(np.float32)

    def sharpness(angle: float) -> float:
        down = ys * math.cos(angle) - xs * math.sin(angle) + sum(haze.shape)
        rows = np.bincount((down / 2).astype(np.intp), minlength=1)
        return float(np.square(np.convolve(rows, [1, 1, 0, -1, -1])).sum())

    return cmath.rect(1, max(np.radians(np.arange(0, 180, 2)).tolist(), key=sharpness))


def _pair_up(blank: Landmarks, scan: Landmarks) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each corner of the blank and the scan's that is most like it, the best pairs first."""
    first, second = (
        np.bitwise_count(ours[:, None] ^ theirs)
        for ours, theirs in zip(blank.looks, scan.looks, strict=True)
    )
    first += second
    nearest = first.argmin(axis=1)
    inked = np.bitwise_count(blank.looks).sum(axis=0)
    unlike = (first[np.arange(len(nearest)), nearest] + 4) / (inked + 1)
    best = np.argsort(unlike, kind="stable")[:_MOST_MATCHES]
    return best, nearest[best]


def _best_similarity(
    sources: Points, targets: Points, factors: Points, near: float
) -> tuple[complex, complex] | None:
    """Any two matches give a scale, a turn and a shift. Most others should agree with those."""
    spans, seen = sources - sources[:, None], targets - targets[:, None]
    expected = spans * factors[:, None]
    alike: Mask = np.abs(factors / factors[:, None] - 1) < 0.3
    agree = alike & (np.abs(seen - expected) < 0.2 * np.abs(expected)) & (np.abs(seen) > 6 * near)
    one, other = np.nonzero(np.triu(agree & agree.T))
    if not one.size:
        return None
    support = agree.sum(axis=1)
    tried = np.argsort(-np.minimum(support[one], support[other]), kind="stable")[: 4 * _TRIALS : 4]
    one, other = one[tried], other[tried]
    scales = seen[one, other] / spans[one, other]
    errors = np.abs(seen[one] - spans[one] * scales[:, None]) / (near + 0.03 * np.abs(seen[one]))
    best = ((errors < 1) & alike[one]).sum(axis=1).argmax()
    return complex(scales[best]), complex(targets[one[best]] - scales[best] * sources[one[best]])
