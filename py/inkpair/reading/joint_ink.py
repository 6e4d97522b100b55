"""How well the draft reader's evidence bears out a text that it did not itself propose."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkpair.reading.alphabet import ALPHABET, BLANK
from inkpair.reading.ctc import Evidence

_FLOOR = -16.0
"""The log chance of any character in any frame is taken to be at least this."""
_IMPOSSIBLE = -1e3
_SPACE = ALPHABET.index(" ")
_CLASSES = {character: index for index, character in enumerate(ALPHABET)}
_FOREIGN = len(ALPHABET)
_CAPITALS = [index for index, each in enumerate(ALPHABET) if each.isupper() and each.isascii()]
_SMALLS = [_CLASSES[ALPHABET[index].lower()] for index in _CAPITALS]


def support(evidence: Evidence, texts: Sequence[str]) -> NDArray[np.float64]:
    """Each text's log likelihood under CTC."""
    columns = np.pad(evidence.clip(_FLOOR), ((0, 0), (0, 1)), constant_values=_FLOOR)
    return _forward(columns, [[_CLASSES.get(each, _FOREIGN) for each in text] for text in texts])


def loose_support(evidence: Evidence, texts: Sequence[str]) -> NDArray[np.float64]:
    """The same with no regard to case or spaces, which the ink often leaves open."""
    loose = evidence.copy()
    loose[:, BLANK] = np.logaddexp(evidence[:, BLANK], evidence[:, _SPACE])
    loose[:, _SMALLS] = np.logaddexp(evidence[:, _SMALLS], evidence[:, _CAPITALS])
    return support(loose, [text.lower().replace(" ", "") for text in texts])


def _forward(evidence: Evidence, texts: Sequence[Sequence[int]]) -> NDArray[np.float64]:
    """CTC's forward pass, a character at a time over all texts and frames.

    `closed` and `opened` hold, after each number of frames, the paths that have spelt the text so
    far and end in a blank, or in its last character.
    """
    totals = np.pad(evidence.T.cumsum(axis=1, dtype=np.float64), ((0, 0), (1, 0)))
    lengths = np.array([len(text) for text in texts])
    classes = np.array([[BLANK, *text, *[BLANK] * (lengths.max() - len(text))] for text in texts])
    closed = np.tile(totals[BLANK], (len(texts), 1))
    opened = np.full_like(closed, -np.inf)
    scores = closed[:, -1].copy()
    for length in range(1, classes.shape[1]):
        repeats = (classes[:, length] == classes[:, length - 1])[:, None]
        ready = np.where(repeats, closed, np.logaddexp(closed, opened))
        opened = _dwell(ready, totals[classes[:, length]])
        closed = _dwell(opened, totals[BLANK])
        scores = np.where(lengths == length, np.logaddexp(closed[:, -1], opened[:, -1]), scores)
    return np.asarray(scores, np.float64).clip(_IMPOSSIBLE)


def _dwell(ready: NDArray[np.float64], totals: NDArray[np.float64]) -> NDArray[np.float64]:
    """Enter a class from `ready` and stay a frame or more. `totals` sums its log chances."""
    paths = np.full_like(ready, -np.inf)
    paths[:, 1:] = np.logaddexp.accumulate((ready - totals)[:, :-1], axis=1) + totals[..., 1:]
    return paths
