"""Small squares of a blank's print, each looked for near where a warp expects it on the scan."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkpair.engines import Pixels
from inkpair.forms.warp import Matches, Points, Warp
from inkpair.imaging.filters import Floats, Mask, dilate, sample, shrink

_SIDE, _SEARCH = 20, 6
"""In pixels of the shrunken page: a patch's side, and how far to either side it is looked for."""
_WINDOW = _SIDE + 2 * _SEARCH
_LEAST_INK = 4.0
"""Of 255, over a patch: a thin line across it has more, and a speck less."""
_ON_PEAK = 0.85
_SHARPEST = 0.15
"""Square pixels. No shift is known better than this."""
_SHIFTS = np.arange(-_SEARCH, _SEARCH + 1, dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Patches:
    step: int
    """Pixels of the blank for each pixel here."""
    centres: Points
    inks: Floats
    """The root of the darkness, so that a pen does not outweigh thin print. Mean 0 and norm 1."""
    spectra: Points

    @classmethod
    def cut(cls, grey: Pixels, step: int, most: int) -> Self:
        """The squares that have print, thinned evenly but for those far from any other."""
        darkness = 255 - shrink(grey, step)
        squares = sliding_window_view(darkness, (_SIDE, _SIDE))[::_SIDE, ::_SIDE]
        rows, columns = np.nonzero(squares.mean(axis=(2, 3)) * step / 2 > _LEAST_INK)
        kept = _spread_out(columns + 1j * rows, most)
        inks = np.sqrt(squares[rows[kept], columns[kept]], dtype=np.float32)
        inks = _levelled(inks, np.ones(inks.shape, bool))
        centres = (columns + 1j * rows + 0.5 + 0.5j)[kept] * _SIDE * step - 0.5 - 0.5j
        return cls(step, centres, inks, np.fft.rfft2(inks, (_WINDOW, _WINDOW)).conj())

    def find(self, scan: Pixels, shrunk: int, warp: Warp) -> Matches:
        """`scan` has been shrunk by the factor `shrunk`."""
        windows = np.sqrt(self._windows(scan, shrunk, warp, _WINDOW), dtype=np.float32)
        scores = np.fft.irfft2(np.fft.rfft2(windows) * self.spectra, (_WINDOW, _WINDOW))
        scores = scores[:, : len(_SHIFTS), : len(_SHIFTS)].clip(min=0)
        peaks = scores.max(axis=(1, 2), keepdims=True)
        shifts, certainty = _locate((scores - _ON_PEAK * peaks).clip(min=0))
        spread = windows.std(axis=(1, 2)) * _SIDE
        likeness = (peaks.ravel() / (spread + 5)).clip(max=1)
        return Matches(self.centres, shifts * self.step, certainty * likeness[:, None, None] ** 3)

    def likeness(self, scan: Pixels, shrunk: int, warp: Warp) -> Floats:
        """The correlation of each with the scan just where the warp puts it.

        Only pixels near its print count, since a line may have writing all over it.
        """
        near = dilate(dilate(self.inks > 0, 2, 1), 2, 2)
        seen = np.sqrt(self._windows(scan, shrunk, warp, _SIDE), dtype=np.float32)
        correlations: Floats = (_levelled(seen, near) * _levelled(self.inks, near)).sum(axis=(1, 2))
        return correlations

    def _windows(self, scan: Pixels, shrunk: int, warp: Warp, side: int) -> Pixels:
        """The scan's darkness around each patch. So small a piece of paper is flat."""
        centres, right, down = (
            (warp(self.centres + offset * self.step) - (shrunk - 1) * (0.5 + 0.5j)) / shrunk
            for offset in (0, 1, 1j)
        )
        offsets = np.arange(side, dtype=np.float32) - (side - 1) / 2
        table = np.array([centres, right - centres, down - centres], np.complex64)[..., None, None]
        xs, ys = (x[0] + x[1] * offsets + x[2] * offsets[:, None] for x in (table.real, table.imag))
        return 255 - sample(scan, *(np.nan_to_num(x).clip(-1, 1e4) for x in (xs, ys)))


def _levelled(inks: Floats, counted: Mask) -> Floats:
    total = (inks * counted).sum(axis=(1, 2), keepdims=True)
    inks = (
        inks - total / counted.sum(axis=(1, 2), keepdims=True, dtype=np.float32).clip(1)
    ) * counted
    levelled: Floats = inks / (np.sqrt(np.square(inks).sum(axis=(1, 2), keepdims=True)) + 1e-3)
    return levelled


def _spread_out(places: Points, most: int) -> list[int]:
    """Each next place is the one furthest from all those before it."""
    apart, kept = np.full(len(places), np.inf), []
    for _ in range(min(most, len(places))):
        kept.append(int(apart.argmax()))
        apart = np.minimum(apart, np.abs(places - places[kept[-1]]))
    return kept


def _locate(peaks: Floats) -> tuple[Points, Floats]:
    """The middle of each peak, and the inverse of its spread. A line's peak is a long ridge."""
    shares = peaks / (peaks.sum(axis=(1, 2), keepdims=True) + 1e-9)
    columns, rows = shares.sum(axis=1), shares.sum(axis=2)
    x, y = columns @ _SHIFTS, rows @ _SHIFTS
    xx, yy = columns @ _SHIFTS**2 - x * x + _SHARPEST, rows @ _SHIFTS**2 - y * y + _SHARPEST
    xy = (shares @ _SHIFTS) @ _SHIFTS - x * y
    inverse = np.moveaxis(np.array([[yy, -xy], [-xy, xx]]) / (xx * yy - xy * xy), 2, 0)
    return x + 1j * y, (inverse @ inverse) * _SHARPEST
