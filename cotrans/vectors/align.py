"""Map two spaces into one, by the multi-step method of Artetxe, Labaka and Agirre (2018)."""

import numpy as np

from cotrans.model.space import unit


def normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale to length 1, centre and scale again. A zero row, a word with no vector, stays zero."""
    vectors = unit(vectors)
    present = vectors.any(axis=1, keepdims=True)
    mean = vectors.sum(axis=0, dtype=np.float64) / max(int(present.sum()), 1)
    return unit(np.subtract(vectors, mean.astype(vectors.dtype), out=vectors, where=present))


def learn_maps(
    source: np.ndarray, target: np.ndarray, *, dimensions: int | None = None, shrinkage: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Return a map for each language, given the (pairs, dim) vectors of translation pairs.

    Each side is whitened, turned to face the other, re-weighted by the square root of the
    correlation along each axis, and de-whitened in its own language. With `dimensions`, only
    the most correlated axes are kept.
    """
    whiten_source, restore_source = whitening(source, shrinkage)
    whiten_target, restore_target = whitening(target, shrinkage)
    crossed = whiten_source @ (source.T @ target) @ whiten_target
    turn_source, correlations, turn_target = np.linalg.svd(crossed, full_matrices=False)

    def steps(whiten: np.ndarray, turn: np.ndarray, restore: np.ndarray) -> np.ndarray:
        turn = turn[:, :dimensions]
        reweighted = whiten @ turn * np.sqrt(correlations[:dimensions])
        return (reweighted @ turn.T @ restore @ turn).astype(np.float32)

    return (
        steps(whiten_source, turn_source, restore_source),
        steps(whiten_target, turn_target.T, restore_target),
    )


def whitening(rows: np.ndarray, shrinkage: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the matrix that makes the columns uncorrelated and alike, and its inverse."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    # A dictionary with few pairs for each dimension leaves the covariance singular.
    # This much shrinkage vanishes for a large one.
    variances += variances.mean() * max((rows.shape[1] / len(rows)) ** 2, shrinkage, 1e-4)
    return axes / np.sqrt(variances) @ axes.T, axes * np.sqrt(variances) @ axes.T


def align(
    source: np.ndarray, target: np.ndarray, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return both languages' unit vectors in one space; `pairs` is (n, 2) row numbers."""
    source, target = normalise(source), normalise(target)
    source_map, target_map = learn_maps(source[pairs[:, 0]], target[pairs[:, 1]])
    return unit(source @ source_map), unit(target @ target_map)
