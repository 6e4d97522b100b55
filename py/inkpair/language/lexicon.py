"""The shipped model of English. `inkpair.training.words.lexicon` builds its file."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from inkpair.engines import Tensor
from inkpair.language.letters import EDGE, SPELLING_ORDER, SYMBOLS, symbol_of

FILE_NAME = "english.npz"
STEPS_PER_NAT = 8
"""Logarithms are stored as bytes, in steps this fine."""

_SPELLING_CELLS: int = SYMBOLS**SPELLING_ORDER
_AFTER_Z = "{"


class Lexicon:
    """A dictionary with frequencies, word pairs, and n-grams of letters and of character kinds.

    Words are runs of the letters a to z. The tables are memoryviews, from which one number is
    fetched several times faster than from an array.
    """

    def __init__(self, tables: Mapping[str, Tensor]) -> None:
        self.words: list[str] = tables["words"].tobytes().decode().split()
        """In alphabetical order."""
        self.frequencies = np.exp(tables["word_costs"] / -STEPS_PER_NAT)
        self.kind_chances = tables["kind_chances"]
        """The probability of a character's kind, indexed by the two kinds before it and its own."""
        self._mass_before = np.append(0, self.frequencies.cumsum()).data
        self._letter_costs = tables["letter_costs"].data
        self._first_follower = np.append(0, tables["follower_counts"].cumsum()).data
        self._followers = tables["follower_steps"].cumsum(dtype=np.int32).data
        self._pair_gains = tables["pair_gains"].data
        self._unlisted_gains = tables["unlisted_gains"].data

    def __contains__(self, word: str) -> bool:
        return self.index(word) is not None

    def index(self, word: str) -> int | None:
        at = bisect_left(self.words, word)
        return at if at < len(self.words) and self.words[at] == word else None

    def frequency(self, word: str) -> float:
        """The share of running text that is this word; 0 if it is not in the dictionary."""
        at = self.index(word)
        return 0.0 if at is None else self._mass_before[at + 1] - self._mass_before[at]

    def prefix_frequency(self, prefix: str) -> float:
        """The share of running text that is words beginning so."""
        first = bisect_left(self.words, prefix)
        stop = bisect_left(self.words, prefix + _AFTER_Z, first)
        return self._mass_before[stop] - self._mass_before[first]

    def pair_gain(self, first: int | None, second: int | None) -> float:
        """The log of how much likelier than usual one word is after another, by their indices."""
        if first is None:
            return 0.0
        if second is not None:
            start, stop = self._first_follower[first], self._first_follower[first + 1]
            at = bisect_left(self._followers, second, start, stop)
            if at < stop and self._followers[at] == second:
                return self._pair_gains[at] / STEPS_PER_NAT
        return self._unlisted_gains[first] / STEPS_PER_NAT

    def spell(self, history: int, symbol: int) -> tuple[int, float]:
        """The history once `symbol` is added, and that symbol's probability. Words start at 0."""
        cell = (history * SYMBOLS + symbol) % _SPELLING_CELLS
        return cell, math.exp(self._letter_costs[cell] / -STEPS_PER_NAT)

    def spelling_cost(self, word: str) -> float:
        """How unlike English a run of letters is, in nats."""
        history, cost = 0, 0.0
        for symbol in (*map(symbol_of, word), EDGE):
            history, chance = self.spell(history, symbol)
            cost -= math.log(chance)
        return cost


@cache
def english() -> Lexicon:
    with (files(__package__) / FILE_NAME).open("rb") as file, np.load(file) as tables:
        return Lexicon(tables)
