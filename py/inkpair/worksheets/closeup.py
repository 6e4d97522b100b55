"""The level view at a finer grain, in which single letters stand apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from inkpair.document import Box
from inkpair.engines import Pixels
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask, dilate, sample, sample_grid
from inkpair.imaging.view import View
from inkpair.layout.look import Look

ZOOM = 1.5
"""Its pixels for each of the view's: about 150 dpi on A4."""
_FAINTEST = 48
"""Of 255. Pencil is darker than this, and most show-through is lighter."""


@dataclass(frozen=True, slots=True)
class Closeup:
    view: View
    darkness: Pixels
    ink: Mask
    """Each stroke out to half of its own darkness, so that pencil and print keep their widths."""

    @classmethod
    def of(cls, look: Look) -> Self:
        darkness = 255 - resample(look.sheet.grey, look.view)
        half = dilate(dilate(darkness, 2, DOWN), 2, ACROSS) >> 1
        return cls(look.view, darkness, (darkness > half) & (darkness > _FAINTEST))

    def to_page(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        return self.view.to_page(xs / ZOOM, ys / ZOOM)

    def erase(self, grey: Pixels, mask: Mask) -> Pixels:
        """The page, made white wherever this mask of the closeup is set."""
        view, (height, width) = self.view, mask.shape
        marked = np.flatnonzero(grey < 255)
        ys, xs = (at.astype(np.float32) for at in np.divmod(marked, grey.shape[1]))
        xs, ys = xs - view.paper.centre[0], ys - view.paper.centre[1]
        cos, sin = (ZOOM / view.scale * part(view.angle) for part in (math.cos, math.sin))
        columns = (xs * cos + ys * sin + (width + 1) / 2).astype(np.intp).clip(0, width - 1)
        rows = (ys * cos - xs * sin + (height + 1) / 2).astype(np.intp).clip(0, height - 1)
        erased = grey.copy()
        erased.ravel()[marked[mask[rows, columns]]] = 255
        return erased

    def in_view(self, mask: Mask) -> Mask:
        rows, columns = (
            (np.arange(size) * ZOOM + 0.5).astype(np.intp) for size in self.view.grey.shape
        )
        return mask.take(rows, DOWN, mode="clip").take(columns, ACROSS, mode="clip")


def resample(grey: Pixels, view: View) -> Pixels:
    """Any image of the page, as the closeup shows it."""
    ys, xs = (np.arange(round(size * ZOOM), dtype=np.float32) / ZOOM for size in view.grey.shape)
    if view.angle:
        return sample(grey, *view.to_page(xs[None, :], ys[:, None]))
    return sample_grid(grey, view.to_page(xs, 0 * xs)[0], view.to_page(0 * ys, ys)[1])


def grown(mask: Mask, reach: float) -> Mask:
    return dilate(dilate(mask, reach, DOWN), reach, ACROSS)


def fill(boxes: Sequence[Box], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    for box in boxes:
        left, top, right, bottom = (max(0, round(edge)) for edge in box)
        mask[top:bottom, left:right] = True
    return mask
