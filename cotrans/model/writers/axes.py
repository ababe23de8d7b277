"""Short projections on which a word and its translation agree, by canonical correlation."""

import numpy as np

from cotrans.model.monolingual import MonolingualModel

ANCHOR_WORDS = 30_000
LEAST_CONFIDENCE = 0.5
# Whitening is damped by this share of the mean variance, or it would magnify noise.
SHRINKAGE = 0.3


def anchor_pairs(
    first: MonolingualModel, second: MonolingualModel
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ids of common words and of their trusted translations."""
    starts = first.lexicon.starts[: min(ANCHOR_WORDS, len(first.space)) + 1]
    words = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    ids, confidence, listed = (column[: len(words)] for column in first.lexicon.rows)
    trusted = (listed | (confidence >= LEAST_CONFIDENCE)) & (ids < len(second.space))
    return words[trusted], ids[trusted]


def shared_axes(first: np.ndarray, second: np.ndarray, dimensions: int) -> np.ndarray:
    """Return (dim, dimensions) for paired rows that already lie in one space."""
    covariance = first.T @ second
    return np.linalg.eigh(covariance + covariance.T)[1][:, ::-1][:, :dimensions]


def correlated_axes(
    first: np.ndarray, second: np.ndarray, dimensions: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return a (dim, dimensions) projection for each side, weighted by how well they agree."""
    whiten_first, whiten_second = _whitener(first), _whitener(second)
    left, agreement, right = np.linalg.svd(whiten_first @ (first.T @ second) @ whiten_second)
    return (
        (whiten_first @ left * agreement)[:, :dimensions],
        (whiten_second @ right.T * agreement)[:, :dimensions],
    )


def _whitener(rows: np.ndarray) -> np.ndarray:
    variances, axes = np.linalg.eigh(rows.T @ rows)
    return axes / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-9) @ axes.T
