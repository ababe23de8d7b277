"""The scores of `contexts.score`, for the pairs that are counted when they are asked for."""

import numpy as np

Counts = np.ndarray | float


def association(both: np.ndarray, first: Counts, second: np.ndarray, size: Counts) -> np.ndarray:
    """Return (n, FIGURES) from each pair's count, its two marginals and the relation's size."""
    seen = np.array([both, first - both, second - both, size - first - second + both], float)
    rest, others = size - first, size - second
    expected = np.array([first * second, first * others, rest * second, rest * others]) / size
    ratios = np.divide(seen, expected, out=np.ones_like(seen), where=seen > 0)
    loglik = 2 * np.sign(both - expected[0]) * np.abs((seen * np.log(ratios)).sum(axis=0))
    logdice = 14 + np.log2(2 * both / (first + second))
    return np.column_stack([both, loglik, np.log2(ratios[0]).clip(0), logdice])
