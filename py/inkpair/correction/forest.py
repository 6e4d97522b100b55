"""Boosted decision trees, run in numpy."""

from typing import NamedTuple

import numpy as np

from inkpair.engines import Tensor

_ROWS_AT_ONCE = 512
"""Bounds the memory that a long text takes."""


class Forest(NamedTuple):
    """The nodes of all the trees, end to end. A leaf is its own child on both sides."""

    roots: Tensor
    features: Tensor
    thresholds: Tensor
    children: Tensor
    """Shape (nodes, 2): where to go if the feature is at most the threshold, and if it is over."""
    values: Tensor
    """The log odds that each leaf adds."""
    depth: Tensor

    def probabilities(self, rows: Tensor) -> Tensor:
        batches = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        return np.asarray(1 / (1 + np.exp(-np.concatenate([*map(self._log_odds, batches)]))))

    def _log_odds(self, rows: Tensor) -> Tensor:
        nodes = np.tile(self.roots, (len(rows), 1))
        row_starts = np.arange(len(rows))[:, None] * rows.shape[1]
        for _ in range(int(self.depth)):
            over = rows.take(row_starts + self.features.take(nodes)) > self.thresholds.take(nodes)
            nodes = self.children.take(2 * nodes + over)
        return np.asarray(self.values.take(nodes).sum(axis=1))
