"""Which field each stroke belongs to. Writing that spills over an edge stays with its answer.

Lengths are in letter heights.
"""

from collections.abc import Sequence

import numpy as np

from inkpair.document import Box
from inkpair.forms.pixels import distance
from inkpair.imaging.blobs import Blob
from inkpair.imaging.filters import Floats

STRAY = -1
_WORD_GAP, _DOT_GAP = 0.8, 0.7
"""The widest gap across between the strokes of one word, and down to a dot or a loose tail."""
_SPECK = 0.65
"""A word that is no larger is dirt, unless it is beside writing."""
_TORN = 0.25
"""A word with this much of its ink in a second field is two words that touch."""
_BESIDE, _UNDER, _NEAR = 4.0, 1.8, 1.5
"""How far a word may be from the last of an answer, from the line above it, or from its field."""


def share_out(blobs: Sequence[Blob], fields: Sequence[Box], letter: float) -> dict[int, list[Blob]]:
    """The blobs of each field that has any, by its index, and those of none under `STRAY`."""
    words = _words(blobs, letter)
    owners: dict[int, list[Blob]] = {}
    outside, specks = [], []
    for word in words:
        box = Box.around(blob.box for blob in word)
        if max(box.width, box.height) < _SPECK * letter or sum(x.area for x in word) < letter:
            specks.append(word)
        elif placed := _place(word, fields):
            for blob, owner in zip(word, placed, strict=True):
                owners.setdefault(owner, []).append(blob)
        else:
            outside.append(word)
    outside = _follow_on(outside, owners, letter)
    for word in outside[:]:
        box = Box.around(blob.box for blob in word)
        apart, nearest = min(
            ((distance(box, x), at) for at, x in enumerate(fields)), default=(np.inf, 0)
        )
        if apart < _NEAR * letter:
            owners.setdefault(nearest, []).extend(word)
            outside.remove(word)
    if outside := _follow_on(outside, owners, letter):
        owners[STRAY] = [blob for word in outside for blob in word]
    _follow_on(specks, owners, letter / 3, chain=False)
    return owners


def _edges(blobs: Sequence[Blob]) -> Floats:
    return np.array([blob.box for blob in blobs], np.float32).reshape(-1, 4)


def _gaps(ones: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Across and down between every two boxes. Where they overlap, a gap is negative."""
    across, down = (
        np.maximum(ones[:, None, low] - others[:, low + 2], others[:, low] - ones[:, None, low + 2])
        for low in (0, 1)
    )
    return across, down


def _words(blobs: Sequence[Blob], letter: float) -> list[list[Blob]]:
    """Each blob joins its neighbours in its line, and a small one joins the nearest of all."""
    edges = _edges(blobs)
    heights = edges[:, 3] - edges[:, 1]
    labels = np.arange(len(blobs))
    for at, height in enumerate(heights.tolist()):
        (across,), (down,) = _gaps(edges[[at]], edges)
        near = (across < _WORD_GAP * letter) & (-down > 0.5 * np.maximum(heights, height))
        if height < letter:
            apart = np.where(heights > height, np.maximum(across, down), np.inf)
            near[apart.argmin()] |= apart.min() < _DOT_GAP * letter
        labels[np.isin(labels, labels[near])] = labels[at]
    return [[blobs[at] for at in np.flatnonzero(labels == label)] for label in np.unique(labels)]


def _place(word: Sequence[Blob], fields: Sequence[Box]) -> list[int]:
    """A field for each blob, or none. Where one field lies within another, the smaller wins."""
    around = Box.around(blob.box for blob in word)
    touched = [at for at, box in enumerate(fields) if box.overlap(around)]
    touched.sort(key=lambda at: fields[at].width * fields[at].height)
    inside = np.array([[_ink_in(blob, fields[at]) for at in touched] for blob in word])
    if not inside.any():
        return []
    main = int(inside.sum(axis=0).argmax())
    own = np.where(inside.any(axis=1), inside.argmax(axis=1), main)
    torn = sum(x.area for x, at in zip(word, own, strict=True) if at != main)
    if torn < _TORN * sum(blob.area for blob in word):
        own[:] = main
    return [touched[at] for at in own]


def _ink_in(blob: Blob, box: Box) -> float:
    lengths = np.minimum(blob.stops, box.right) - np.maximum(blob.starts, box.left)
    return float(lengths[(blob.rows >= box.top) & (blob.rows < box.bottom)].clip(0).sum())


def _follow_on(
    words: Sequence[list[Blob]], owners: dict[int, list[Blob]], letter: float, *, chain: bool = True
) -> list[list[Blob]]:
    """Give each word to the field whose writing it goes on from. Return those that are left."""
    left = list(words)
    while left and owners:
        owned = [(owner, blob) for owner, blobs in owners.items() for blob in blobs]
        boxes = np.array([Box.around(blob.box for blob in word) for word in left], np.float32)
        across, down = _gaps(boxes, _edges([blob for _, blob in owned]))
        apart = np.hypot(across.clip(0) / _BESIDE, down.clip(0) / _UNDER) / letter
        taken = apart.min(axis=1) < 1
        for at in np.flatnonzero(taken):
            owners[owned[apart[at].argmin()][0]].extend(left[at])
        left = [word for word, gone in zip(left, taken, strict=True) if not gone]
        if not (chain and taken.any()):
            break
    return left
