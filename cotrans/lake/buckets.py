"""Send Arrow tables through Spark's shuffles and windows in blocks of many rows.

Spark copies every column of a row at every step, which for strings costs several times as much
as the step itself. A block is one binary value, and is copied as one.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from cotrans.lake.scanning import Batches

BLOCKS = "bucket int, block binary"
BLOCK_ROWS = 16_384


@dataclass(frozen=True)
class Buckets:
    """The tasks of a shuffle, among which Python code divides its rows."""

    labels: np.ndarray  # for each task, a value of the column `bucket` that Spark sends to it

    @classmethod
    def of(cls, spark: SparkSession, count: int) -> "Buckets":
        # With 0, 1, 2... as labels, a third of the tasks would get no bucket and others several.
        label = F.col("id").cast("int")
        tried = spark.range(24 * count, numPartitions=1).select(F.pmod(F.hash(label), F.lit(count)))
        return cls(np.unique(np.ravel(tried.collect()), return_index=True)[1].astype(np.int32))

    def __len__(self) -> int:
        return len(self.labels)

    def gather(self, rows: DataFrame) -> DataFrame:
        return rows.repartition(len(self), "bucket")

    def blocks(self, rows: pa.Table, places: np.ndarray) -> Batches:
        """Yield BLOCKS that hold the rows. A row's bucket is its place, modulo their number."""
        order, labels, starts = self._cut(places)
        blocks = _serialized(rows.take(order), starts)
        yield pa.record_batch({"bucket": labels[starts], "block": blocks})

    def bundles(
        self,
        rows: pa.Table,
        chosen: np.ndarray,
        places: np.ndarray,
        shown: Sequence[str],
        carried: pa.Schema,
    ) -> Batches:
        """Yield the chosen rows' `shown` columns with BLOCKS, in which a few carry the others.

        Both sets of columns have a `key` that tells rows apart. Spark may reorder the rows and
        add columns, but must drop no row, and must `gather` them last. Then call `unbundle`.
        """
        order, labels, starts = self._cut(places[chosen])
        rows = rows.take(chosen[order])
        blocks = _spread(
            _serialized(rows.select(carried.names).cast(carried), starts), starts, len(rows)
        )
        bundles = rows.select(shown).append_column("bucket", pa.array(labels))
        yield from bundles.append_column("block", blocks).to_batches(BLOCK_ROWS)

    def _cut(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return a stable order by bucket, the rows' labels in it, and where each block starts."""
        numbers = (places % len(self)).astype(np.min_scalar_type(len(self)))
        order = np.argsort(numbers, kind="stable")
        labels = self.labels[numbers[order]]
        is_start = np.diff(labels, prepend=-1) != 0
        is_start[::BLOCK_ROWS] = True
        return order, labels, np.flatnonzero(is_start)


def read_blocks(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        for block in batch["block"].drop_null():
            # The copy aligns the numbers in it, and lets go of the batch.
            yield pa.ipc.read_record_batch(pa.py_buffer(block.as_py()), schema)


def unbundle(batches: Batches, carried: pa.Schema) -> tuple[pa.Table, pa.RecordBatch] | None:
    """Return a task's rows and what they carried. Each row has its `place` in the second."""
    shown, blocks = [], list[pa.RecordBatch]()
    for batch in batches:
        blocks += read_blocks([batch], carried)
        shown.append(pa.concat_batches([batch.drop_columns("block")]))  # A copy too.
    if not blocks:
        return None
    rows, contents = pa.Table.from_batches(shown), pa.concat_batches(blocks)
    return rows.append_column("place", pc.index_in(rows["key"], contents["key"])), contents


def _serialized(rows: pa.Table, starts: np.ndarray) -> pa.BinaryArray:
    whole = rows.combine_chunks().to_batches()
    parts = (whole[0][start:stop] for start, stop in pairwise([*starts.tolist(), len(rows)]))
    messages = [part.serialize() for part in parts]
    offsets = pa.py_buffer(np.cumsum([0, *map(len, messages)], dtype=np.int32))
    buffers = [None, offsets, pa.py_buffer(b"".join(messages))]
    return pa.Array.from_buffers(pa.binary(), len(messages), buffers)


def _spread(blocks: pa.BinaryArray, places: np.ndarray, size: int) -> pa.BinaryArray:
    """Put the blocks at these places among nulls. `take` would reserve a block for every null."""
    is_block = np.zeros(size, bool)
    is_block[places] = True
    _, ends, data = blocks.buffers()
    offsets = np.frombuffer(ends, np.int32)[np.concatenate([[0], np.cumsum(is_block)])]
    buffers = [pa.array(is_block).buffers()[1], pa.py_buffer(offsets), data]
    return pa.Array.from_buffers(pa.binary(), size, buffers)
