"""Print or handwriting, glyph by glyph: a glance at each, then a verdict among the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np

from inkpair.correction.forest import Forest
from inkpair.engines import Tensor
from inkpair.imaging.blobs import Indices
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask
from inkpair.worksheets.glyphs import Glyphs

WEIGHTS = "telling.npz"
_CELL = 6
"""Pixels. Votes on the pen are gathered on a grid this fine."""
_VOTE_REACHES = ((1, 1), (1, 4), (1, 14), (8, 25))
"""In cells, down and across: a letter, a word, a phrase and a paragraph."""
_LARGEST_VOTE = 120
"""Pixels of ink. A drawing counts for no more than a letter."""


_SMALLEST_MARK = 13
"""Pixels."""
_NO_LINE = 99
"""The distance to a line under a glyph that has none."""
_SURE_ODDS = 8
"""In nats. Neighbours' errors go together, so weaker odds are shrunk, the more the weaker."""
_WHOLE_LETTER, _SMALL_LETTER = 40, 10
"""Pixels of ink, and of height."""
_TIES = ((0.4, 1, 2, 3.5), (20, 16, 10, 0))
"""From the gap between two glyphs, in their heights, to the cost in nats of a change of pen."""
_LOOSE_TIE = 0.15
"""The share of that cost where an answer line starts, or one glyph is `_MARK` times the other."""
_MARK = 1.8
_LONGEST_RUN = 24
"""Glyphs."""
_ON_A_LINE, _IN_THE_PENS_COLOUR = 1.5, 5.0
"""Nats in favour of handwriting."""
_OTHER_INK = 0.2
_FEWEST_COLOURED = 8
_BEYOND_DOUBT = 0.99
"""A lone digit after a printed sum must not be outvoted."""


@dataclass(frozen=True, slots=True)
class Teller:
    glance: Forest
    final: Forest
    marks: Forest
    """Finds ticks, rings and the like, which are few and stand in the midst of print."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Tensor]) -> Self:
        return cls(*(Forest(*(arrays[f"{x}.{part}"] for part in Forest._fields)) for x in _PASSES))

    def to_arrays(self) -> dict[str, Tensor]:
        forests = zip(_PASSES, (self.glance, self.final, self.marks), strict=True)
        return {f"{x}.{part}": v for x, forest in forests for part, v in forest._asdict().items()}

    def by_hand(self, glyphs: Glyphs, lines: Mask) -> Floats:
        """The probability that each was written, or has a pen's stroke through it."""
        own = own_features(glyphs, lines)
        glanced = self.glance.probabilities(own)
        features = all_features(glyphs, own, glanced, lines.shape)
        large, marked = may_be_marks(glyphs), np.zeros(len(own))
        if large.any():
            marked[large] = self.marks.probabilities(mark_features(glyphs, features)[large])
        judged = np.where(marked > 0.5, 0.5, self.final.probabilities(features))
        on_a_line = _distance_to_line(glyphs, lines) < _NO_LINE
        odds = np.log(judged.clip(1e-4) / (1 - judged).clip(1e-4))
        odds += _ON_A_LINE * on_a_line + _by_colour(glyphs, judged)
        smoothed = np.where(judged > _BEYOND_DOUBT, judged, _in_runs(glyphs, odds, on_a_line))
        return np.asarray(np.maximum(marked, smoothed))


_PASSES = ("glance", "final", "marks")


@cache
def shipped_teller() -> Teller:
    with (files("inkpair.worksheets") / WEIGHTS).open("rb") as stored:
        return Teller.from_arrays(np.load(stored))


def own_features(glyphs: Glyphs, lines: Mask) -> Floats:
    """`lines` are the sheet's level lines, on which writing tends to stand."""
    left, top, right, bottom = glyphs.boxes.T
    height, near = bottom - top, glyphs.beside[:, (0, 1, 3, 4)]
    alone = near == np.arange(len(near))[:, None]
    gaps = np.column_stack([left - right[near[:, 0]], left[near[:, 2]] - right])
    misfits = [np.where(alone, 99, np.abs(edge[near] - edge[:, None])) for edge in (top, bottom)]
    return np.column_stack(
        [
            *(glyphs.pens, glyphs.strokes, glyphs.likeness, right - left, glyphs.areas),
            np.where(alone[:, ::2], 999, gaps),
            *(np.sort(misfit)[:, :3] for misfit in misfits),
            np.maximum(*misfits).min(axis=1),
            _distance_to_line(glyphs, lines),
            glyphs.likeness[glyphs.beside, 0].mean(axis=1),
            glyphs.likeness[:, 0] * height,
        ]
    ).astype(np.float32)


def may_be_marks(glyphs: Glyphs) -> Mask:
    return np.asarray((glyphs.boxes[:, 2:] - glyphs.boxes[:, :2]).max(axis=1) >= _SMALLEST_MARK)


def mark_features(glyphs: Glyphs, features: Floats) -> Floats:
    left, _, right, _ = glyphs.boxes.T
    room = np.maximum(left[:, None] - right[glyphs.beside], left[glyphs.beside] - right[:, None])
    return np.column_stack([features, glyphs.shapes, room]).astype(np.float32)


def _distance_to_line(glyphs: Glyphs, lines: Mask) -> Indices:
    left, _, right, bottom = glyphs.boxes.T
    rows = (bottom[:, None] + np.arange(-8, 24, 2)).astype(np.intp).clip(0, len(lines) - 1)
    under = lines[rows, ((left + right) / 2).astype(np.intp)[:, None]]
    return np.where(under.any(axis=1), under.argmax(axis=1), _NO_LINE)


def _by_colour(glyphs: Glyphs, chances: Floats) -> Floats:
    """Where the pen's colour is not the print's, all that has its colour was likely written."""
    hues, whole = glyphs.pens[:, 3:], glyphs.areas > _WHOLE_LETTER / 2
    kinds = whole & (chances < 0.5), whole & (chances > _BEYOND_DOUBT)
    if min(kind.sum() for kind in kinds) < _FEWEST_COLOURED:
        return np.zeros_like(chances)
    toner, pen = (np.median(hues[kind], axis=0) for kind in kinds)
    apart = np.hypot(*(pen - toner))
    like_the_pen = whole & (np.hypot(*(hues - pen).T) < apart / 2)
    return np.asarray(_IN_THE_PENS_COLOUR * (apart > _OTHER_INK) * like_the_pen)


def _in_runs(glyphs: Glyphs, odds: Floats, on_a_line: Mask) -> Floats:
    """The pen seldom changes in the middle of a word, or a phrase: min-sum passes along each row.

    A glyph far taller than its neighbour may be a mark on the print, and is not tied to it.
    """
    odds = odds * np.abs(odds) / _SURE_ODDS * np.minimum(1, glyphs.areas / _WHOLE_LETTER)
    left, top, right, bottom = glyphs.boxes.T
    heights, total = bottom - top, odds.copy()
    for side in glyphs.beside[:, (0, 3)].T:
        gaps = np.maximum(left - right[side], left[side] - right)
        smaller = np.maximum(_SMALL_LETTER, np.minimum(heights, heights[side]))
        ties = np.interp(gaps / smaller, *_TIES)
        ties *= np.where(on_a_line == on_a_line[side], 1, _LOOSE_TIE)
        ties *= np.where(np.maximum(heights, heights[side]) < _MARK * smaller, 1, _LOOSE_TIE)
        ties[side == np.arange(len(side))] = 0
        heard = np.zeros_like(odds)
        for _ in range(_LONGEST_RUN):
            heard = (odds + heard)[side].clip(-ties, ties)
        total += heard
    return np.asarray(0.5 + 0.5 * np.tanh(total / 2))


def all_features(glyphs: Glyphs, own: Floats, glanced: Floats, shape: tuple[int, ...]) -> Floats:
    weights = np.minimum(glyphs.areas, _LARGEST_VOTE)
    pens = [
        np.average(glyphs.pens, axis=0, weights=1e-9 + weights * chance**4)
        for chance in (1 - glanced, glanced)
    ]
    from_print, from_hand = (glyphs.pens - pen for pen in pens)
    sides = glyphs.beside[:, (0, 3)]
    return np.column_stack(
        [
            *(own, glanced, glanced[glyphs.twins], glanced[glyphs.beside]),
            *(from_print, np.abs(from_print) - np.abs(from_hand)),
            *(glyphs.pens[:, :3] - glyphs.pens[side, :3] for side in sides.T),
            *_votes(glyphs, glanced, weights, shape),
        ]
    ).astype(np.float32)


def _votes(
    glyphs: Glyphs, glanced: Floats, weights: Floats, shape: tuple[int, ...]
) -> Iterator[Floats]:
    """What the other glyphs around each one seem to be, or a half if there are none."""
    size = shape[0] // _CELL + 1, shape[1] // _CELL + 1
    columns, rows = ((glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]) / 2 / _CELL).astype(np.intp).T
    cast = [weights * glanced, weights]
    grids = [
        np.bincount(rows * size[1] + columns, x, size[0] * size[1]).reshape(size) for x in cast
    ]
    tables = [np.pad(grid.cumsum(DOWN).cumsum(ACROSS), ((1, 0), (1, 0))) for grid in grids]
    for down, across in _VOTE_REACHES:
        top, bottom = (rows - down).clip(0), (rows + down + 1).clip(max=size[0])
        left, right = (columns - across).clip(0), (columns + across + 1).clip(max=size[1])
        ayes, votes = (
            x[bottom, right] - x[top, right] - x[bottom, left] + x[top, left] - own
            for x, own in zip(tables, cast, strict=True)
        )
        yield (ayes + 1) / (votes + 2)
