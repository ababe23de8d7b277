"""Map-reduce over blocks. Spark moves a few large rows, and tasks work on whole arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark import TaskContext
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from cotrans.formats.files import locate
from cotrans.lake.buckets import Buckets
from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.inputs import committed_files
from cotrans.lake.scanning import Batches, Transform
from cotrans.store.blocks import Block, Mapper, Reducer, binary_cell

SCHEMA = "name string, part bigint, data binary"
BLOCK_BYTES = 4 << 20
# Parquet looks at a row group's size every hundred rows, and these rows are large.
PARQUET_OPTIONS = {
    "compression": "none",
    "parquet.enable.dictionary": "false",
    "parquet.page.write-checksum.enabled": "false",
    "parquet.block.size": str(1 << 20),
    "parquet.page.size.row.check.min": "1",
    "parquet.page.size.row.check.max": "1",
}


def mapping(mapper: Mapper) -> Transform:
    """Make a mapper into a function for `scan`, whose rows have SCHEMA."""

    def transform(batches: Batches) -> Batches:
        task = TaskContext.get()
        return _encoded(mapper(task.partitionId() if task else 0, batches))

    return transform


def reduced(blocks: DataFrame, reducer: Reducer, parts: int) -> DataFrame:
    """Give each part a task of its own."""

    def transform(batches: Batches) -> Batches:
        if own := list(_decoded(batches)):
            yield from _encoded(reducer(own[0].part, _by_name(own)))

    buckets = Buckets.of(blocks.sparkSession, parts)
    labels = F.lit(buckets.labels.tolist())
    routed = blocks.withColumn("bucket", labels[F.col("part").cast("int")])
    return buckets.gather(routed).mapInArrow(transform, SCHEMA)


class SavedBlocks:
    """Blocks in a checkpoint, which Spark reads as `rows` and the driver a part at a time."""

    def __init__(self, checkpoints: Checkpoints, name: str, blocks: DataFrame) -> None:
        self.rows = checkpoints.saved(name, blocks, PARQUET_OPTIONS)
        self._system, folder = locate(checkpoints.uri(name))
        files = [f"{folder}/{file}" for file in committed_files(self.rows)]
        self._open = lru_cache(1)(self._open_file)
        self._groups = defaultdict[tuple[str, int], dict[tuple[str, int], None]](dict)
        for file in files:
            for group in range(self._open(file).num_row_groups):
                for row in self._open(file).read_row_group(group, ["name", "part"]).to_pylist():
                    self._groups[row["name"], row["part"]][file, group] = None

    def __call__(self, name: str) -> Iterator[tuple[int, pa.Table]]:
        for part in sorted(part for own, part in self._groups if own == name):
            groups = self._groups[name, part]
            tables = (self._open(file).read_row_group(group) for file, group in groups)
            found = _decoded(batch for table in tables for batch in table.to_batches())
            yield part, _by_name(block for block in found if block[:2] == (name, part))[name]

    def _open_file(self, file: str) -> pq.ParquetFile:
        return pq.ParquetFile(file, filesystem=self._system)


def _encoded(blocks: Iterable[Block]) -> Batches:
    for name, part, rows in blocks:
        step = max(len(rows) * BLOCK_BYTES // max(rows.nbytes, 1), 1)
        for start in range(0, max(len(rows), 1), step):
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, rows.schema) as writer:
                writer.write_table(rows.slice(start, step))
            data = binary_cell(sink.getvalue())
            yield pa.record_batch({"name": [name], "part": [part], "data": data})
    # A worker goes on to other tasks, and Arrow's allocator would keep what this one used.
    pa.default_memory_pool().release_unused()


def _decoded(batches: Iterable[pa.RecordBatch]) -> Iterator[Block]:
    for batch in batches:
        for name, part, data in zip(batch["name"], batch["part"], batch["data"], strict=True):
            # A copy is aligned, and does not keep the whole batch alive.
            yield Block(name.as_py(), part.as_py(), pa.ipc.open_stream(data.as_py()).read_all())


def _by_name(blocks: Iterable[Block]) -> dict[str, pa.Table]:
    tables = defaultdict[str, list[pa.Table]](list)
    for block in blocks:
        tables[block.name].append(block.rows)
    return {name: pa.concat_tables(own) for name, own in tables.items()}
