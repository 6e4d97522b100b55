"""From a text mask to bands: runs of writing that can be read in one go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkpair.document import Box
from inkpair.imaging.blobs import find_blobs
from inkpair.imaging.filters import ACROSS, Floats, Mask, blur, dilate
from inkpair.layout.flow import Flow, fit_flow

STEP = 4
"""Pixels between the columns at which a mask is looked at."""
_THINNEST = 0.85
"""In letter heights. A mask's stripe may be thinner than the letters that it marks."""
_TWO_LINES = 1.75
"""Where a stripe is this much thicker than elsewhere, two lines have run together."""
_WORD_GAP = 4.0
"""In stripe thicknesses. A wider gap parts two bands."""
_SAME_LINE = 0.62
"""In stripe thicknesses: how far apart in height the ends of two fragments may be."""
_END_REACH = 1.3
"""In stripe thicknesses: how far from a stripe's end its writing's end is looked for."""
_REACH, _TAIL_REACH = 1.35, 1.9
"""In stripe thicknesses: how far tall letters, and a lone long tail, reach from their line."""


@dataclass(frozen=True)
class Band:
    """A stripe of the mask, column by column, in the view's pixels."""

    xs: Floats
    ys: Floats
    thicknesses: Floats
    flow: Flow

    @cached_property
    def thickness(self) -> float:
        return float(np.sort(self.thicknesses)[len(self.xs) * 6 // 10])

    @cached_property
    def levels(self) -> Floats:
        return self.ys - self.flow.rise(self.xs, self.ys)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The level at its left end, and at its right."""
        count = max(1, round(5 * self.thickness / STEP))
        return float(self.levels[:count].mean()), float(self.levels[-count:].mean())

    @cached_property
    def box(self) -> Box:
        """Its place on the flattened page."""
        level, reach = float(self.levels.mean()), self.thickness
        left, right = float(self.xs[0]) - STEP / 2, float(self.xs[-1]) + STEP / 2
        return Box(left, level - reach, right, level + reach)

    def opening(self, width: float) -> "Band":
        count = round(width / STEP)
        return Band(self.xs[:count], self.ys[:count], self.thicknesses[:count], self.flow)

    def middle(self, xs: Floats) -> Floats:
        """The y of its middle at evenly spaced xs, which may reach past its ends."""
        sway = np.interp(xs, self.xs, self.levels)
        inside = (xs >= self.box.left) & (xs <= self.box.right)
        sway[~inside] = np.where(xs < self.box.left, *self.ends)[~inside]
        reach = 3 * self.thickness / (xs[1] - xs[0])
        smooth = blur(blur(sway, reach, 0), reach, 0)
        return smooth + self.flow.rise(xs, np.interp(xs, self.xs, self.ys))


def find_bands(mask: Mask, walls: Mask, letter: float) -> list[Band]:
    """No band crosses `walls`."""
    columns = mask[:, STEP // 2 :: STEP] & ~dilate(walls, STEP // 2, ACROSS)[:, STEP // 2 :: STEP]
    stripes = _trace(_part_lines(columns.T))
    flow = fit_flow([(xs, ys) for xs, ys, _ in stripes])
    fragments = [
        Band(xs, ys, np.maximum(sizes, _THINNEST * letter), flow) for xs, ys, sizes in stripes
    ]
    return _drop_covered(_join(fragments, walls))


def rough_bands(mask: Mask, letter: float) -> list[Band]:
    """Longest first, found with none of the care of `find_bands`, for a first look at the pen."""
    stripes = sorted(_trace(mask[:, STEP // 2 :: STEP].T), key=lambda stripe: -len(stripe[0]))
    flat = fit_flow([])
    return [Band(xs, ys, np.maximum(sizes, _THINNEST * letter), flat) for xs, ys, sizes in stripes]


def fit_ends(band: Band, letters: Mask, walls: Mask) -> Band:
    """Move a band's ends to its first and last stroke. A mask often stops a letter short."""
    reach, half = round(_END_REACH * band.thickness), max(1, round(0.6 * band.thickness))

    def inked(end: int) -> Floats:
        x, y = round(band.xs[end]), round(band.ys[end])
        left = max(0, x - reach)
        window = letters[max(0, y - half) : y + half + 1, left : x + reach + 1]
        rooms = walls[y, left : x + reach + 1].cumsum()
        same_room = rooms == rooms[min(x - left, len(rooms) - 1)]
        columns = left + np.flatnonzero((window.sum(axis=0) > 1) & same_room)
        return columns.astype(float) if columns.size else band.xs[[end]]

    left, right = inked(0)[0] + STEP / 2, inked(-1)[-1] - STEP / 2
    xs = np.linspace(left, max(left, right), max(1, 1 + round((right - left) / STEP)))
    ys, thicknesses = (np.interp(xs, band.xs, values) for values in (band.ys, band.thicknesses))
    return Band(xs, ys, thicknesses, band.flow)


def band_over(box: Box, thickness: float, flow: Flow) -> Band:
    xs = np.arange(box.left + STEP / 2, box.right + STEP / 2, STEP)
    return Band(xs, np.full(xs.shape, box.centre[1]), np.full(xs.shape, thickness), flow)


def cover(bands: Sequence[Band], shape: tuple[int, ...], reach: float) -> Mask:
    """The pixels within `reach` thicknesses of the middle of a band."""
    covered = np.zeros(shape, bool)
    for band in bands:
        half = reach * band.thickness
        left = max(0, round(band.box.left - half))
        right = min(shape[1], round(band.box.right + half))
        middle = np.interp(np.arange(left, right), band.xs, blur(band.ys, 4, 0))
        top, bottom = max(0, int(middle.min() - half)), min(shape[0], int(middle.max() + half) + 1)
        covered[top:bottom, left:right] |= np.abs(np.arange(top, bottom)[:, None] - middle) <= half
    return covered


def _drop_covered(bands: Sequence[Band]) -> list[Band]:
    """A descender or an accent can leave a stripe of its own, but is read with its line."""

    def covers(long: Band, short: Band) -> bool:
        return (
            long.box.left - long.thickness < short.box.left
            and short.box.right < long.box.right + long.thickness
            and long.box.width > 2 * short.box.width
            and abs(np.interp(short.box.centre[0], long.xs, long.ys) - short.ys.mean())
            < (_REACH if short.box.width > 1.5 * long.thickness else _TAIL_REACH) * long.thickness
        )

    return [
        band
        for band in bands
        if band.box.width > 3 * band.thickness or not any(covers(long, band) for long in bands)
    ]


def _part_lines(columns: Mask) -> Mask:
    """Cut through the necks where one line's stripe touches the next one's."""
    parted = columns.copy()
    for blob in find_blobs(columns, least_area=100):
        lengths = blob.stops - blob.starts
        usual = np.median(lengths)
        for run in np.flatnonzero(lengths > _TWO_LINES * usual):
            start, stop = blob.starts[run], blob.stops[run]
            count = max(2, round(lengths[run] / usual / 1.3))
            for cut in np.linspace(start, stop, count + 1)[1:-1].astype(int):
                parted[blob.rows[run], cut - 2 : cut + 2] = False
    return parted


def _trace(columns: Mask) -> list[tuple[Floats, Floats, Floats]]:
    return [
        (
            (blob.rows + 0.5) * STEP,
            (blob.starts + blob.stops - 1) / 2,
            (blob.stops - blob.starts).astype(float),
        )
        for blob in find_blobs(columns, least_area=8, forks=False)
        if blob.area >= 3 * len(blob.rows)
    ]


def _join(fragments: Sequence[Band], walls: Mask) -> list[Band]:
    following: dict[int, int] = {}
    followed: set[int] = set()
    for one, other in _neighbours(fragments):
        free = one not in following and other not in followed
        if free and not walled(fragments[one], fragments[other], walls):
            following[one] = other
            followed.add(other)
    bands = []
    for first in sorted(set(range(len(fragments))) - followed):
        chain = [first]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        bands.append(_merge([fragments[index] for index in chain]))
    return bands


def _merge(bands: Sequence[Band]) -> Band:
    """One band of several that follow each other from left to right."""
    xs, firsts = np.unique(np.concatenate([band.xs for band in bands]), return_index=True)
    ys = np.concatenate([band.ys for band in bands])
    thicknesses = np.concatenate([band.thicknesses for band in bands])
    return Band(xs, ys[firsts], thicknesses[firsts], bands[0].flow)


def _neighbours(fragments: Sequence[Band]) -> list[list[int]]:
    """Pairs of which the second could continue the first, likeliest first."""
    table = [(band.box.left, band.box.right, *band.ends, band.thickness) for band in fragments]
    lefts, rights, left_levels, right_levels, thicknesses = np.reshape(table, (-1, 5)).T
    size = np.maximum.outer(thicknesses, thicknesses)
    gaps = (lefts - rights[:, None]) / size
    steps = np.abs(left_levels - right_levels[:, None]) / size
    onward = (lefts > lefts[:, None]) & (rights > rights[:, None])
    near = onward & (gaps > -1) & (gaps < _WORD_GAP) & (steps < _SAME_LINE)
    pairs: list[list[int]] = np.argwhere(near)[
        np.argsort((np.abs(gaps) + 3 * steps)[near])
    ].tolist()
    return pairs


def walled(one: Band, other: Band, walls: Mask) -> bool:
    return bool(walls[round(one.ys[-1]), round(one.xs[-1]) : round(other.xs[0])].any())
