"""Correlations with people's ratings, and their intervals."""

from collections.abc import Callable

import numpy as np

RESAMPLES = 1000


def correlations(ours: np.ndarray, theirs: np.ndarray) -> tuple[float, float, float]:
    """Return Pearson's, Spearman's, and their harmonic mean, which is 0 unless both are above."""
    if not (np.ptp(ours) and np.ptp(theirs)):
        return 0.0, 0.0, 0.0
    pearson = float(np.corrcoef(ours, theirs)[0, 1])
    spearman = float(np.corrcoef(_ranks(ours), _ranks(theirs))[0, 1])
    positive = min(pearson, spearman) > 0
    return pearson, spearman, 2 * pearson * spearman / (pearson + spearman) if positive else 0.0


def bootstrap_interval(
    statistic: Callable[[np.ndarray, np.ndarray], float], ours: np.ndarray, theirs: np.ndarray
) -> tuple[float, float]:
    """Return the 95% interval of a statistic of paired values."""
    draws = np.random.default_rng(0).integers(len(ours), size=(RESAMPLES, len(ours)))
    resampled = [statistic(ours[draw], theirs[draw]) for draw in draws]
    low, high = np.percentile(resampled, [2.5, 97.5]).round(4).tolist()
    return low, high


def _ranks(values: np.ndarray) -> np.ndarray:
    """Ties share their mean rank. Importing scipy.stats for this would take a second."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places]
