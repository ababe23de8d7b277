"""How many tasks a job gets."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from cotrans.lake.session import SIZE_SHUFFLES, setting

# A cluster's size cannot be asked for over Spark Connect. Small tasks cost little there.
ASSUMED_CLUSTER_SLOTS = 16
BATCH_BYTES = "spark.sql.execution.arrow.maxBytesPerBatch"
LISTING_TASKS = "spark.sql.sources.parallelPartitionDiscovery.parallelism"


def task_slots(spark: SparkSession) -> int:
    if chosen := setting(spark, "spark.default.parallelism"):
        return int(chosen)
    local = re.match(r"local(?:\[(\d+|\*)|$)", setting(spark, "spark.master"))
    if not local:
        return ASSUMED_CLUSTER_SLOTS
    return (os.cpu_count() or 1) if local[1] == "*" else int(local[1] or 1)


def task_count(size: int, slots: int, *, smallest: int, largest: int, waves: int = 1) -> int:
    """Split work into tasks of a bounded size, in whole waves so that no slot waits."""
    count = max(math.ceil(size / largest), min(waves * slots, size // smallest), 1)
    return count if count < slots else slots * math.ceil(count / slots)


def size_listings(spark: SparkSession) -> None:
    """List files in a task a slot, unless the user has chosen. Spark's default is a task a path."""
    if not setting(spark, LISTING_TASKS):
        with suppress(PySparkException):  # Serverless compute refuses.
            spark.conf.set(LISTING_TASKS, task_slots(spark))


def size_shuffles(spark: SparkSession, text_bytes: int) -> int:
    """Fit the shuffles to a corpus, unless the user or the platform has chosen their size."""
    count = task_count(text_bytes, task_slots(spark), smallest=1 << 20, largest=8 << 20)
    if setting(spark, SIZE_SHUFFLES):
        spark.conf.set("spark.sql.shuffle.partitions", count)
    return count


@contextmanager
def batches_by_rows(spark: SparkSession) -> Iterator[None]:
    """Lift the limit on a batch's bytes, for tasks that keep all their rows anyway.

    Under any lower limit Spark measures the batch after every row, which costs as much as a sort.
    """
    before = setting(spark, BATCH_BYTES)
    if before:
        spark.conf.set(BATCH_BYTES, 2**31 - 1)
    try:
        yield
    finally:
        if before:
            spark.conf.set(BATCH_BYTES, before)
