"""Run an Arrow function over a table's rows, in Spark tasks."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame

from cotrans.lake.delta import Lake
from cotrans.lake.sizing import task_slots
from cotrans.store.tables import BATCH_ROWS, Snapshot

Batches = Iterator[pa.RecordBatch]
Transform = Callable[[Batches], Batches]
RowGroup = tuple[str, int]  # a Parquet file, and a number in it


def unchanged(batches: Batches) -> Batches:
    return batches


def scan(
    lake: Lake,
    located: tuple[str, int, str],
    columns: Sequence[str],
    transform: Transform,
    schema: str,
    *,
    task_rows: int,
    encoded: Sequence[str] = (),
) -> DataFrame:
    """Call `transform` once in each task. `located` is a table's name, version and scope.

    A task of a folder store gets about `task_rows` rows at most. Elsewhere it gets one of Spark's
    file partitions, so `transform` must bound its own memory. It may get no rows at all. Strings at
    the Parquet paths in `encoded` may come as dictionary arrays, which are faster to read.
    """
    # Arrow reads several times as fast as Spark hands rows to Python, but only Spark has the
    # credentials of a catalog or a bucket on every executor.
    if lake.store.is_remote:
        return lake.read(*located).select(*columns).mapInArrow(transform, schema)
    shares = _divide(lake.snapshot(*located), task_rows, task_slots(lake.spark))

    def read(numbers: Batches) -> Batches:
        for task in (task for batch in numbers for task in batch.column(0).to_pylist()):
            for file, group in shares[task]:
                yield from pq.ParquetFile(file, read_dictionary=encoded).iter_batches(
                    BATCH_ROWS, [group], list(columns), use_threads=False
                )

    tasks = lake.spark.range(len(shares), numPartitions=len(shares))
    return tasks.mapInArrow(lambda numbers: transform(read(numbers)), schema)


def _divide(snapshot: Snapshot, task_rows: int, slots: int) -> list[list[RowGroup]]:
    """Cut the row groups, in order, into shares of about equal size."""
    sizes: dict[RowGroup, int] = {}
    for name in snapshot.dataset().files:
        metadata = pq.read_metadata(file := str(Path(snapshot.path, name)))
        for group in range(metadata.num_row_groups):
            sizes[file, group] = metadata.row_group(group).num_rows
    total = max(sum(sizes.values()), 1)
    tasks = math.ceil(total / task_rows)
    if tasks > slots:  # Whole waves, so that no slot waits.
        tasks = slots * math.ceil(tasks / slots)
    shares, before = [list[RowGroup]() for _ in range(tasks)], 0
    for unit, size in sizes.items():
        shares[min((before + size // 2) * tasks // total, tasks - 1)].append(unit)
        before += size
    return shares
