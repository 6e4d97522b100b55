"""How likely a Hindi word is: by a list of common words, or failing that by its letters."""

import gzip
import math
import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

FILE = "hindi-words.txt.gz"
"""A word and its count in a thousand million to each line. It comes with the Hindi reader."""
LETTERS = re.compile("[\u0901-\u0963]+")

_UNLISTED = 0.08
"""The share of written words that the list lacks: names, rare words and the writer's spellings."""
_SIGN = math.log(0.01)
"""For each digit or punctuation mark, and for ink that is no text at all."""
_SMOOTHING = 8
"""Counts that are lent by the next shorter context."""
# A letter's code is its place in Unicode's block. Code 0 stands for the edge of a word.
_EDGE, _CODES = 0x900, 0x64


class Dictionary:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._words = sorted(counts)
        total = sum(counts.values())
        self._totals = [0, *accumulate(counts[word] / total for word in self._words)]
        self._trigrams = _trigrams(self._words)
        self._spelt = lru_cache(maxsize=1 << 15)(self._spell)

    def __contains__(self, word: str) -> bool:
        return self._listed(word, finished=True) > 0

    def log_probability(self, text: str, *, finished: bool) -> float:
        """That a writer puts this between two spaces or, if not `finished`, starts so."""
        total, signs = 0.0, len(text) or int(finished)
        for run in LETTERS.finditer(text):
            total += math.log(self._chance(run[0], finished or run.end() < len(text)))
            signs -= len(run[0])
        return total + signs * _SIGN

    def _chance(self, letters: str, finished: bool) -> float:
        spelt = self._spelt(letters + chr(_EDGE) * finished)
        return (1 - _UNLISTED) * self._listed(letters, finished) + _UNLISTED * spelt + 1e-300

    def _listed(self, letters: str, finished: bool) -> float:
        beyond = letters + ("\0" if finished else "\uffff")
        first, last = bisect_left(self._words, letters), bisect_left(self._words, beyond)
        return self._totals[last] - self._totals[first]

    def _spell(self, letters: str) -> float:
        if not letters:
            return 1.0
        codes = tuple(ord(each) - _EDGE for each in letters[-3:].rjust(3, chr(_EDGE)))
        return self._spelt(letters[:-1]) * float(self._trigrams[codes])


@cache
def unpack_dictionary(content: bytes) -> Dictionary:
    fields = gzip.decompress(content).decode().split()
    return Dictionary(dict(zip(fields[::2], map(int, fields[1::2]), strict=True)))


def pack_dictionary(counts: Mapping[str, int]) -> bytes:
    lines = (f"{word} {counts[word]}\n" for word in sorted(counts))
    return gzip.compress("".join(lines).encode(), mtime=0)


def _trigrams(words: list[str]) -> NDArray[np.float32]:
    """The probability of each letter after each two. Every word counts once, as rare ones do."""
    text = "".join(2 * chr(_EDGE) + word for word in words) + chr(_EDGE)
    codes = np.frombuffer(text.encode("utf-32-le"), "<i4") - _EDGE
    triples = (codes[:-2] * _CODES + codes[1:-1]) * _CODES + codes[2:]
    counts = np.bincount(triples, minlength=_CODES**3).reshape((_CODES,) * 3).astype(np.float32)
    counts[:, 0, 0] = 0
    chances = np.full(_CODES, 1 / _CODES, np.float32)
    for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        chances = (seen + _SMOOTHING * chances) / (seen.sum(axis=-1, keepdims=True) + _SMOOTHING)
    return chances
