"""A blank page's print, to and from the PNG that it is kept as."""

import base64
import struct
import zlib

import numpy as np

from inkpair.engines import LONGEST_SIDE, Pixels
from inkpair.imaging.png import data_url

_HEADER = struct.Struct(">16xII9xI4x")
"""Up to the pixels of a PNG that `data_url` wrote: its width, its height and their length."""
_LEVEL_STEP = 17
"""Sixteen greys keep the shape of print, and take a third of the room."""


def store_picture(grey: Pixels) -> str:
    return data_url(grey // 16 * _LEVEL_STEP)


def load_picture(url: str) -> Pixels:
    """Raises ValueError for anything that `store_picture` did not write."""
    try:
        png = base64.b64decode(url.removeprefix("data:image/png;base64,"), validate=True)
        width, height, length = _HEADER.unpack_from(png)
        if not 0 < min(width, height) <= max(width, height) <= LONGEST_SIDE:
            raise ValueError("The picture has an impossible size.")
        packed = png[_HEADER.size :][:length]
        rows = zlib.decompressobj().decompress(packed, height * (width + 1) + 1)
    except (struct.error, zlib.error) as error:
        raise ValueError("The picture is damaged.") from error
    return np.frombuffer(rows, np.uint8).reshape(height, width + 1)[:, 1:].copy()
