"""Bound and group the batches that a Python worker handles."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BATCH_BYTES = 1 << 19


def sliced(
    batches: Iterator[pa.RecordBatch], column: str, limit: int = BATCH_BYTES
) -> Iterator[pa.RecordBatch]:
    """Yield slices with at most `limit` bytes in a column, or with one row.

    A session that cotrans did not start sends up to 10,000 articles at once, and parsing a text
    takes many times its size.
    """
    for batch in batches:
        ends = np.cumsum(pc.binary_length(batch.column(column)).fill_null(0).to_numpy())
        start = 0
        while start < len(batch):
            before = ends[start - 1] if start else 0
            stop = max(int(ends.searchsorted(before + limit, "right")), start + 1)
            yield batch.slice(start, stop - start)
            start = stop


def grouped(rows: pa.Table, keys: list[str], **aggregates: tuple[str, str]) -> pa.Table:
    """Return the keys, and a column for each `name=(column, Arrow's function)`."""
    groups = rows.group_by(keys, use_threads=False).aggregate(list(aggregates.values()))
    return groups.rename_columns([*keys, *aggregates])
