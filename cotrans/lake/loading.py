"""Load a large table whose rows are made in Python, in rounds that a relaunch does not repeat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import to_arrow_schema

from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.delta import Lake
from cotrans.lake.parquet import Batches, adopt_files, rows_without, write_file
from cotrans.lake.schemas import Table
from cotrans.lake.sizing import task_count, task_slots

Transform = Callable[[Batches], Batches]
Commit = Callable[[], int]  # returns the table's new version


class KeptRows(NamedTuple):
    """The rows of an earlier version, less those whose key is in the one column of `gone`."""

    version: int
    gone: DataFrame


@dataclass(frozen=True)
class Load:
    table: Table
    scope: str
    rounds: Sequence[DataFrame]
    make_rows: Transform  # from a round's batches to the table's columns, less its partition
    kept: KeptRows | None

    def prepare(self, lake: Lake, checkpoints: Checkpoints) -> Commit:
        """Write the rows where readers do not see them, and return a function that commits."""
        # Arrow writes nested columns five times as fast as Spark, but only Spark has the
        # credentials of a catalog or a bucket on every executor.
        way = self._through_spark if lake.store.is_remote else self._from_tasks
        return way(lake, checkpoints)

    def _through_spark(self, lake: Lake, checkpoints: Checkpoints) -> Commit:
        made = [_made(self.table, rows, self.make_rows) for rows in self.rounds]
        # The last round goes straight into the table, unless another language waits for its turn.
        parts = [] if lake.takes_turns else [made.pop()]
        parts += [checkpoints.saved(self._name(n), rows) for n, rows in enumerate(made)]
        if self.kept:
            version, gone = self.kept
            before = lake.read(self.table.name, version, self.scope).drop(*self.table.partitions)
            parts.append(before.join(gone, on=gone.columns, how="left_anti"))
        return partial(lake.replace, self.table, reduce(DataFrame.unionByName, parts), self.scope)

    def _from_tasks(self, lake: Lake, checkpoints: Checkpoints) -> Commit:
        parts = [(rows, self.make_rows) for rows in self.rounds]
        if self.kept:
            parts.append(self._copying(lake, checkpoints, self.kept))
        write = partial(_write_files, self.table)
        files = [
            file
            for number, part in enumerate(parts)
            for file in checkpoints.files(self._name(number), partial(write, *part))
        ]
        return partial(adopt_files, lake, self.table, files, self.scope)

    def _copying(
        self, lake: Lake, checkpoints: Checkpoints, kept: KeptRows
    ) -> tuple[DataFrame, Transform]:
        """Divide the old files among tasks. Each writes one file, so small ones do not pile up."""
        snapshot = lake.snapshot(self.table.name, kept.version, self.scope)
        files = [Path(snapshot.path, name) for name in snapshot.dataset().files]
        files.sort(key=lambda file: file.stat().st_size)
        spark, size = kept.gone.sparkSession, sum(file.stat().st_size for file in files)
        tasks = task_count(size, task_slots(spark), smallest=1 << 20, largest=32 << 20)
        checkpoints.saved(self._name("gone"), kept.gone)
        gone, table = checkpoints.path(self._name("gone")), self.table

        def copy(batches: Batches) -> Batches:
            for batch in batches:
                for task in batch.column(0).to_pylist():
                    yield from rows_without(files[task::tasks], table, gone)

        return spark.range(tasks, numPartitions=tasks), copy

    def _name(self, part: int | str) -> str:
        """A saved part is of no use to a run that divides the work differently."""
        since = self.kept.version if self.kept else "none"
        return f"since-{since}-rounds-{len(self.rounds)}-part-{part}"


def replace_rows(
    lake: Lake, table: Table, scope: str, rows: DataFrame, make_rows: Transform, scratch: Path
) -> int:
    """Load a table in one round, and return its new version."""
    if lake.store.is_remote:
        return lake.replace(table, _made(table, rows, make_rows), scope)
    with TemporaryDirectory(dir=scratch) as folder:
        names = _write_files(table, rows, make_rows, Path(folder))
        return adopt_files(lake, table, [Path(folder, name) for name in names], scope)


def _made(table: Table, rows: DataFrame, make_rows: Transform) -> DataFrame:
    """Hand the table's rows to Spark, which reads no dictionary arrays."""
    stored = rows.sparkSession.createDataFrame([], table.stored.ddl).schema
    plain = to_arrow_schema(stored)
    return rows.mapInArrow(lambda batches: (one.cast(plain) for one in make_rows(batches)), stored)


def _write_files(table: Table, rows: DataFrame, make_rows: Transform, folder: Path) -> list[str]:
    """Return the files of the tasks that succeeded. A failed attempt's file is named by no one."""

    def write(batches: Batches) -> Iterator[pa.RecordBatch]:
        if name := write_file(make_rows(batches), folder, table):
            yield pa.record_batch({"name": [name]})

    return [row["name"] for row in rows.mapInArrow(write, "name string").collect()]
