"""From the blank's coordinates to those of the scan, once that is turned upright."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from inkpair.document import Box, Line, Page, Piece, Track
from inkpair.forms.warp import Points, Warp
from inkpair.layout.strips import points_along

_POINT_GAP = 120
"""Pixels between the points of a track, so that it follows the paper's curl."""


def place_page(page: Page, warp: Warp, shape: tuple[int, ...]) -> Page:
    """`page` is in the blank's coordinates, and `shape` is the scan's as it was decoded."""
    turns = turns_of(warp, page.width, page.height)
    height, width = shape[::-1] if turns % 2 else shape
    placer = _Placer(warp, turns, width, height)
    lines = tuple(map(placer.line, page.lines))
    figures = tuple(replace(figure, box=placer.box(figure.box)) for figure in page.figures)
    return replace(page, width=width, height=height, lines=lines, figures=figures, turns=turns)


def turns_of(warp: Warp, width: int, height: int) -> int:
    """Quarter turns clockwise that set upright the scan of a blank page of this size."""
    step = warp.step_at(complex(width, height) / 2)
    return round(-cmath.phase(step) / (math.pi / 2)) % 4


@dataclass(frozen=True, slots=True)
class _Placer:
    warp: Warp
    turns: int
    width: int
    height: int

    def points(self, points: Points) -> Points:
        corner = (
            0,
            self.width - 1,
            complex(self.width - 1, self.height - 1),
            1j * (self.height - 1),
        )
        placed: Points = self.warp(points) * 1j**self.turns + corner[self.turns]
        return placed

    def line(self, line: Line) -> Line:
        return replace(line, pieces=tuple(map(self.piece, line.pieces)), box=self.box(line.box))

    def piece(self, piece: Piece) -> Piece:
        track = piece.track
        count = max(len(track.points), 2 + int(track.length / _POINT_GAP))
        xs, ys = points_along(track, np.linspace(0, 1, count))
        points = self.points(xs + 1j * ys).round(1).tolist()
        top, bottom = self.points(
            complex(xs.mean(), ys.mean()) + np.array([-0.5j, 0.5j]) * track.height
        )
        height = round(float(abs(bottom - top)), 1)
        return replace(piece, track=Track(tuple((x.real, x.imag) for x in points), height))

    def box(self, box: Box) -> Box:
        """Never empty, even where the scan is cut off."""
        corners = self.points(np.array([complex(x, y) for x in box[::2] for y in box[1::2]]))
        xs, ys = corners.real.clip(0, self.width - 1), corners.imag.clip(0, self.height - 1)
        return Box(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
