"""A linear-chain CRF over the five tags, decoded in numpy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inkpair.document import TAGS

Scores = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Chain:
    rows: Mapping[str, int]
    """Each feature's row in `weights`."""
    weights: Scores
    """Shape (features, tags)."""
    transitions: Scores
    """From the previous tag, by row, to this one."""

    def score(self, features: Sequence[Iterable[str]]) -> Scores:
        """How much each line's features speak for each tag. Unknown features say nothing."""
        known = [[self.rows[name] for name in line if name in self.rows] for line in features]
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
