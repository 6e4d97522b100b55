"""Connected parts of a mask, found on its runs so that numpy does all the looping."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inkpair.document import Box
from inkpair.imaging.filters import Mask

Indices = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Blob:
    """Pixels that touch, as horizontal runs from `starts` up to `stops`."""

    rows: Indices
    starts: Indices
    stops: Indices
    box: Box
    area: int


def find_blobs(mask: Mask, least_area: float = 1, *, forks: bool = True) -> list[Blob]:
    """Without `forks`, a blob ends wherever it would branch, so it has one run in each row."""
    stride = mask.shape[1] + 2
    padded = np.pad(mask, ((0, 0), (1, 1))).ravel()
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    opens, closes = edges[::2], edges[1::2]
    if not opens.size:
        return []
    first_below = np.searchsorted(closes, opens + stride - 1, "right")
    touching = np.searchsorted(opens, closes + stride + 1) - first_below
    upper = np.repeat(np.arange(opens.size), touching)
    lower = ranges(first_below, touching)
    linked = forks | ((touching[upper] == 1) & (np.bincount(lower)[lower] == 1))
    labels = _label(opens.size, upper[linked], lower[linked])

    order = np.argsort(labels, kind="stable")
    rows, starts = np.divmod(opens[order], stride)
    stops = closes[order] - rows * stride
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    ends = np.append(firsts[1:], opens.size)
    lefts, rights = np.minimum.reduceat(starts, firsts), np.maximum.reduceat(stops, firsts)
    areas = np.add.reduceat(stops - starts, firsts)
    table = np.column_stack([firsts, ends, areas, lefts, rows[firsts], rights, rows[ends - 1] + 1])
    return [
        Blob(rows[first:end], starts[first:end], stops[first:end], Box(*box), area)
        for first, end, area, *box in table[areas >= least_area].tolist()
    ]


def paint(blobs: Sequence[Blob], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    if blobs:
        runs = zip(*((blob.rows, blob.starts, blob.stops) for blob in blobs), strict=True)
        rows, starts, stops = map(np.concatenate, runs)
        mask.ravel()[ranges(rows * shape[1] + starts, stops - starts)] = True
    return mask


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """All the ranges of these starts and lengths, end to end."""
    offsets: Indices = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    return offsets + np.arange(len(offsets))


def _label(count: int, one: Indices, other: Indices) -> Indices:
    """Union-find on all the links at once: each node gets the least node that it is linked to."""
    roots = np.arange(count)
    while (apart := roots[one] != roots[other]).any():
        one, other = roots[one[apart]], roots[other[apart]]
        roots[np.maximum(one, other)] = np.minimum(one, other)
        while ((further := roots[roots]) != roots).any():
            roots = further
    return roots
