"""Create, read and write a store's Delta tables through Spark, by path or in a catalog."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cotrans.errors import CotransError
from cotrans.formats.files import locate
from cotrans.lake.schemas import Table
from cotrans.lake.session import SessionOptions, hadoop_uri, spark_session
from cotrans.store import Store
from cotrans.store.tables import Snapshot, open_table, scope_column

if TYPE_CHECKING:
    import pyarrow.dataset as ds
    from pyspark.sql import DataFrame, SparkSession

RETENTION, LOG_RETENTION = "delta.deletedFileRetentionDuration", "delta.logRetentionDuration"
FOR_EVER = "interval 36500 days"
PROPERTIES = {
    # The manifest names a version, which must stay readable however long ago it was written.
    LOG_RETENTION: FOR_EVER,
    RETENTION: FOR_EVER,
    # Both others would need a newer reader protocol than DuckDB and deltalake agree on.
    "delta.enableDeletionVectors": "false",
    "delta.columnMapping.mode": "none",
}


def open_lake(store: Store, options: SessionOptions | None = None) -> "Lake":
    return (CatalogLake if store.schema else Lake)(store, options)


class Lake:
    """Tables under STORE/tables. Asking for a version starts no JVM."""

    def __init__(self, store: Store, options: SessionOptions | None = None) -> None:
        self.store, self.options = store, options
        # Delta is safe on S3 for one driver at a time only.
        self.takes_turns = store.is_remote and not store.schema

    @property
    def spark(self) -> "SparkSession":
        return spark_session(self.options)

    def identifier(self, name: str) -> str:
        return f"delta.`{hadoop_uri(self.store.table_path(name)).replace('`', '``')}`"

    def has_version(self, name: str, version: int) -> bool:
        return self.store.files.exists(f"tables/{name}/_delta_log/{version:020}.json")

    def latest_version(self, name: str) -> int:
        return open_table(self.store.table_path(name)).version()

    def snapshot(self, name: str, version: int, scope: str) -> Snapshot:
        """Return rows for the driver to stream."""
        return Snapshot(self.store.table_path(name), version, scope)

    def count(self, name: str, version: int, scope: str) -> int:
        return self.snapshot(name, version, scope).count()

    def read(self, name: str, version: int, scope: str) -> "DataFrame":
        rows = self.spark.read.option("versionAsOf", version).table(self.identifier(name))
        return rows.where(rows[scope_column(scope)] == scope)

    def replace(self, table: Table, rows: "DataFrame", scope: str) -> int:
        """Replace one language's or pair's rows in one commit, and return the table's version."""
        from pyspark.sql import functions as F

        column = scope_column(scope)
        writer = conform(rows.withColumn(column, F.lit(scope)), table)
        self.create(table)
        with self.turn(table.name):
            writer.writeTo(self.identifier(table.name)).overwrite(F.col(column) == scope)
        return self.latest_version(table.name)

    def append(self, table: Table, rows: "DataFrame") -> None:
        """Add a few rows."""
        self.create(table)
        if self.store.is_remote:
            with self.turn(table.name):
                conform(rows, table).writeTo(self.identifier(table.name)).append()
            return
        from deltalake import write_deltalake

        # A JVM's first use of Delta takes seconds, and nothing else in a later `extract` needs it.
        added = conform(rows, table).toArrow()
        with self.store.files.lock(f"table-{table.name}"):
            write_deltalake(open_table(self.store.table_path(table.name)), added, mode="append")

    def create(self, table: Table) -> None:
        """Create the empty table first: of two writers that both create it, one loses its work."""
        if self.has_version(table.name, 0):
            return
        columns = ", ".join(
            f"`{name}` {kind} COMMENT {literal(comment)}"
            for name, (kind, comment) in table.columns.items()
        )
        # Noting every column's range slows a write, and in hashed files it skips nothing.
        ranges = {"delta.dataSkippingStatsColumns": ",".join(table.lookups)}
        chosen = ranges if table.lookups else {"delta.dataSkippingNumIndexedCols": "0"}
        with self.store.files.lock(f"table-{table.name}"):
            self.spark.sql(
                f"CREATE TABLE IF NOT EXISTS {self.identifier(table.name)} ({columns}) USING delta "
                f"PARTITIONED BY ({', '.join(table.partitions)}) COMMENT {literal(table.comment)} "
                f"TBLPROPERTIES ({listed(PROPERTIES | chosen)})"
            )

    def compact(self, name: str) -> None:
        with self.turn(name):
            self.spark.sql(f"OPTIMIZE {self.identifier(name)}")

    def vacuum(self, name: str, *, keep_days: int) -> None:
        """Delete the files that no version of the last days has used."""
        from cotrans.lake.sizing import size_listings

        spark, table = self.spark, self.identifier(name)
        size_listings(spark)

        def retain(interval: str) -> None:
            # Delta checks one retention against the other's default, unless both are given.
            properties = listed({LOG_RETENTION: FOR_EVER, RETENTION: interval})
            spark.sql(f"ALTER TABLE {table} SET TBLPROPERTIES ({properties})")

        # VACUUM ... RETAIN needs a session property that serverless compute does not let us set.
        with self.turn(name):
            retain(f"interval {keep_days} days")
            try:
                spark.sql(f"VACUUM {table}")
            finally:
                retain(FOR_EVER)

    def turn(self, name: str) -> AbstractContextManager[None]:
        return self.store.files.lock(f"table-{name}") if self.takes_turns else nullcontext()


class CatalogLake(Lake):
    """Tables in `catalog.schema`, whose files only Spark may open."""

    def __init__(self, store: Store, options: SessionOptions | None = None) -> None:
        super().__init__(store, options)
        self._seen: dict[str, int] = {}

    def identifier(self, name: str) -> str:
        return f"{self.store.schema}.{name}"

    def has_version(self, name: str, version: int) -> bool:
        if self._seen.get(name, -1) >= version:
            return True
        exists = self.spark.catalog.tableExists(self.identifier(name))
        return exists and self.latest_version(name) >= version

    def latest_version(self, name: str) -> int:
        history = self.spark.sql(f"DESCRIBE HISTORY {self.identifier(name)} LIMIT 1")
        self._seen[name] = history.collect()[0]["version"]
        return self._seen[name]

    def count(self, name: str, version: int, scope: str) -> int:
        return self.read(name, version, scope).count()

    def snapshot(self, name: str, version: int, scope: str) -> Snapshot:
        files, parent = self.store.files, f"work/{scope}/.copies/{name}"
        folder = f"{parent}/{version}"
        with files.lock(f"copy-{name}-{scope}"):
            if (names := files.read(f"{folder}/_files")) is None:
                files.remove(parent)
                rows = self.read(name, version, scope)
                rows.write.parquet(hadoop_uri(files.uri(folder)), mode="overwrite")
                copy = self.checked_copy(name, version, scope, files.uri(folder))
                files.write(f"{folder}/_files", "\n".join(copy.names).encode())
                return copy
        return ParquetCopy(files.uri(folder), version, scope, tuple(names.decode().split()))

    def checked_copy(self, name: str, version: int, scope: str, uri: str) -> "ParquetCopy":
        """Find the files of a copy, and refuse it unless they have as many rows as the table."""
        from cotrans.lake.inputs import committed_files, literal_path

        names = committed_files(self.spark.read.parquet(literal_path(uri)))
        copy = ParquetCopy(uri, version, scope, tuple(names))
        if (copied := copy.count()) != (wanted := self.count(name, version, scope)):
            raise CotransError(
                f"The copy of {self.identifier(name)} in {uri} has {copied:,} rows, and the table "
                f"{wanted:,}. Run the same command again, which makes a new copy."
            )
        return copy

    def create(self, table: Table) -> None:
        if not self.has_version(table.name, 0):
            with self.store.files.lock("schema"):
                if not self.spark.catalog.databaseExists(str(self.store.schema)):
                    self.spark.sql(f"CREATE SCHEMA {self.store.schema}")
            super().create(table)


@dataclass(frozen=True)
class ParquetCopy(Snapshot):
    names: tuple[str, ...]

    def dataset(self) -> "ds.Dataset":
        import pyarrow.dataset as ds

        system, base = locate(self.path)
        return ds.dataset(
            [f"{base}/{name}" for name in self.names], filesystem=system, format="parquet"
        )


def conform(rows: "DataFrame", table: Table) -> "DataFrame":
    return rows.select([rows[name].cast(kind) for name, (kind, _) in table.columns.items()])


def listed(properties: Mapping[str, str]) -> str:
    return ", ".join(f"{literal(key)} = {literal(value)}" for key, value in properties.items())


def literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
