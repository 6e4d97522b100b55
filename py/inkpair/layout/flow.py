"""How the writing slopes from place to place on a curved or tilted page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.imaging.filters import Floats
from inkpair.imaging.view import LONG_SIDE

_SPAN = 60
"""Pixels over which a slope is measured: a word or two, so that tall letters do not sway it."""
_STIFFNESS = 0.3
_POWERS = [(across, down) for across in range(3) for down in range(3)]
_MIDDLE = (0.35 * LONG_SIDE, 0.5 * LONG_SIDE)


@dataclass(frozen=True, slots=True)
class Flow:
    """The slope as a polynomial in x and y."""

    weights: tuple[float, ...]

    def rise(self, xs: Floats, ys: Floats) -> Floats:
        """How far below its level the line of writing through each point is there."""
        across, down = _centred(xs, ys)
        total = np.zeros_like(across)
        for weight, (i, j) in zip(self.weights, _POWERS, strict=True):
            total = total + weight * across ** (i + 1) / (i + 1) * down**j
        return total * _MIDDLE[1]


def fit_flow(courses: Sequence[tuple[Floats, Floats]]) -> Flow:
    """Fit to the middles of lines, each given as xs and ys. With none, the page is flat."""
    samples = [_slopes(xs, ys) for xs, ys in courses if xs[-1] - xs[0] > 2 * _SPAN]
    xs, ys, slopes = np.concatenate([np.empty((3, 0)), *samples], axis=1)
    across, down = _centred(xs, ys)
    terms = np.column_stack([across**i * down**j for i, j in _POWERS])
    trust = np.ones_like(slopes)
    for _ in range(3):
        weighted = terms.T * trust
        stiffness = _STIFFNESS * np.eye(len(_POWERS))
        weights = np.linalg.solve(weighted @ terms + stiffness, weighted @ slopes)
        trust = 1 / (1 + np.square((terms @ weights - slopes) / 0.03))
    return Flow(tuple(weights.tolist()))


def _slopes(xs: Floats, ys: Floats) -> Floats:
    lefts = np.arange(xs[0] + _SPAN / 4, xs[-1] - _SPAN * 1.25, _SPAN / 2)
    before, after = np.interp(lefts, xs, ys), np.interp(lefts + _SPAN, xs, ys)
    return np.stack([lefts + _SPAN / 2, (before + after) / 2, (after - before) / _SPAN])


def _centred(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    return (xs - _MIDDLE[0]) / _MIDDLE[1], (ys - _MIDDLE[1]) / _MIDDLE[1]
