"""A glance at a page, long before it is read: whether it is blank, and where its ink lies."""

import base64
import zlib

import numpy as np

from inkpair.engines import Pixels
from inkpair.imaging.blobs import Blob, find_blobs
from inkpair.imaging.filters import ACROSS, DOWN, Floats, Mask, blur, dilate, erode, resize
from inkpair.marking.classroom import Fingerprint

GLANCE_SIDE = 900
"""A page need be decoded no larger than this, in pixels, for its fingerprint."""
GRID = (56, 40)
"""Rows and columns: cells of 5 mm on A4."""
_LEVELS = 15
_FULL_CELL = 0.4
"""The share of a cell that dense writing covers."""
_FAINTEST = 8
"""Grey levels below the paper. The faintest pencil that a copier keeps is darker than this."""
_CLEAR_INK = 30
# These are shares of the page's longer side.
_EDGE = 0.015
_SPECK = 0.006
_HOLE = 0.035
_HOLES_WITHIN = 0.07

_MOST_SPECKS = 25
_MOST_LITTER = 0.01
"""The share of a page."""


def take_fingerprint(pixels: Pixels) -> Fingerprint:
    """From RGB or grey pixels. Only a page with nothing but dust and punched holes is blank."""
    darkness = _darkness(pixels)
    ink = darkness > np.clip(darkness.max() // 2, _FAINTEST, _CLEAR_INK)
    shares = resize(ink.astype(np.uint8) * 255, *GRID) / (255 * _FULL_CELL)
    levels = np.round(np.sqrt(np.minimum(shares, 1)) * _LEVELS).astype(np.uint8)
    layout = base64.b64encode(zlib.compress(levels.tobytes())).decode()
    return Fingerprint(_is_blank(darkness > _FAINTEST), layout)


def layout_of(fingerprint: Fingerprint, turns: int = 0) -> Floats:
    """Shape `GRID`, from 0 to 1, after quarter turns clockwise. Raises ValueError if damaged."""
    try:
        packed = base64.b64decode(fingerprint.layout)
        cells = zlib.decompressobj().decompress(packed, GRID[0] * GRID[1] + 1)
        levels = np.frombuffer(cells, np.uint8).reshape(GRID)
    except (ValueError, zlib.error) as error:
        raise ValueError("a page's fingerprint cannot be unpacked") from error
    turned = np.rot90(levels, -turns)
    return (resize(turned, *GRID) if turns % 2 else turned) / np.float32(_LEVELS)


def _darkness(pixels: Pixels) -> Floats:
    """Grey levels below the paper nearby, in the colour that shows any ink best."""
    grey = pixels if pixels.ndim == 2 else np.minimum(pixels[..., 0], pixels[..., 2])
    scale = min(1, GLANCE_SIDE / max(grey.shape))
    small = resize(grey, *(max(1, round(size * scale)) for size in grey.shape))
    smooth = blur(blur(small, 1, DOWN), 1, ACROSS)
    reach = _HOLE / 2 * max(small.shape)
    brightest = dilate(dilate(smooth, reach, DOWN), reach, ACROSS)
    paper = erode(erode(brightest, reach, DOWN), reach, ACROSS)
    grain = np.median(paper[::4, ::4] - smooth[::4, ::4])
    return paper - (smooth + small) / 2 - grain


def _is_blank(marks: Mask) -> bool:
    side = max(marks.shape)
    edge = max(1, round(_EDGE * side))
    inner = marks[edge:-edge, edge:-edge]
    if not inner.size or inner.mean() > _MOST_LITTER:
        return False
    blobs = find_blobs(inner)
    return len(blobs) <= _MOST_SPECKS and all(_is_litter(blob, inner) for blob in blobs)


def _is_litter(blob: Blob, page: Mask) -> bool:
    """A speck, or a round, solid hole near an edge."""
    box, (height, width), side = blob.box, page.shape, max(page.shape)
    size = max(box.width, box.height)
    from_edge = min(box.right, box.bottom, width - box.left, height - box.top)
    is_round = blob.area > 0.65 * size**2 and _HOLE / 3 < size / side < _HOLE
    return size <= _SPECK * side or (is_round and from_edge < _HOLES_WITHIN * side)
