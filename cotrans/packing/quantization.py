"""Product quantization: a table's rows as a few one-byte codes each."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import save_arrays
from cotrans.model.quantized import QuantizedTable

CENTROIDS, TRAINING_ROWS, ITERATIONS = 256, 12_000, 10
# Their distances to the centroids stay in the processor's cache.
ROWS_AT_ONCE = 512
ROWS_READ_AT_ONCE = 1 << 15


def save_codes(path: Path, codes: np.ndarray, codebook: np.ndarray) -> None:
    """Write what `Mapped` reads in place of path.npy."""
    save_arrays(path.parent, **{f"{path.name}.codes": codes, f"{path.name}.codebook": codebook})


def quantize(table: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a `QuantizedTable`'s codes and codebook, with about `width` columns to a byte.

    A row of zeros stays one.
    """
    width = next(each for each in range(width, 0, -1) if table.shape[1] % each == 0)
    parts = table.shape[1] // width
    random = np.random.default_rng(0)
    # The sample leans to the start of the table, where the commonest words lie.
    places = (random.random(TRAINING_ROWS) ** 2 * len(table)).astype(np.int64)
    sample = (table[places] if len(table) > TRAINING_ROWS else table).astype(np.float32)
    if not len(sample):
        sample = np.zeros((1, table.shape[1]), np.float32)
    # A small table's codebook must not outweigh its codes.
    size = min(CENTROIDS, 16 + len(table) // 32)
    codebook = np.stack([_k_means(sample[:, part::parts], size, random) for part in range(parts)])
    codes = np.empty((len(table), parts), np.uint8)
    for first in range(0, len(table), ROWS_READ_AT_ONCE):
        rows = slice(first, first + ROWS_READ_AT_ONCE)
        codes[rows] = _encode(table[rows], codebook)
    return codes, codebook * _length_factor(sample, codebook)


def _length_factor(sample: np.ndarray, codebook: np.ndarray) -> np.float32:
    """Centroids are shorter than their rows, which would lower every dot product."""
    decoded = QuantizedTable(_encode(sample, codebook), codebook)[:]
    kept = np.vdot(decoded, decoded)
    return np.float32(np.sqrt(np.vdot(sample, sample) / kept) if kept else 1)


def _encode(rows: np.ndarray, codebook: np.ndarray) -> np.ndarray:
    parts = len(codebook)
    return np.column_stack([_nearest(rows[:, n::parts], codebook[n]) for n in range(parts)])


def _k_means(points: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    """Return centroids by Lloyd's algorithm. The first stays at the origin."""
    centroids = points[random.integers(len(points), size=size)].astype(np.float32)
    centroids[0] = 0
    for _ in range(ITERATIONS):
        nearest = _nearest(points, centroids)
        sizes = np.bincount(nearest, minlength=size)[:, None]
        sums = np.column_stack([np.bincount(nearest, column, size) for column in points.T])
        spare = points[random.integers(len(points), size=size)]
        centroids[1:] = np.where(sizes, sums / np.maximum(sizes, 1), spare)[1:]
    return centroids


def _nearest(points: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    # The nearest centroid c has the highest x.c - c.c / 2, which is one product with (x, 1).
    extended = np.ones((len(points), points.shape[1] + 1), np.float32)
    extended[:, :-1] = points
    weights = np.vstack([centroids.T, -0.5 * (centroids**2).sum(axis=1)])
    found = np.empty(len(points), np.uint8)
    for first in range(0, len(points), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        found[rows] = (extended[rows] @ weights).argmax(axis=1)
    return found


def round_shares(shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Code (n, 8) shares of 255 in half a byte each. None and all stay exact, as does a half."""
    levels = np.array([0, 8, 24, 43, 64, 85, 106, 128, 149, 170, 191, 212, 230, 244, 251, 255])
    nearest = np.abs(np.arange(256)[:, None] - levels).argmin(axis=1).astype(np.uint8)
    first, second = np.hsplit(nearest[shares], 2)
    both = np.column_stack([np.repeat(levels, 16), np.tile(levels, 16)]).astype(np.uint8)
    return first << 4 | second, np.stack([both] * first.shape[1])


def round_scores(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Code each column of (n, k) scores in two bytes, to about four significant digits."""
    # arcsinh is linear around 0 and logarithmic far from it.
    spread = np.arcsinh(scores)
    low, high = spread.min(axis=0, initial=0), spread.max(axis=0, initial=1)
    step = (high - low) / 0xFFFF
    low = np.ceil(low / step) * step  # so that 0 is a level
    codes = np.rint((spread - low) / step).clip(0, 0xFFFF).astype(np.uint16)
    used = np.union1d(codes, [0])
    levels = np.sinh(low[:, None] + step[:, None] * used)
    return used.searchsorted(codes).astype(np.uint16), levels[..., None].astype(np.float32)
