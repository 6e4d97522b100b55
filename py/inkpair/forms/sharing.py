"""Which field each stroke belongs to. Writing that spills over an edge stays with its answer.

Lengths are in letter heights.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from inkpair.document import Box
from inkpair.forms.pixels import distance
from inkpair.imaging.blobs import Blob
from inkpair.imaging.filters import Floats, Mask

STRAY = -1
Strokes = list[Blob]
_WORD_GAP, _DOT_GAP = 0.8, 0.7
"""The widest gap across between the strokes of one word, and down to a dot or a loose tail."""
_SPECK, _STRAY_SPECK = 0.65, 1.3
"""A word that is no larger is dirt, in a field and out of one, unless it is beside writing."""
_TORN = 0.25
"""A word with this much of its ink in a second field may be that field's, or two that touch."""
_LONE_LETTER = 4.5
_NECK = 0.15
"""Two words touch by no more than this share of their width. One has more across its middle."""
_BESIDE, _UNDER, _NEAR = 4.0, 1.8, 1.5
"""How far a word may be from the last of an answer, from the line above it, or from its field."""
_RIM = 2.5
"""How far the tails of the answer above may hang into an empty field."""


def share_out(blobs: Sequence[Blob], fields: Sequence[Box], letter: float) -> dict[int, Strokes]:
    """The blobs of each field that has any, by its index, and those of none under `STRAY`."""
    owners: dict[int, Strokes] = defaultdict(list)
    outside, specks, torn = [], [], []
    for word in _words([part for blob in blobs for part in _parted(blob, fields, letter)], letter):
        shares = _shares(word, fields).sum(axis=0)
        if not _is_larger(word, _SPECK * letter):
            specks.append(word)
        elif not shares.any():
            outside.append(word)
        elif shares.max() < (1 - _TORN) * _area(word) and _box(word).width < _LONE_LETTER * letter:
            torn.append(word)
        else:
            _place(word, fields, owners)
    for word in _follow_on(torn, owners, letter / 3):
        _place(word, fields, owners)
    far = []
    for word in _follow_on(outside, owners, letter):
        apart = [distance(_box(word), field) for field in fields]
        if min(apart, default=np.inf) < _NEAR * letter:
            owners[int(np.argmin(apart))] += word
        else:
            far.append(word)
    for word in _follow_on(far, owners, letter):
        if _is_larger(word, _STRAY_SPECK * letter):
            owners[STRAY] += word
    _follow_on(specks, owners, letter / 3)
    return dict(owners)


def has_ink(blobs: Sequence[Blob], field: Box, letter: float) -> bool:
    """Whether a field has writing well within it, whichever field that was given to."""
    across, down = (min(_RIM * letter, side / 4) for side in (field.width, field.height))
    core = Box(field.left + across, field.top + down, field.right - across, field.bottom - down)
    large = (
        blob for blob in blobs if _is_larger([blob], _SPECK * letter) and core.overlap(blob.box)
    )
    return sum(_ink_in(blob, core) for blob in large) > 0.6 * letter**2


def _box(blobs: Sequence[Blob]) -> Box:
    return Box.around(blob.box for blob in blobs)


def _area(blobs: Sequence[Blob]) -> int:
    return sum(blob.area for blob in blobs)


def _is_larger(word: Strokes, size: float) -> bool:
    box = _box(word)
    return max(box.width, box.height) >= size and _area(word) >= 1.5 * size


def _ink_in(blob: Blob, box: Box) -> float:
    lengths = np.minimum(blob.stops, box.right) - np.maximum(blob.starts, box.left)
    return float(lengths[(blob.rows >= box.top) & (blob.rows < box.bottom)].clip(0).sum())


def _parted(blob: Blob, fields: Sequence[Box], letter: float) -> Iterator[Blob]:
    """Two answers, one above the other, may touch."""
    box = blob.box
    touched = [x for x in fields if x.overlap(box) and _ink_in(blob, x) > _TORN * blob.area]
    if len(touched) == 2 and box.width > _LONE_LETTER * letter:
        upper, lower = sorted(touched, key=lambda field: field.top)
        edge = (upper.bottom + lower.top) / 2
        widths = np.bincount(blob.rows, blob.stops - blob.starts)
        near = [
            y
            for y in range(int(edge - letter / 2), int(edge + letter / 2))
            if box.top < y < box.bottom
        ]
        neck = min(near, key=widths.__getitem__, default=0)
        if near and widths[neck] < _NECK * box.width:
            yield from (_runs(blob, side) for side in (blob.rows < neck, blob.rows >= neck))
            return
    yield blob


def _runs(blob: Blob, kept: Mask) -> Blob:
    rows, starts, stops = blob.rows[kept], blob.starts[kept], blob.stops[kept]
    box = Box(int(starts.min()), int(rows[0]), int(stops.max()), int(rows[-1]) + 1)
    return Blob(rows, starts, stops, box, int((stops - starts).sum()))


def _edges(boxes: Sequence[Box]) -> Floats:
    return np.array(boxes, np.float32).reshape(-1, 4)


def _gaps(ones: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Across and down between every two boxes. Where they overlap, a gap is negative."""
    across, down = (
        np.maximum(ones[:, None, low] - others[:, low + 2], others[:, low] - ones[:, None, low + 2])
        for low in (0, 1)
    )
    return across, down


def _words(blobs: Sequence[Blob], letter: float) -> list[Strokes]:
    """Each blob joins its neighbours in its line, and a small one joins the nearest of all."""
    edges = _edges([blob.box for blob in blobs])
    heights = edges[:, 3] - edges[:, 1]
    labels = np.arange(len(blobs))
    for at, height in enumerate(heights.tolist()):
        (across,), (down,) = _gaps(edges[[at]], edges)
        near = (across < _WORD_GAP * letter) & (-down > 0.5 * np.maximum(heights, height))
        if height < letter:
            apart = np.where(heights > height, np.maximum(across, down), np.inf)
            near[apart.argmin()] |= apart.min() < _DOT_GAP * letter
        for label in set(labels[near].tolist()):
            labels[labels == label] = labels[at]
    words = defaultdict(list)
    for blob, label in zip(blobs, labels.tolist(), strict=True):
        words[label].append(blob)
    return list(words.values())


def _shares(word: Strokes, fields: Sequence[Box]) -> Floats:
    """The ink of each blob in each field. Where one field lies within another, the smaller wins."""
    shares, around = np.zeros((len(word), len(fields))), _box(word)
    for at, field in enumerate(fields):
        if field.overlap(around):
            edge = 1 / (field.width * field.height)
            shares[:, at] = [_ink_in(blob, field) * (1 + edge) for blob in word]
    return shares


def _place(word: Strokes, fields: Sequence[Box], owners: dict[int, Strokes]) -> None:
    shares = _shares(word, fields)
    main = int(shares.sum(axis=0).argmax())
    own = np.where(shares.any(axis=1), shares.argmax(axis=1), main).tolist()
    is_two = _area([x for x, at in zip(word, own, strict=True) if at != main]) > _TORN * _area(word)
    for blob, at in zip(word, own, strict=True):
        owners[at if is_two else main].append(blob)


def _follow_on(words: list[Strokes], owners: dict[int, Strokes], unit: float) -> list[Strokes]:
    """Give each word to the field whose writing it goes on from. Return those that are left."""
    if not (words and owners):
        return words
    owned = [(owner, blob.box) for owner, blobs in owners.items() for blob in blobs]
    across, down = _gaps(_edges([*map(_box, words)]), _edges([box for _, box in owned]))
    apart = np.hypot(across.clip(0) / _BESIDE, down.clip(0) / _UNDER) / unit
    left = []
    for word, distances in zip(words, apart, strict=True):
        if distances.min() < 1:
            owners[owned[distances.argmin()][0]] += word
        else:
            left.append(word)
    return _follow_on(left, owners, unit) if len(left) < len(words) else left
