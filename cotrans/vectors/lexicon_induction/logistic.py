"""Logistic regression on features and on their pairwise products."""

import numpy as np
from sklearn.linear_model import LogisticRegression

PENALTY = 10.0
# Scaling the constant and linear terms up leaves them almost unpenalised.
LINEAR_SCALE = 10
ROWS_AT_ONCE = 100_000


def log_odds(
    features: np.ndarray, training: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Score all (n, features) rows, after fitting on the rows that the mask `training` selects."""
    mean, scale = features[training].mean(axis=0), features[training].std(axis=0) + 1e-3

    def standardised(rows: np.ndarray) -> np.ndarray:
        # Clipped, since a quadratic runs away outside the range that it was fitted on.
        clipped = ((rows - mean) / scale).clip(-5, 5)
        return np.column_stack([np.ones(len(rows), np.float32), clipped])

    # Two rows at the mean, one of each class, let a tiny seed with no positive example be fitted.
    rows = standardised(np.vstack([features[training], mean, mean])).astype(np.float64)
    first, second = np.triu_indices(rows.shape[1])
    scales = np.where(first == 0, LINEAR_SCALE, 1)
    model = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky", fit_intercept=False).fit(
        rows[:, first] * rows[:, second] * scales,
        np.append(labels[training], [False, True]),
        np.append(weights[training], [0.01, 0.01]),
    )
    # As a quadratic form, the model scores millions of rows without making their products.
    form = np.zeros((rows.shape[1], rows.shape[1]), np.float32)
    form[first, second] = model.coef_[0] * scales
    blocks = map(standardised, np.array_split(features, len(features) // ROWS_AT_ONCE + 1))
    return np.concatenate([np.einsum("ij,ij->i", block @ form, block) for block in blocks])
