"""An index of the dictionary by near spellings, so that no search scans it.

Two strings are near if dropping at most one character from each makes them equal, once
look-alike characters are folded together. So any number of i, l and 1 may be mixed up for free.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from inkpair.engines import Tensor
from inkpair.language.lexicon import english

_WIDTH = 20
"""Longer strings are compared by their start."""
_LOOK_ALIKES = str.maketrans("l1|!0c5", "iiiioes")
_PLACE_VALUES = np.full(_WIDTH + 1, 0x01000193, np.uint32).cumprod(dtype=np.uint32)
"""Powers of a large prime, modulo 2³². A rare collision only adds a candidate."""


class NeighbourIndex:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        hashes, owners = _deletion_hashes(words)
        # Sorting both as one number is several times faster than an argsort.
        entries = np.sort(hashes.astype(np.uint64) << np.uint64(32) | owners.astype(np.uint64))
        self._hashes = (entries >> np.uint64(32)).astype(np.uint32)
        self._owners = entries.astype(np.uint32)

    def near(self, spellings: Sequence[str]) -> list[str]:
        """The words that are near any of the spellings, in the dictionary's order."""
        hashes = np.unique(_deletion_hashes(spellings)[0])
        starts, stops = (
            self._hashes.searchsorted(hashes),
            self._hashes.searchsorted(hashes, "right"),
        )
        found = starts < stops
        owners = {
            owner
            for start, stop in zip(starts[found].tolist(), stops[found].tolist(), strict=True)
            for owner in self._owners[start:stop].tolist()
        }
        return [self._words[owner] for owner in sorted(owners)]


@cache
def english_neighbours() -> NeighbourIndex:
    """Built on first use, as it is three times the size of the whole model of English."""
    return NeighbourIndex(english().words)


def skeleton(text: str) -> str:
    return text.lower().translate(_LOOK_ALIKES)


def _deletion_hashes(texts: Sequence[str]) -> tuple[Tensor, Tensor]:
    """The hash of each text, whole and less each character, and the index of its text."""
    folded = skeleton("\n".join(texts)).encode("ascii", "replace").split(b"\n")
    codes = np.zeros((len(folded), _WIDTH + 1), np.uint8)
    codes[:, :_WIDTH] = np.array(folded, f"S{_WIDTH}").view(np.uint8).reshape(-1, _WIDTH)
    in_place = codes * _PLACE_VALUES
    moved_left = (codes * np.roll(_PLACE_VALUES, 1)).cumsum(axis=1, dtype=np.uint32)
    before = in_place.cumsum(axis=1, dtype=np.uint32) - in_place
    hashes = before + (moved_left[:, -1:] - moved_left)
    # Dropping the first byte of padding leaves the whole text.
    wanted = np.arange(_WIDTH + 1) <= np.count_nonzero(codes, axis=1)[:, None]
    return hashes[wanted], np.nonzero(wanted)[0]
