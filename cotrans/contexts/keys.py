"""64-bit hashes that stand for strings: numbers are several times cheaper to group and sort."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from pandas.util import hash_array

Strings: TypeAlias = pa.Array | pa.ChunkedArray  # plain, or with a dictionary

ODD = np.int64(0x2545F4914F6CDD1D)


def mapped(strings: Strings, function: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Apply a function to the distinct strings only, and return its value for each string."""
    codes = encoded(strings)
    return function(codes.dictionary.to_numpy(zero_copy_only=False))[codes.indices.to_numpy()]


def encoded(strings: Strings) -> pa.DictionaryArray:
    codes = strings.dictionary_encode()
    return codes.combine_chunks() if isinstance(codes, pa.ChunkedArray) else codes


def hashed(strings: Strings) -> np.ndarray:
    """Hash each string, to the same number in every process."""
    return mapped(strings, partial(hash_array, categorize=False)).view(np.int64)


def combined(first: np.ndarray, *others: np.ndarray | int) -> np.ndarray:
    """Make one hash of several, in which their order counts."""
    for other in others:
        first = (first ^ first >> 32 & 0xFFFFFFFF) * ODD + other
    return first


def slot_keys(triples: pa.Table) -> dict[str, np.ndarray]:
    """For each role, hash the triples' slots: the word in that role, with the relation."""
    relations = hashed(triples["relation"])
    return {
        role: combined(relations, hashed(triples[f"{role}_pos"]), hashed(triples[role]), number)
        for number, role in enumerate(("head", "dependent"))
    }


def run_starts(keys: np.ndarray) -> np.ndarray:
    """Given sorted keys, return the first place of each."""
    return np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
