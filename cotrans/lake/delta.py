"""Create, read and write Delta tables through Spark."""

from pathlib import Path

from filelock import FileLock
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from cotrans.lake.schemas import Table
from cotrans.store.tables import Snapshot, has_version, latest_version, scope_column

PROPERTIES = {
    # The manifest names a version, which must stay readable while other languages move on.
    "delta.logRetentionDuration": "interval 36500 days",
    # Both others would need a newer reader protocol than DuckDB and deltalake agree on.
    "delta.enableDeletionVectors": "false",
    "delta.columnMapping.mode": "none",
}


def read_snapshot(spark: SparkSession, snapshot: Snapshot) -> DataFrame:
    reader = spark.read.format("delta").option("versionAsOf", snapshot.version)
    return reader.load(str(snapshot.path)).where(F.col(snapshot.scope_column) == snapshot.scope)


def replace_scope(rows: DataFrame, table: Table, path: Path, scope: str) -> int:
    """Replace one language's or pair's rows in one commit, and return the table's version."""
    column = scope_column(scope)
    create_if_missing(rows.sparkSession, table, path)
    writer = conform(rows.withColumn(column, F.lit(scope)), table).write.format("delta")
    writer.mode("overwrite").option("replaceWhere", f"{column} = {literal(scope)}").save(str(path))
    return latest_version(path)


def append(rows: DataFrame, table: Table, path: Path) -> None:
    create_if_missing(rows.sparkSession, table, path)
    conform(rows, table).write.format("delta").mode("append").save(str(path))


def conform(rows: DataFrame, table: Table) -> DataFrame:
    return rows.select([F.col(name).cast(kind) for name, (kind, _) in table.columns.items()])


def create_if_missing(spark: SparkSession, table: Table, path: Path) -> None:
    """Create the empty table first: of two writers that both create it, one loses its work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        if has_version(path, 0):
            return
        columns = ", ".join(
            f"`{name}` {kind} COMMENT {literal(comment)}"
            for name, (kind, comment) in table.columns.items()
        )
        properties = ", ".join(f"'{key}' = '{value}'" for key, value in PROPERTIES.items())
        spark.sql(
            f"CREATE TABLE delta.`{str(path).replace('`', '``')}` ({columns}) USING delta "
            f"PARTITIONED BY ({', '.join(table.partitions)}) COMMENT {literal(table.comment)} "
            f"TBLPROPERTIES ({properties})"
        )


def literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
