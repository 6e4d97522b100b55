"""Telling the paper in a photograph from the desk around it."""

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, Mask, blur

_OTHER_COLOUR = 0.07
"""How far red's or blue's share of the light may stray from the paper's, shadows included."""
_DARK = 0.4
"""As a share of the paper's brightness."""


def find_desk(pixels: Pixels, paper: Pixels, cell: int) -> Mask:
    """The cells that reach the picture's edge, and are much darker or of another colour.

    `paper` is the brightness of each cell with its ink left out. A deep shadow may pass for desk.
    """
    height, width = paper.shape
    colour = pixels[cell // 2 :: cell, cell // 2 :: cell][:height, :width]
    red, green, blue = (blur(blur(colour[..., c], 2, DOWN), 2, ACROSS) for c in range(3))
    white = np.percentile(paper, 90)
    tint = np.stack([red, blue]) / np.maximum(1, red + green + blue)
    usual = np.median(tint[:, paper >= white], axis=1)[:, None, None]
    tinted = np.abs(tint - usual).max(axis=0) > _OTHER_COLOUR
    unlike = (paper < _DARK * white) | (tinted & (paper < 0.85 * white))
    outer = [
        blob
        for blob in find_blobs(unlike)
        if min(blob.box.left, blob.box.top, width - blob.box.right, height - blob.box.bottom) == 0
    ]
    return paint(outer, paper.shape)
