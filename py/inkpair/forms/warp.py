"""Where each point of a blank page lies on a scan of it. A point is a complex number, x + iy."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from inkpair.imaging.filters import ACROSS, DOWN, Floats

Points = NDArray[np.complexfloating[Any, Any]]

_MESH = 64
"""Pixels of the blank between the nodes at which the paper's curl is known."""
_UNIT = 1000
"""Pixels. Coordinates are divided by this, or the equations would be badly conditioned."""
_INERTIA = 1e-3
"""How firmly a page's corners stay where they were, beside the pull of one sharp match."""
_CURLS = {400: 3, 200: 2, 110: 1.5, 70: 1}
"""Pixels over which a match has its say in the paper's curl: broad bends first, then tight ones.
With each, how many times the tolerance a match may still be off by."""
_FLAT = 0.05
"""The pull towards flat paper, which is all there is where no print is near."""


@dataclass(frozen=True, slots=True)
class Matches:
    """Points of the blank that were seen a little way from where a warp expects them."""

    points: Points
    shifts: Points
    certainty: Floats
    """Shape (n, 2, 2). A piece of a ruled line says nothing about a shift along that line."""

    def weighed(self, errors: Points, tolerance: float) -> Floats:
        """The certainty of each, less that of those which are too far off to be believed."""
        vectors = _vectors(errors)
        squares = np.einsum("ni,nij,nj->n", vectors, self.certainty, vectors)
        sharpness = np.maximum(1e-9, np.trace(self.certainty, axis1=1, axis2=2))
        belief: Floats = 1 / (1 + squares / sharpness / tolerance**2) ** 2
        return self.certainty * belief[:, None, None]


@dataclass(frozen=True, slots=True)
class Warp:
    """The paper curls, and then a camera sees it in perspective."""

    camera: Floats
    """A homography."""
    curl: Points
    """How far each node of the mesh has moved."""

    @classmethod
    def similar(cls, factor: complex, origin: complex, shape: tuple[int, ...]) -> Self:
        """Takes a point p of a page of this shape to `factor * p + origin`."""
        rows = [(factor.real, -factor.imag, origin.real), (factor.imag, factor.real, origin.imag)]
        mesh = np.zeros([size // _MESH + 2 for size in shape], complex)
        return cls(np.array([*rows, (0, 0, 1)]), mesh)

    def __call__(self, points: Points) -> Points:
        return _project(self.camera, points + _between_nodes(self.curl, points))

    def step_at(self, point: complex) -> complex:
        """What becomes of a step of one pixel to the right: the scale and the turn, there."""
        left, right = self(point + np.array([-0.5, 0.5])).tolist()
        return complex(right - left)

    def grid(self, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
        """The x and y on the scan of each pixel of the blank."""
        fine = _MESH // 4
        nodes = self(_nodes([size // fine + 2 for size in shape], fine))
        ys, xs = (np.arange(size) / fine for size in shape)
        across, down = (
            _stretch(_stretch(part.astype(np.float32), xs, ACROSS), ys, DOWN)
            for part in (nodes.real, nodes.imag)
        )
        return across, down

    def back(self, points: Points) -> Points:
        """From the scan to the blank, for a mild curl."""
        curled = _project(np.linalg.inv(self.camera), points)
        return curled - _between_nodes(self.curl, curled)

    def refitted(self, matches: Matches, tolerance: float, *, curls: bool) -> "Warp":
        """Matches that are off by much more than `tolerance` pixels are taken to be wrong."""
        seen = matches.points + matches.shifts
        seen += _between_nodes(self.curl, seen)
        corners = _nodes(self.curl.shape, _MESH)[[0, 0, -1, -1], [0, -1, 0, -1]]
        change: Floats = np.eye(3)
        for slack in (4, 2, 1):
            errors = seen - _project(change, matches.points)
            weights = matches.weighed(errors, slack * tolerance)
            change = _fit_homography(matches.points, seen, weights, corners)
        curl = np.zeros_like(self.curl)
        if curls:
            bends = _project(np.linalg.inv(change), seen) - matches.points
            curl = _fit_curl(matches, bends, curl, tolerance)
        return Warp(self.camera @ change, curl)


def _fit_homography(sources: Points, targets: Points, weights: Floats, corners: Points) -> Floats:
    start, end = (np.concatenate([points, corners]) / _UNIT for points in (sources, targets))
    weights = np.concatenate([weights, np.tile(np.eye(2) * _INERTIA, (len(corners), 1, 1))])
    terms = np.zeros((len(start), 2, 8))
    terms[:, 0, :3] = terms[:, 1, 3:6] = np.column_stack([_vectors(start), np.ones(len(start))])
    terms[:, :, 6:] = -_vectors(end)[:, :, None] * _vectors(start)[:, None, :]
    weighed = (weights @ terms).reshape(-1, 8).T
    solved = np.linalg.solve(weighed @ terms.reshape(-1, 8), weighed @ _vectors(end).ravel())
    units = np.array([_UNIT, _UNIT, 1])
    homography: Floats = np.append(solved, 1).reshape(3, 3) * units[:, None] / units
    return homography


def _fit_curl(matches: Matches, bends: Points, curl: Points, tolerance: float) -> Points:
    """Each node moves by a weighted mean of what the matches near it have still to explain."""
    apart = np.abs(_nodes(curl.shape, _MESH).reshape(-1, 1) - matches.points).astype(np.float32)
    for reach, slack in _CURLS.items():
        errors = bends - _between_nodes(curl, matches.points)
        weights = matches.weighed(errors, slack * tolerance)
        pulls = weights @ _vectors(errors)[..., None]
        table = np.concatenate([weights, pulls], axis=2).reshape(-1, 6).astype(np.float32)
        nearness = 1 / (1 + np.square(apart / reach))
        sums = (np.square(np.square(nearness)) @ table).reshape(-1, 2, 3)
        moves = np.linalg.solve(sums[..., :2] + _FLAT * np.eye(2), sums[..., 2:])
        curl = curl + (moves[:, 0, 0] + 1j * moves[:, 1, 0]).reshape(curl.shape)
    return curl


def _project(homography: Floats, points: Points) -> Points:
    x, y, depth = (row[0] * points.real + row[1] * points.imag + row[2] for row in homography)
    projected: Points = (x + 1j * y) / depth
    return projected


def _vectors(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def _nodes(shape: tuple[int, ...] | list[int], gap: int) -> Points:
    return gap * (np.arange(shape[1]) + 1j * np.arange(shape[0])[:, None])


def _between_nodes(mesh: Points, points: Points) -> Points:
    down = (points.imag / _MESH).clip(0, mesh.shape[0] - 1.001)
    across = (points.real / _MESH).clip(0, mesh.shape[1] - 1.001)
    y, x = down.astype(np.intp), across.astype(np.intp)
    upper, lower = (mesh[r, x] + (mesh[r, x + 1] - mesh[r, x]) * (across - x) for r in (y, y + 1))
    mixed: Points = upper + (lower - upper) * (down - y)
    return mixed


def _stretch(values: Floats, places: Floats, axis: int) -> Floats:
    before = places.astype(np.intp)
    stretched: Floats = np.diff(values, axis=axis).take(before, axis)
    stretched *= np.expand_dims((places - before).astype(np.float32), 1 - axis)
    stretched += values.take(before, axis)
    return stretched
