"""The Spark session. This bootstrap is the one place that touches the JVM."""

import logging
import math
import os
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cotrans.extras import naming_extras
from cotrans.lake.jars import DEFAULT_DELTA, cached_jars, delta_package, s3_packages
from cotrans.lake.java import ensure_java

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

log = logging.getLogger(__name__)

DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension"
SIZE_SHUFFLES = "spark.cotrans.sizeShuffles"
SORTED_BY = ("lemma",)
DEFAULTS = {
    "spark.app.name": "cotrans",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.hadoop.parquet.compression.codec.zstd.level": "1",
    "spark.hadoop.parquet.block.size": str(32 << 20),
    "spark.hadoop.parquet.size.statistics.enabled": "false",
    "spark.hadoop.parquet.column.statistics.enabled": "false",
    **{f"spark.hadoop.parquet.column.statistics.enabled#{name}": "true" for name in SORTED_BY},
    # Without this, every task sorts its rows by the partition column, which has one value.
    "spark.sql.maxConcurrentOutputFileWriters": "4",
    # Few words have more than the top N collocates, so cutting them off early only costs time.
    "spark.sql.optimizer.windowGroupLimitThreshold": "-1",
    # A window's rows go to a sorter, which can spill, from this many on. It is slow to set up.
    "spark.sql.windowExec.buffer.in.memory.threshold": str(1 << 16),
    # That small map in front of the real one pays only when there are few groups.
    "spark.sql.codegen.aggregate.map.twolevel.enabled": "false",
    # Partitions are sized to the corpus, and small ones sort within the processor's cache.
    "spark.sql.adaptive.advisoryPartitionSizeInBytes": "16m",
    "spark.sql.execution.arrow.maxBytesPerBatch": str(1 << 20),
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.ui.showConsoleProgress": "false",
}
LOCAL_DEFAULTS = {
    "spark.ui.enabled": "false",
    # These find shuffle files that a network has spoilt, or that a second attempt has changed.
    "spark.shuffle.checksum.enabled": "false",
    "spark.sql.shuffle.orderIndependentChecksum.enabled": "false",
    "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch": "false",
    "spark.shuffle.file.buffer": "256k",
    # Otherwise a query's shuffle files stay on the disk until the JVM next collects garbage.
    "spark.sql.classic.shuffleDependency.fileCleanup.enabled": "true",
    # Shuffle files are deleted only after a full collection, by default twice an hour.
    "spark.cleaner.periodicGC.interval": "90s",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
}
THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
JVM_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseParallelGC -XX:-UsePerfData "
    "-XX:+UseTransparentHugePages -XX:InitialRAMPercentage=8"
)
# The optimising compiler takes the tasks' cores. It pays only for their loops, not for planning.
HOT_LOOPS_JIT = (
    "-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 "
    "-XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=400000"
)
QUICK_JIT = "-XX:TieredStopAtLevel=1"
SMALL_CORPUS_BYTES = 4 << 20
# Up to here a local disk has room for shuffles that are not compressed, which are faster.
ROOMY_CORPUS_BYTES = 500 << 20


@dataclass(frozen=True)
class SessionOptions:
    """How to start Spark. A session that is already running takes only some of the properties."""

    properties: dict[str, str] = field(default_factory=dict)
    uses_s3: bool = False
    corpus_bytes: int | None = None


_starting = threading.Lock()
# The recipe's properties that each session has been given.
_applied: "WeakKeyDictionary[SparkSession, dict[str, str]]" = WeakKeyDictionary()


def spark_session(options: SessionOptions | None = None) -> "SparkSession":
    """Return the running session, or start one that has Delta."""
    with naming_extras():
        from pyspark.errors import PySparkRuntimeError
        from pyspark.sql import SparkSession

    with _starting:
        # Unlike getActiveSession, this also finds a session that another thread started.
        try:
            spark = SparkSession.active()
        except PySparkRuntimeError:
            spark = None
        options = options or SessionOptions()
        is_provided = "SPARK_REMOTE" in os.environ or "DATABRICKS_RUNTIME_VERSION" in os.environ
        if not spark and not is_provided:
            spark = start_session(options)
            _applied[spark] = options.properties
        spark = spark or SparkSession.builder.getOrCreate()
        if options.properties and _applied.get(spark) != options.properties:
            apply_properties(spark, options.properties)
            _applied[spark] = options.properties
        return spark


def start_session(options: SessionOptions) -> "SparkSession":
    """Start Spark outside the main thread, where it cannot take over Ctrl-C or be cut short."""
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.config(map=dict(start_properties(options)))
    # A JVM whose launch is interrupted prints a stack trace, and never exits.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(builder.getOrCreate).result()


def apply_properties(spark: "SparkSession", properties: dict[str, str]) -> None:
    """Set what a running session lets us set, and name the rest."""
    from pyspark.errors import PySparkException

    for name, value in properties.items():
        # Spark also accepts names that only count when it starts, and then ignores them.
        with suppress(PySparkException):
            if spark.conf.isModifiable(name):
                spark.conf.set(name, value)
    ignored = [name for name, value in properties.items() if setting(spark, name) != value]
    if ignored:
        log.warning(
            "Spark is already running, and did not take these settings of the recipe: %s. Check "
            "their values, or set them on the server or the cluster.",
            ", ".join(ignored),
        )


def setting(spark: "SparkSession", name: str) -> str:
    """Return a property, or nothing. Serverless compute refuses to tell most of them."""
    from pyspark.errors import PySparkException

    with suppress(PySparkException):
        return spark.conf.get(name, None) or ""
    return ""


def start_properties(options: SessionOptions) -> dict[str, str]:
    submitted, has_delta = submitted_properties()
    chosen = spark_defaults() | options.properties | submitted
    is_local = chosen.get("spark.master", "local").startswith("local")
    properties = DEFAULTS | (local_defaults(options.corpus_bytes) if is_local else {}) | chosen
    if options.uses_s3:
        properties = s3_properties() | properties
    properties["spark.sql.extensions"] = listed(properties, "spark.sql.extensions", DELTA_EXTENSION)
    if "spark.sql.shuffle.partitions" not in chosen:
        properties[SIZE_SHUFFLES] = "true"
    if has_delta:
        return properties
    # A JVM that is running can take neither a session extension nor a larger heap. So under a
    # bare spark-submit we leave that one idle, and start our own with the user's settings.
    if os.environ.pop("PYSPARK_GATEWAY_PORT", None) is None:
        ensure_java()
    properties["spark.jars"] = listed(properties, "spark.jars", *jars(properties, options))
    logging_file = Path(__file__).with_name("log4j2.properties").as_uri()
    properties.setdefault(
        "spark.driver.defaultJavaOptions", f"-Dlog4j2.configurationFile={logging_file}"
    )
    return properties


def local_defaults(corpus_bytes: int | None) -> dict[str, str]:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20
    heap = max(1024, min(2048 + 1024 * (os.cpu_count() or 1), memory // 3))
    one_thread = {f"spark.executorEnv.{name}_NUM_THREADS": "1" for name in THREAD_VARIABLES}
    size = math.inf if corpus_bytes is None else corpus_bytes
    options = f"{JVM_OPTIONS} {QUICK_JIT if size < SMALL_CORPUS_BYTES else HOT_LOOPS_JIT}"
    driver = {"spark.driver.memory": f"{heap}m", "spark.driver.extraJavaOptions": options}
    shuffles = {"spark.shuffle.compress": str(size > ROOMY_CORPUS_BYTES).lower()}
    return LOCAL_DEFAULTS | one_thread | driver | shuffles


def s3_properties() -> dict[str, str]:
    """Send Hadoop where AWS's own variables send Arrow and deltalake."""
    properties = {}
    if region := os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"):
        properties["endpoint.region"] = region
    if endpoint := os.environ.get("AWS_ENDPOINT_URL"):
        properties |= {"endpoint": endpoint, "path.style.access": "true"}
    return {f"spark.hadoop.fs.s3a.{name}": value for name, value in properties.items()}


def submitted_properties() -> tuple[dict[str, str], bool]:
    """Under spark-submit, return the settings that it was given and whether it has Delta."""
    if "PYSPARK_GATEWAY_PORT" not in os.environ:
        return {}, False
    from pyspark.java_gateway import launch_gateway

    jvm = launch_gateway().jvm
    properties = dict(jvm.System.getProperties())
    loader = jvm.Thread.currentThread().getContextClassLoader()
    has_delta = loader.getResource(DELTA_EXTENSION.replace(".", "/") + ".class") is not None
    return {key: value for key, value in properties.items() if key.startswith("spark.")}, has_delta


def spark_defaults() -> dict[str, str]:
    """Read spark-defaults.conf, which our own defaults would otherwise override."""
    path = Path(os.environ.get("SPARK_CONF_DIR", spark_home() / "conf")) / "spark-defaults.conf"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    found = (re.fullmatch(r"\s*(spark\.[^\s=]+)[\s=]+(.*?)\s*", line) for line in lines)
    return {match[1]: match[2] for match in found if match}


def jars(properties: dict[str, str], options: SessionOptions) -> list[str]:
    import pyspark

    try:
        delta_version = version("delta-spark")
    except PackageNotFoundError:
        delta_version = DEFAULT_DELTA
    packages = [delta_package(pyspark.__version__, delta_version)]
    packages += s3_packages(spark_home()) if options.uses_s3 else []
    return [jar.as_uri() for one in packages for jar in cached_jars(one, spark_home(), properties)]


def spark_home() -> Path:
    from pyspark.find_spark_home import _find_spark_home

    return Path(_find_spark_home())


def listed(properties: dict[str, str], key: str, *more: str) -> str:
    """Add to a comma-separated property."""
    return ",".join(dict.fromkeys(filter(None, [*properties.get(key, "").split(","), *more])))


def hadoop_uri(uri: str) -> str:
    return re.sub("^s3:", "s3a:", uri)
