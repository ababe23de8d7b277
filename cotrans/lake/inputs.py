"""Read a corpus's files as records, split among tasks where the format allows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from cotrans.corpus.sources import Source
from cotrans.formats.limits import MAX_RECORD
from cotrans.lake.session import hadoop_uri
from cotrans.lake.sizing import size_listings, task_count, task_slots

SMALL_FILE = 1 << 18


def read_records(spark: SparkSession, sources: Sequence[Source]) -> DataFrame:
    """Return `file` (as `file_key` spells it) and the bytes of each `record`."""
    size_listings(spark)
    alike = defaultdict(list)
    for source in sources:
        kind = source.uri if source.format == "delta" else source.format == "parquet"
        alike[kind, source.separator, source.columns, source.size < SMALL_FILE].append(source)
    parts = [_merged(read_alike(spark, group), group) for group in alike.values()]
    return reduce(DataFrame.unionByName, parts)


def _merged(rows: DataFrame, sources: Sequence[Source]) -> DataFrame:
    """Spark counts 4 MB for opening a file, and so gives a task to every 32 tiny ones."""
    if sources[0].size >= SMALL_FILE:
        return rows
    size, slots = sum(source.size for source in sources), task_slots(rows.sparkSession)
    return rows.coalesce(task_count(size, slots, smallest=SMALL_FILE, largest=8 << 20, waves=2))


def file_key(uri: str) -> str:
    """Name a file without the scheme, which Spark and Arrow spell differently."""
    return re.sub(r"^\w+:/+|^/+", "", uri)


def read_alike(spark: SparkSession, sources: Sequence[Source]) -> DataFrame:
    first = sources[0]
    if first.format == "delta":
        rows = spark.read.format("delta").option("versionAsOf", first.modified)
        table = rows.load(hadoop_uri(first.uri))
        return records(table, F.lit(file_key(first.uri)), as_json(first.columns))
    # Without this option, Spark takes a folder named like lang=en for a partition.
    reader = spark.read.option("recursiveFileLookup", True)
    paths = [literal_path(source.uri) for source in sources]
    # url_decode is made for forms, where a plus sign stands for a space.
    file = F.url_decode(F.replace(F.col("_metadata.file_path"), F.lit("+"), F.lit("%2B")))
    key = F.regexp_replace(file, r"^\w+:/+", "")
    if first.format == "parquet":
        return records(reader.parquet(*paths), key, as_json(first.columns))
    return records(reader.text(paths, lineSep=first.separator), key, F.col("value"))


def records(rows: DataFrame, file: Column, record: Column) -> DataFrame:
    # One byte past the limit is enough to refuse a record.
    bounded = F.substring(record.cast("binary"), 1, MAX_RECORD + 1)
    return rows.select(file.alias("file"), bounded.alias("record"))


def as_json(columns: Sequence[str]) -> Column:
    return F.to_json(F.struct(*columns))


def literal_path(location: object) -> str:
    """Spark's file readers take every path for a glob."""
    return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", hadoop_uri(str(location)))


def committed_files(written: DataFrame) -> list[str]:
    """Name the files that a folder's rows are read from, in order.

    On Databricks a retried task's files stay in the folder, and only Spark leaves them out.
    """
    return sorted(uri.rpartition("/")[2] for uri in written.inputFiles())
