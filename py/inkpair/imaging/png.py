"""A grey picture as a PNG. Pyodide has no imaging library to do it."""

import base64
import struct
import zlib

import numpy as np

from inkpair.engines import Pixels


def data_url(grey: Pixels) -> str:
    return "data:image/png;base64," + base64.b64encode(png(grey)).decode()


def png(grey: Pixels) -> bytes:
    height, width = grey.shape
    unfiltered_rows = np.pad(grey, ((0, 0), (1, 0)))
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
        + _chunk(b"IDAT", zlib.compress(unfiltered_rows.tobytes()))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
