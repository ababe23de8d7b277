"""The Spark session. This bootstrap is the one place that touches the JVM."""

import os
import re
import sys
import threading
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING

from cotrans.errors import CotransError
from cotrans.lake.jars import DEFAULT_DELTA, delta_jars, delta_package
from cotrans.lake.java import ensure_java

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension"
OUR_CHOICE = "spark.cotrans.sizeShuffles"
DEFAULTS = {
    "spark.app.name": "cotrans",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.hadoop.parquet.compression.codec.zstd.level": "1",
    "spark.hadoop.parquet.block.size": str(32 << 20),
    "spark.sql.execution.arrow.maxBytesPerBatch": str(1 << 20),
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.ui.showConsoleProgress": "false",
}
LOCAL_DEFAULTS = {
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:+UseParallelGC -XX:-UsePerfData",
}
THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "NUMBA")

# Properties from the recipe. They count only if set before the session starts.
recipe_properties: dict[str, str] = {}
_starting = threading.Lock()


def spark_session() -> "SparkSession":
    """Return the running session, or start one that has Delta."""
    try:
        from pyspark.errors import PySparkRuntimeError
        from pyspark.sql import SparkSession
    except ImportError as error:
        raise CotransError(
            "Building needs Spark. In a checkout of cotrans, run: pip install '.[spark]'"
        ) from error

    with _starting:
        # Unlike getActiveSession, this also finds a session that another thread started.
        with suppress(PySparkRuntimeError):
            return SparkSession.active()
        if "SPARK_REMOTE" in os.environ or "DATABRICKS_RUNTIME_VERSION" in os.environ:
            return SparkSession.builder.getOrCreate()
        return SparkSession.builder.config(map=dict(start_properties())).getOrCreate()


def start_properties() -> dict[str, str]:
    submitted, has_delta = submitted_properties()
    chosen = spark_defaults() | recipe_properties | submitted
    is_local = chosen.get("spark.master", "local").startswith("local")
    properties = DEFAULTS | (local_defaults() if is_local else {}) | chosen
    properties["spark.sql.extensions"] = listed(properties, "spark.sql.extensions", DELTA_EXTENSION)
    if "spark.sql.shuffle.partitions" not in chosen:
        properties[OUR_CHOICE] = "true"
    if has_delta:
        return properties
    # A JVM that is running can take neither a session extension nor a larger heap. So under a
    # bare spark-submit we leave that one idle, and start our own with the user's settings.
    if os.environ.pop("PYSPARK_GATEWAY_PORT", None) is None:
        ensure_java()
    properties["spark.jars"] = listed(properties, "spark.jars", *jars(properties))
    logging_file = Path(__file__).with_name("log4j2.properties").as_uri()
    properties.setdefault(
        "spark.driver.defaultJavaOptions", f"-Dlog4j2.configurationFile={logging_file}"
    )
    return properties


def local_defaults() -> dict[str, str]:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20
    heap = max(1024, min(2048 + 1024 * (os.cpu_count() or 1), memory // 3))
    one_thread = {f"spark.executorEnv.{name}_NUM_THREADS": "1" for name in THREAD_VARIABLES}
    return LOCAL_DEFAULTS | one_thread | {"spark.driver.memory": f"{heap}m"}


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


def jars(properties: dict[str, str]) -> list[str]:
    import pyspark

    try:
        delta_version = version("delta-spark")
    except PackageNotFoundError:
        delta_version = DEFAULT_DELTA
    package = delta_package(pyspark.__version__, delta_version)
    return [jar.as_uri() for jar in delta_jars(package, spark_home(), properties)]


def spark_home() -> Path:
    from pyspark.find_spark_home import _find_spark_home

    return Path(_find_spark_home())


def listed(properties: dict[str, str], key: str, *more: str) -> str:
    """Add to a comma-separated property."""
    return ",".join(dict.fromkeys(filter(None, [*properties.get(key, "").split(","), *more])))


def hadoop_uri(uri: str) -> str:
    return re.sub("^s3:", "s3a:", uri)
