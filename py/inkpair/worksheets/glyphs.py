"""Measures of each blot of ink on a sheet, for telling the printer's from the writer's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.blobs import Blob, Indices, ranges
from inkpair.imaging.filters import Floats
from inkpair.worksheets.closeup import Closeup

SMALLEST_GLYPH = 3
"""Pixels: a full stop in small print."""
GRID = 5
"""A glyph's shape is its ink in each cell of a grid this many cells wide and high."""
_DIRECTIONS = 8
_TWIN_REACH = 24
"""Twins have the same amount of ink, so only this many to either side in that order are tried."""
_CLOSE_TWIN = 0.15
_ROW_REACH = 3
"""Neighbours to either side."""
_PAPER_OFFSET = 9
"""Pixels above a glyph, where the paper's own colour is taken."""


@dataclass(frozen=True, slots=True)
class Glyphs:
    """Parallel arrays, with a row for each blob."""

    boxes: Floats
    areas: Floats
    shapes: Floats
    """Shape (glyphs, GRID * GRID), each row summing to 1."""
    pens: Floats
    """The log of the height, the log of the stroke's width, darkness, blueness and redness."""
    strokes: Floats
    """How the ink is laid down, whatever its size and colour."""
    beside: Indices
    """The nearest in its row, to the left and then to the right. Itself, if there is none."""
    twins: Indices
    likeness: Floats
    """How far it is from its closest twins, and how many are close."""


@dataclass(frozen=True, slots=True)
class _Points:
    """Every pixel of every blob, one blob after another."""

    places: Indices
    owners: Indices
    firsts: Indices

    def sum(self, values: Floats | Indices) -> Floats:
        return np.add.reduceat(values, self.firsts, dtype=np.float32)

    def spread(self, bins: Indices, count: int, weights: Floats) -> Floats:
        """Each blob's share of the weights in each bin."""
        totals = np.bincount(self.owners * count + bins, weights, len(self.firsts) * count)
        totals = totals.reshape(-1, count).astype(np.float32)
        return np.asarray(totals / np.maximum(1e-6, totals.sum(axis=1, keepdims=True)))


def measure_glyphs(blobs: Sequence[Blob], closeup: Closeup, colour: Pixels) -> Glyphs:
    """There must be at least one blob. `colour` is the page as it was decoded."""
    width = closeup.darkness.shape[1]
    runs = zip(*((blob.rows, blob.starts, blob.stops) for blob in blobs), strict=True)
    rows, starts, stops = map(np.concatenate, runs)
    counts, run_counts = np.array([(blob.area, len(blob.rows)) for blob in blobs]).T
    owners = np.repeat(np.arange(len(blobs)), counts)
    points = _Points(
        ranges(rows * width + starts, stops - starts), owners, counts.cumsum() - counts
    )
    boxes = np.array([blob.box for blob in blobs], np.float32)
    sizes, areas = boxes[:, 2:] - boxes[:, :2], counts.astype(np.float32)

    ys, xs = (at.astype(np.float32) for at in np.divmod(points.places, width))
    darkness = closeup.darkness.take(points.places).astype(np.float32) / 255
    mass = points.sum(darkness)
    across, down = (
        (at + 0.5 - boxes[:, axis].take(owners)) / sizes[:, axis].take(owners)
        for axis, at in enumerate((xs, ys))
    )
    cells = (down * GRID).astype(np.intp) * GRID + (across * GRID).astype(np.intp)
    directions, edge = _edges(points, closeup.darkness)
    mean = mass / areas
    thickness = np.log(mass / edge)
    pens = [np.log(sizes[:, 1]), thickness, mean, *_hues(points, xs, ys, closeup, colour)]
    lean = points.sum((across - 0.5) * (down - 0.5)) / areas
    unevenness = np.sqrt(np.abs(points.sum(darkness * darkness) / areas - mean * mean)) / mean
    strokes = [lean, unevenness, areas / sizes.prod(axis=1), run_counts / sizes[:, 1]]
    strokes += [thickness - pens[0], sizes[:, 0] / sizes[:, 1]]
    beside = _beside(
        boxes, rows * width + starts, np.repeat(np.arange(len(blobs)), run_counts), width
    )
    shapes = points.spread(cells, GRID * GRID, darkness)
    outline = np.column_stack([_softened(shapes), 0.7 * directions, 0.6 * np.log(sizes + 4)])
    return Glyphs(
        *(boxes, areas, shapes),
        np.column_stack(pens),
        np.column_stack([*strokes, directions]),
        beside,
        *_twins(outline, mass),
    )


def _edges(points: _Points, darkness: Pixels) -> tuple[Floats, Floats]:
    """The share of each glyph's outline that runs in each direction, and how much there is."""
    across, down = (
        darkness.take(points.places + step, mode="clip").astype(np.float32)
        - darkness.take(points.places - step, mode="clip")
        for step in (1, darkness.shape[1])
    )
    steepness = np.sqrt(across * across + down * down) / 255
    turns = (np.arctan2(down, across) * (_DIRECTIONS / np.pi) + _DIRECTIONS + 0.5).astype(np.intp)
    return points.spread(turns % _DIRECTIONS, _DIRECTIONS, steepness), points.sum(steepness) + 0.1


def _hues(
    points: _Points, xs: Floats, ys: Floats, closeup: Closeup, colour: Pixels
) -> list[Floats]:
    def colours(xs: Floats, ys: Floats) -> Floats:
        columns, rows = (at.round().astype(np.intp) for at in closeup.to_page(xs, ys))
        flat = colour.reshape(-1, 3).take(rows * colour.shape[1] + columns, 0, mode="clip")
        return np.asarray(flat, np.float32)

    counts = np.diff(points.firsts, append=len(xs))
    some = points.firsts[:, None] + (np.linspace(0.05, 0.95, 12) * counts[:, None]).astype(np.intp)
    ink = colours(xs[some], ys[some]).mean(axis=1)
    paper = colours(xs[some], ys[some[:, :1]] - _PAPER_OFFSET).max(axis=1)
    red, green, blue = (1 - ink / np.maximum(paper, 1)).T
    darkness = np.maximum(0.15, (red + green + blue) / 3)
    return [((red + green) / 2 - blue) / darkness, (green - red) / darkness]


def _softened(shapes: Floats) -> Floats:
    """Blurred, or a stem that falls a pixel to one side would change a letter's whole shape."""
    grid = np.pad(shapes.reshape(-1, GRID, GRID), ((0, 0), (1, 1), (1, 1)), "edge")
    grid = grid[:, :-2] + 2 * grid[:, 1:-1] + grid[:, 2:]
    grid = grid[:, :, :-2] + 2 * grid[:, :, 1:-1] + grid[:, :, 2:]
    return grid.reshape(len(shapes), -1) / 4


def _twins(outlines: Floats, mass: Floats) -> tuple[Indices, Floats]:
    """A printer makes the same letter again and again, and a hand never does."""
    order = np.argsort(mass, kind="stable")
    ranked = outlines[order].astype(np.float32)
    apart = np.ones((len(order), 2 * _TWIN_REACH), np.float32)
    for step in range(1, min(_TWIN_REACH + 1, len(order))):
        difference = ranked[step:] - ranked[:-step]
        distance = np.sqrt(np.einsum("ij,ij->i", difference, difference))
        apart[:-step, step - 1] = apart[step:, -step] = distance
    steps = np.r_[1 : _TWIN_REACH + 1, -_TWIN_REACH:0][apart.argmin(axis=1)]
    twins = order.take(np.arange(len(order)) + steps, mode="clip")
    likeness = np.column_stack([np.sort(apart)[:, (0, 2)], (apart < _CLOSE_TWIN).sum(axis=1)])
    places = np.argsort(order)
    return twins[places], likeness[places]


def _beside(boxes: Floats, run_places: Indices, run_owners: Indices, width: int) -> Indices:
    """A glyph's neighbour is the first that a level line from a little below its middle meets."""
    order = np.argsort(run_places)
    places, owners, own = run_places[order], run_owners[order], np.arange(len(boxes))
    rows = (0.45 * boxes[:, 1] + 0.55 * boxes[:, 3]).astype(np.intp)
    chains = []
    for edge, shift in ((boxes[:, 0], -1), (boxes[:, 2], 0)):
        found = np.searchsorted(places, rows * width + edge.astype(np.intp)) + shift
        found = found.clip(0, len(places) - 1)
        following = np.where(places[found] // width == rows, owners[found], own)
        chains.append(following)
        for _ in range(_ROW_REACH - 1):
            chains.append(following[chains[-1]])
    return np.column_stack(chains)
