"""A product-quantized table (Jégou et al. 2011), which a pack holds in place of a plain one."""

from typing import Any

import numpy as np


class QuantizedTable:
    """Stands in for an (n, dim) array whose rows are read by index.

    `codes` is (n, parts), and `codebook` is (parts, centroids, dim / parts). Part p holds the
    columns p, p + parts, ..., so that the parts have like variances when the columns are sorted.
    """

    def __init__(self, codes: np.ndarray, codebook: np.ndarray) -> None:
        parts, centroids, width = codebook.shape
        self.shape, self.dtype = (len(codes), parts * width), codebook.dtype
        self._codes, self._centroids = codes, codebook.reshape(-1, width)
        self._firsts = np.arange(parts) * centroids

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, rows: int | slice | np.ndarray) -> np.ndarray:
        return self._decoded(self._codes[rows])

    def item(self, row: int, column: int) -> float:
        return self[row].item(column)

    def take(self, rows: np.ndarray, axis: int, mode: Any = "raise") -> np.ndarray:
        assert axis == 0
        return self._decoded(self._codes.take(rows, axis=0, mode=mode))

    def _decoded(self, codes: np.ndarray) -> np.ndarray:
        parts = self._centroids.take(codes + self._firsts, axis=0)
        return parts.swapaxes(-1, -2).reshape(*codes.shape[:-1], self.shape[1])
