"""Reduce a sparse matrix of associations to dense vectors, by randomised SVD."""

import numba
import numpy as np
from scipy.sparse import csr_array


def times(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    """Return matrix @ dense. SciPy's own loop uses no wide vector instructions."""
    product = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    _accumulate(
        matrix.indptr, matrix.indices, matrix.data, np.ascontiguousarray(dense), product, False
    )
    return product


def transposed_times(matrix: csr_array, dense: np.ndarray) -> np.ndarray:
    product = np.zeros((matrix.shape[1], dense.shape[1]), np.float32)
    _accumulate(
        matrix.indptr, matrix.indices, matrix.data, product, np.ascontiguousarray(dense), True
    )
    return product


@numba.njit(cache=True, nogil=True, fastmath=True)
def _accumulate(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    by_column: np.ndarray,
    by_row: np.ndarray,
    into_columns: bool,
) -> None:
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            column, value = columns[at], values[at]
            if into_columns:
                for axis in range(by_row.shape[1]):
                    by_column[column, axis] += value * by_row[row, axis]
            else:
                for axis in range(by_row.shape[1]):
                    by_row[row, axis] += value * by_column[column, axis]


def projection(matrix: csr_array, dimensions: int, rounds: int = 2) -> np.ndarray:
    """Return (columns, dimensions): it takes a row to its place on the left singular vectors."""
    rows = np.random.default_rng(0).standard_normal((matrix.shape[0], dimensions), np.float32)
    for _ in range(rounds):
        axes = transposed_times(matrix, rows)
        axes = axes @ _to_orthonormal(axes)
        rows = times(matrix, axes)
        scale = _to_orthonormal(rows)
        rows = rows @ scale
    return axes @ scale


def _to_orthonormal(columns: np.ndarray) -> np.ndarray:
    """Return the map to orthonormal columns, strongest first; those past the rank become zero."""
    variances, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    real = variances > max(variances[-1] * 1e-6, 0)
    scales = np.divide(1, np.sqrt(abs(variances)), out=np.zeros_like(variances), where=real)
    return (axes * scales)[:, ::-1].astype(np.float32)
