"""Blocks: the small Arrow tables that the tasks of a map-reduce hand each other."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa


class Block(NamedTuple):
    """One reducer gets all the blocks of a part."""

    name: str
    part: int
    rows: pa.Table


Mapper = Callable[[int, Iterator[pa.RecordBatch]], Iterator[Block]]  # given the task's number
Reducer = Callable[[int, Mapping[str, pa.Table]], Iterator[Block]]  # given a part's rows by name
Results = Callable[[str], Iterator[tuple[int, pa.Table]]]  # a name's rows, part by part, in order


def range_bounds(weights: np.ndarray, parts: int) -> np.ndarray:
    """Cut the weights' places into at most so many ranges of about equal weight.

    Part p is range(bounds[p], bounds[p + 1]).
    """
    totals = np.cumsum(weights, dtype=np.float64)
    cuts = totals.searchsorted(np.arange(1, parts) * (totals[-1:].sum() / parts))
    return np.append(np.unique(np.append(0, cuts)), len(weights))


def split_by_range(
    name: str, places: np.ndarray, bounds: np.ndarray, rows: pa.Table
) -> Iterator[Block]:
    """Yield a block for every part, with the rows whose place is in its range."""
    parts = (bounds.searchsorted(places, "right") - 1).astype(np.min_scalar_type(len(bounds)))
    ordered = rows.take(np.argsort(parts, kind="stable"))
    sizes = np.bincount(parts, minlength=len(bounds) - 1)
    for part, (start, size) in enumerate(zip(np.cumsum(sizes) - sizes, sizes, strict=True)):
        yield Block(name, part, ordered.slice(start, size))


def binary_cell(buffer: pa.Buffer) -> pa.Array:
    """Wrap a buffer as one binary value. `pa.array` never frees a memoryview that it is given."""
    offsets = pa.py_buffer(np.array([0, buffer.size], np.int32))
    return pa.Array.from_buffers(pa.binary(), 1, [None, offsets, buffer])


def matrix_column(matrix: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(pa.array(matrix.ravel()), matrix.shape[1])


def as_matrix(column: pa.ChunkedArray) -> np.ndarray:
    return column.combine_chunks().flatten().to_numpy().reshape(-1, column.type.list_size)
