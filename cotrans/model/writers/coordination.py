"""Count the pairs of words that are conjuncts of each other."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, save_arrays

LEAST_COUNT = 2


def coordinated_keys(words: np.ndarray, heads: np.ndarray, labels: pa.Array) -> np.ndarray:
    """Return a key for each conjunct and its head. The arguments have an element a token."""
    conjuncts = np.flatnonzero(pc.equal(labels, "conj").to_numpy(zero_copy_only=False))
    first, second = np.sort([words[conjuncts], words[heads[conjuncts]]], axis=0).astype(np.int64)
    return (first << 32 | second)[(first != MISSING) & (first != second)]


def save_coordination(folder: Path, occurrences: np.ndarray, size: int) -> None:
    """`occurrences` are keys, and `size` is the vocabulary's."""
    keys, counts = np.unique(occurrences, return_counts=True)
    totals = np.bincount(np.append(keys >> 32, keys & 0xFFFFFFFF), np.tile(counts, 2), size)
    kept = counts >= LEAST_COUNT
    save_arrays(
        folder,
        keys=keys[kept],
        counts=counts[kept].astype(np.int32),
        totals=totals.astype(np.int32),
    )
