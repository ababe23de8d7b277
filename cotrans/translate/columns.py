"""Arithmetic on flat arrays whose rows are grouped by an owner, in rising order."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from cotrans.model.arrays import spans

# A feature's name is "kind of evidence.detail".
Features = dict[str, np.ndarray]


def table_of(rows: Iterable[Iterable[float]], width: int, kind: type) -> np.ndarray:
    """Return (n, width) from tuples, several times as fast as `np.array` does."""
    return np.fromiter(chain.from_iterable(rows), kind).reshape(-1, width)


def dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)


def firsts(owners: np.ndarray) -> np.ndarray:
    """Return where each group starts."""
    changes = np.ones(len(owners), bool)
    changes[1:] = owners[1:] != owners[:-1]
    return np.flatnonzero(changes)


def places(owners: np.ndarray) -> np.ndarray:
    """Return each row's place in its group."""
    return np.arange(len(owners)) - np.searchsorted(owners, owners)


def highest_of(values: np.ndarray, owners: np.ndarray, size: int, floor: float = 0.0) -> np.ndarray:
    """Return (size,) maxima; a group with no row, or only lower ones, gets the floor."""
    found = np.full(size, floor, np.float32)
    starts = firsts(owners)
    found[owners[starts]] = np.maximum(np.maximum.reduceat(values, starts), floor)
    return found


def behind(values: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Return how far each value is below its group's highest."""
    return highest_of(values, owners, owners.max(initial=-1) + 1, -np.inf)[owners] - values


def best_first(values: np.ndarray, owners: np.ndarray, limit: int) -> np.ndarray:
    """Return each group's highest rows, in order. The owners may come in any order."""
    # One sort of packed keys is several times as fast as a lexsort. Floats' bits sort as the
    # floats do once negative ones are flipped, and 24 of them are precise enough to rank by.
    bits = (0 - values.astype(np.float32)).view(np.int32)
    falling = ((bits ^ (bits >> 31 & 0x7FFFFFFF)) >> 8) + (1 << 23)
    width = len(values).bit_length()
    keys = (owners.astype(np.int64) << 24 | falling) << width | np.arange(len(values))
    order = np.sort(keys) & (1 << width) - 1
    return order[places(owners[order]) < limit]


def members(starts: np.ndarray, groups: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the first rows of some groups, and for each its group's place in `groups`."""
    begin = starts[groups].astype(np.int64)
    end = np.maximum(np.minimum(starts[groups + 1], begin + limit), begin)
    return spans(begin, end), np.repeat(np.arange(len(groups)), end - begin)
