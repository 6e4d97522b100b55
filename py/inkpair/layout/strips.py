"""Cutting a run of writing out of its page, straightened, as the readers want it."""

import numpy as np

from inkpair.document import Track
from inkpair.engines import Pixels
from inkpair.imaging.filters import Floats, sample, sample_grid, shrink
from inkpair.imaging.view import View
from inkpair.layout.bands import Band

HEIGHT = 2.4
"""A track's height, in thicknesses of its stripe in the mask."""
_OVERHANG = 0.5
"""The room left at either end of the writing, in the same unit."""
_POINT_GAP = 24
"""View pixels between the points of a track."""
_STRAIGHT = 0.1
"""A track that strays less than this many thicknesses from a straight line becomes one."""


def lay_track(band: Band, view: View) -> Track:
    overhang = _OVERHANG * band.thickness
    left, right = band.box.left - overhang, band.box.right + overhang
    fine = np.linspace(left, right, max(4, round((right - left) / 4)))
    middle = band.middle(fine)
    across = fine - fine.mean()
    straight = middle.mean() + across * (across @ middle) / (across @ across)
    if np.std(middle - straight) < _STRAIGHT * band.thickness:
        xs, middle = fine[[0, -1]], straight
    else:
        xs = np.linspace(left, right, 2 + round((right - left) / _POINT_GAP))
    points = np.column_stack(view.to_page(xs, np.interp(xs, fine, middle))).round(1)
    height = round(HEIGHT * band.thickness * view.scale, 1)
    return Track(tuple((x, y) for x, y in points.tolist()), height)


def cut_strip(grey: Pixels, track: Track, height: int, stretch: float = 1) -> Pixels:
    """The writing along a track, `height` pixels high and `stretch` times its natural width."""
    (left, top), (right, bottom) = track.points[0], track.points[-1]
    length = track.length
    finer = min(4, max(1, int(track.height / height / 1.1)))
    width = finer * max(height // 3, round(stretch * length / track.height * height))
    if len(track.points) == 2 and abs(bottom - top) < track.height * _STRAIGHT / 2:
        middle, reach = (top + bottom) / 2, track.height / 2
        rows = np.linspace(middle - reach, middle + reach, finer * height)
        return shrink(sample_grid(grey, np.linspace(left, right, width), rows), finer)
    xs, ys = points_along(track, np.linspace(0, 1, width))
    down = np.linspace(-0.5, 0.5, finer * height, dtype=np.float32)[:, None]
    down *= track.height / length
    xs, ys = xs - down * np.float32(bottom - top), ys + down * np.float32(right - left)
    return shrink(sample(grey, xs, ys), finer)


def points_along(track: Track, shares: Floats) -> tuple[Floats, Floats]:
    places = np.linspace(0, 1, len(track.points))
    xs, ys = (
        np.interp(shares, places, axis).astype(np.float32) for axis in np.transpose(track.points)
    )
    return xs, ys
