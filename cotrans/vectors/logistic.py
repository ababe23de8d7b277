"""Logistic regression on features and on their products."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

PENALTY = 10.0
MOST_STEPS = 25
ROWS_AT_ONCE = 100_000


class Logistic(NamedTuple):
    mean: np.ndarray
    scale: np.ndarray
    weights: np.ndarray
    """(features + 1, features + 1): a quadratic form, whose first row holds the linear part."""

    def log_odds(self, features: np.ndarray) -> np.ndarray:
        blocks = np.array_split(features, len(features) // ROWS_AT_ONCE + 1)
        standard = (_standard(block, self.mean, self.scale) for block in blocks)
        return np.concatenate(
            [np.einsum("ij,ij->i", rows @ self.weights, rows) for rows in standard]
        )


def fit_logistic(features: np.ndarray, right: np.ndarray, weights: np.ndarray) -> Logistic:
    """Fit (n, features) to n booleans by Newton's method; a row counts `weights` times."""
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-3
    rows = _standard(features, mean, scale)
    first, second = np.triu_indices(rows.shape[1])
    products = rows[:, first] * rows[:, second]
    penalty = np.where(first == 0, PENALTY / 100, PENALTY)
    fitted = np.zeros(len(first), np.float32)

    def loss(trial: np.ndarray) -> float:
        odds = products @ trial
        return weights @ (np.logaddexp(0, odds) - odds * right) + penalty @ trial**2 / 2

    for _ in range(MOST_STEPS):
        chance = expit(products @ fitted)
        slope = (weights * (chance - right)).astype(np.float32) @ products + penalty * fitted
        spread = products * np.sqrt(weights * chance * (1 - chance)).astype(np.float32)[:, None]
        step = np.linalg.solve(spread.T @ spread + np.diag(penalty), slope).astype(np.float32)
        if slope @ step < 0.5:
            break
        before = loss(fitted)
        while loss(fitted - step) > before:
            step /= 2
        fitted -= step
    form = np.zeros((rows.shape[1], rows.shape[1]), np.float32)
    form[first, second] = fitted
    return Logistic(mean, scale, form)


def _standard(features: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    # Clipped, since a quadratic runs away outside the range that it was fitted on.
    return np.column_stack(
        [np.ones(len(features), np.float32), ((features - mean) / scale).clip(-5, 5)]
    )
