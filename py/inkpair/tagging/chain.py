"""A linear-chain CRF over the five tags, decoded in numpy."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inkpair.document import TAGS

Scores = NDArray[np.float64]
BOTH = ", and also "
"""Joins the names of two features into that of a third, which holds where both do."""


class Conjunctions:
    """A linear model cannot work out for itself that one cue changes what another means."""

    def __init__(self, names: Iterable[str]) -> None:
        self._partners: dict[str, list[tuple[str, str]]] = {}
        for name in names:
            one, joined, other = name.partition(BOTH)
            if joined:
                self._partners.setdefault(one, []).append((other, name))

    def holding(self, line: Collection[str]) -> list[str]:
        present = set(line)
        partners = self._partners
        return [name for one in line for other, name in partners.get(one, ()) if other in present]


@dataclass(frozen=True)
class Chain:
    rows: Mapping[str, int]
    """Each feature's row in `weights`."""
    weights: Scores
    """Shape (features, tags)."""
    transitions: Scores
    """From the previous tag, by row, to this one."""

    @cached_property
    def _conjunctions(self) -> Conjunctions:
        return Conjunctions(self.rows)

    def known(self, line: Collection[str]) -> list[str]:
        """Those of a line's features that have weights, and their conjunctions that do."""
        return [name for name in line if name in self.rows] + self._conjunctions.holding(line)

    def score(self, features: Sequence[Collection[str]]) -> Scores:
        """How much each line's features speak for each tag."""
        known = [[self.rows[name] for name in self.known(line)] for line in features]
        scores = np.zeros((len(known), len(TAGS)))
        lines = np.repeat(np.arange(len(known)), [len(rows) for rows in known])
        np.add.at(scores, lines, self.weights[[row for rows in known for row in rows]])
        return scores

    def best_path(self, scores: Scores) -> list[int]:
        """Viterbi's algorithm."""
        if not len(scores):
            return []
        best, origins = scores[0], []
        for row in scores[1:]:
            options = best + self.transitions.T
            origins.append(options.argmax(axis=1))
            best = options.max(axis=1) + row
        path = [int(best.argmax())]
        for origin in reversed(origins):
            path.append(int(origin[path[-1]]))
        return path[::-1]

    def marginals(self, scores: Scores) -> Scores:
        """Each tag's probability on each line, by the scaled forward-backward algorithm."""
        local = np.exp(scores - scores.max(axis=1, keepdims=True))
        moves = np.exp(self.transitions - self.transitions.max())
        joint = local * _messages(local, moves) * _messages(local[::-1], moves.T)[::-1]
        probabilities: Scores = joint / joint.sum(axis=1, keepdims=True)
        return probabilities


def _messages(local: Scores, moves: Scores) -> Scores:
    messages = np.ones_like(local)
    for index in range(1, len(local)):
        message = (messages[index - 1] * local[index - 1]).dot(moves)
        messages[index] = message / message.sum()
    return messages
