"""Linear maps between two spaces, learnt from the (pairs, dim) vectors of translation pairs."""

from typing import NamedTuple

import numpy as np

from cotrans.model.space import unit


def normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale to length 1, centre and scale again. A zero row, a word with no vector, stays zero."""
    vectors = unit(vectors)
    present = vectors.any(axis=1, keepdims=True)
    mean = vectors.sum(axis=0, dtype=np.float64) / max(int(present.sum()), 1)
    return unit(np.subtract(vectors, mean.astype(vectors.dtype), out=vectors, where=present))


class Canonical(NamedTuple):
    """One side of a canonical correlation analysis (CCA), with the most correlated axes first."""

    whiten: np.ndarray
    dewhiten: np.ndarray
    rotation: np.ndarray
    correlations: np.ndarray

    def projection(self, power: float) -> np.ndarray:
        """Return the map onto the axes, each weighted by this power of its correlation."""
        return self.whiten @ self.rotation * self.correlations**power


def cca(
    source: np.ndarray, target: np.ndarray, dimensions: int | None, shrinkage: float
) -> list[Canonical]:
    """Return both sides. `shrinkage` is the share of the mean variance added to each variance."""
    first, second = _whitening(source, shrinkage), _whitening(target, shrinkage)
    crossed = first[0] @ (source.T @ target) @ second[0]
    left, correlations, right = np.linalg.svd(crossed, full_matrices=False)
    return [
        Canonical(*whitening, rotation[:, :dimensions], correlations[:dimensions])
        for whitening, rotation in ((first, left), (second, right.T))
    ]


def learn_maps(
    source: np.ndarray, target: np.ndarray, dimensions: int | None = None, shrinkage: float = 0
) -> list[np.ndarray]:
    """Return each side's map into one space: whiten, rotate, re-weight and de-whiten."""
    return [
        (side.projection(0.5) @ side.rotation.T @ side.dewhiten @ side.rotation).astype(np.float32)
        for side in cca(source, target, dimensions, shrinkage)
    ]


def shared_axes(source: np.ndarray, target: np.ndarray, dimensions: int) -> np.ndarray:
    """For pairs that already lie in one space, return the (dim, dimensions) of most covariance."""
    covariance = source.T @ target
    return np.linalg.eigh(covariance + covariance.T)[1][:, ::-1][:, :dimensions]


def _whitening(rows: np.ndarray, shrinkage: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the matrix that gives the columns unit covariance, and its inverse."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    # A dictionary with few pairs for each dimension leaves the covariance singular.
    # This much shrinkage vanishes for a large one.
    variances += variances.mean() * max((rows.shape[1] / len(rows)) ** 2, shrinkage, 1e-4) + 1e-9
    return axes / np.sqrt(variances) @ axes.T, axes * np.sqrt(variances) @ axes.T
