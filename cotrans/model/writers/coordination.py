"""Count the pairs of words that are conjuncts of each other."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from cotrans.model.arrays import MISSING, save_arrays
from cotrans.model.writers.pairs import numbered

LEAST_COUNT = 2


def coordinated_keys(words: np.ndarray, heads: np.ndarray, labels: pa.Array) -> np.ndarray:
    """Return a key for each conjunct and its head. The arguments have an element a token."""
    conjuncts = np.flatnonzero(numbered(labels, ["conj"]) != MISSING)
    first, second = np.sort([words[conjuncts], words[heads[conjuncts]]], axis=0).astype(np.int64)
    return (first << 32 | second)[(first != MISSING) & (first != second)]


def counted(keys: np.ndarray) -> pa.Table:
    return pa.table(np.unique(keys, return_counts=True), names=["key", "count"])


def write_coordination(folder: Path, tables: Iterable[pa.Table], size: int) -> None:
    """`tables` come from `counted` and share no key, and `size` is the vocabulary's."""
    totals, kept = np.zeros(size, np.int64), [np.empty((2, 0), np.int64)]
    for table in tables:
        keys, counts = rows = np.array([column.to_numpy() for column in table.columns])
        np.add.at(totals, np.append(keys >> 32, keys & 0xFFFFFFFF), np.tile(counts, 2))
        kept.append(rows[:, counts >= LEAST_COUNT])
    keys, counts = np.hstack(kept)
    order = np.argsort(keys)
    save_arrays(
        folder,
        keys=keys[order],
        counts=counts[order].astype(np.int32),
        totals=totals.astype(np.int32),
    )
