"""Fields with one letter to a box. The letters are set close, as a word, and read one by one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from inkpair.document import Box, Word
from inkpair.engines import Pixels
from inkpair.forms.blank import Field
from inkpair.forms.pixels import crop
from inkpair.imaging.blobs import Blob
from inkpair.imaging.filters import resize
from inkpair.reading.alphabet import ALPHABET
from inkpair.reading.ctc import STRIP_HEIGHT, Evidence

_GAP, _SPACE = 0.2, 0.5
"""In heights of the writing: around each letter, and for a box left empty."""
_WIDEST = 1.25
"""In widths of a box. A wider blob is two letters that touch."""
_SIGNS = np.array([sign.isalnum() or sign in "-./@'_" for sign in ALPHABET])
_DIGITS = np.array([sign.isdigit() for sign in ALPHABET])
_LETTERS = np.array([sign.isalpha() and sign.isascii() for sign in ALPHABET])
_MOSTLY, _KIND = 0.7, 2.5
"""Where such a share are digits, or letters, so many nats favour that the rest are too."""


@dataclass(frozen=True, slots=True)
class Packed:
    strip: Pixels
    spans: list[tuple[float, float]]
    """Where each letter starts and stops along the strip, from 0 to 1."""
    cells: list[int]


def pack_letters(grey: Pixels, blobs: Sequence[Blob], field: Field) -> Packed:
    whole = Box.around(blob.box for blob in blobs)
    letters = _letters(grey, blobs, field)
    gap, parts, spans = round(_GAP * whole.height / 2) + 1, [], []
    width = 0
    for cell, box in letters.items():
        space = round(_SPACE * whole.height) * (cell - 1 not in letters)
        part = np.pad(
            crop(grey, box._replace(top=whole.top, bottom=whole.bottom)),
            ((3 * gap // 2,) * 2, (gap + space, gap)),
            constant_values=255,
        )
        parts.append(part)
        spans.append((width + space, width := width + part.shape[1]))
    row = np.pad(np.hstack(parts), ((0, 0), (0, 3 * gap)), constant_values=255)
    length = row.shape[1]
    strip = resize(row, STRIP_HEIGHT, max(16, round(length * STRIP_HEIGHT / len(row))))
    return Packed(strip, [(start / length, stop / length) for start, stop in spans], list(letters))


def _letters(grey: Pixels, blobs: Sequence[Blob], field: Field) -> dict[int, Box]:
    pitch = field.box.width / field.cells

    def cell_of(box: Box) -> int:
        return int((box.centre[0] - field.box.left) // pitch)

    boxes = []
    for box in (blob.box for blob in blobs):
        count = 1 if box.width < _WIDEST * pitch else round(box.width / pitch + 0.2)
        width = box.width / count
        boxes += [
            box._replace(left=box.left + at * width, right=box.left + (at + 1) * width)
            for at in range(count)
        ]
    return {cell: Box.around(own) for cell, own in groupby(sorted(boxes, key=cell_of), cell_of)}


def read_letters(evidence: Evidence, packed: Packed) -> Word:
    """Each box gets the sign that is likeliest anywhere within it, so none is lost or doubled."""
    frames = (
        np.round(np.array(packed.spans) * len(evidence)).astype(int).clip(max=len(evidence) - 1)
    )
    within = [evidence[start : max(start + 1, stop)].max(axis=0) for start, stop in frames]
    best = np.where(_SIGNS, within, -np.inf)
    digits = _DIGITS[best.argmax(axis=1)].mean()
    best += _KIND * ((digits > _MOSTLY) * _DIGITS + (digits < 1 - _MOSTLY) * _LETTERS)
    shares = np.exp(best.max(axis=1) - np.logaddexp.reduce(best, axis=1))
    signs = [ALPHABET[at] for at in best.argmax(axis=1)]
    if sum(map(str.isupper, signs)) > sum(map(str.islower, signs)):
        signs = [sign.upper() for sign in signs]
    spaced = (
        " " * (cell - 1 not in packed.cells) + x
        for cell, x in zip(packed.cells, signs, strict=True)
    )
    return Word("".join(spaced).strip(), 0, 1, round(float(shares.min()), 3))
