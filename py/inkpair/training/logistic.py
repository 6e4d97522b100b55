"""Logistic regression, for the few small models that need no more."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_STEPS = 25


def fit_logistic(terms: ArrayLike, truth: ArrayLike, stiffness: float = 1) -> NDArray[np.float64]:
    """Newton's method, with weights held towards zero. A constant term is the caller's to add."""
    rows, wanted = np.asarray(terms, float), np.asarray(truth, float)
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        chances = 0.5 + 0.5 * np.tanh(rows @ weights / 2)
        curvature = (rows.T * chances * (1 - chances)) @ rows + stiffness * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - wanted) + stiffness * weights)
    return weights
