"""The JARs for Delta and for S3, which the pip packages lack."""

import logging
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies

from filelock import FileLock
from packaging.specifiers import SpecifierSet

from cotrans.cache import cache_folder
from cotrans.errors import CotransError

log = logging.getLogger(__name__)

DELTA_LINE = SpecifierSet("==4.4.*")
SPARK_FOR_DELTA = SpecifierSet(">=4.0.1,<=4.2.0")
DEFAULT_DELTA = "4.4.1"
# Spark has newer copies of the other libraries that Delta's packages pull in.
WANTED = (
    "io.delta_",
    "io.unitycatalog_",
    "org.roaringbitmap_",
    "software.amazon.",
    "org.apache.hadoop_hadoop-aws",
)
# What the resolver prints on a failure, from the most telling to the least.
CAUSES = (
    r"(?i)Server access error at url .*",
    r"(?:SERVER|CLIENT) ERROR: .*",
    r"(?<=Exception: ).+",
    r"(?m)^(?!Picked up JAVA_TOOL_OPTIONS).+(?=\s*\Z)",
)


def delta_package(spark_version: str, delta_version: str) -> str:
    """Return the Maven coordinates for this pair of releases, or refuse the pair."""
    if delta_version not in DELTA_LINE or spark_version not in SPARK_FOR_DELTA:
        raise CotransError(
            f"pyspark {spark_version} with delta-spark {delta_version} is not a supported pair. "
            f"Install one with: pip install 'pyspark{SPARK_FOR_DELTA}' 'delta-spark{DELTA_LINE}'"
        )
    line = ".".join(spark_version.split(".")[:2])
    return f"io.delta:delta-spark_{line}_2.13:{delta_version}"


def s3_packages(spark_home: Path) -> list[str]:
    """Hadoop's S3 connector must be of the same release as the Hadoop in Spark."""
    if any(spark_home.glob("jars/hadoop-aws-*.jar")):
        return []
    clients = spark_home.glob("jars/hadoop-client-api-*.jar")
    return [f"org.apache.hadoop:hadoop-aws:{jar.stem.rpartition('-')[2]}" for jar in clients]


def cached_jars(package: str, spark_home: Path, properties: Mapping[str, str]) -> list[Path]:
    """Return the package's JARs from the user's cache, where Spark's own resolver puts them."""
    folder = cache_folder("jars") / package.replace(":", "-")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            resolve(package, folder, spark_home, properties)
    return sorted(folder.glob("*.jar"))


def resolve(package: str, folder: Path, spark_home: Path, properties: Mapping[str, str]) -> None:
    log.info("Fetching %s", package)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        (scratch / "nothing.py").touch()
        mirrors = ("spark.jars.repositories", "spark.jars.ivySettings")
        options = {key: properties[key] for key in mirrors if key in properties}
        options |= {"spark.jars.packages": package, "spark.jars.ivy": name}
        command = [str(spark_home / "bin" / "spark-submit"), "--master", "local"]
        command += [word for item in options.items() for word in ("--conf", "=".join(item))]
        # Unlike a command line, the environment keeps a proxy's password from other users.
        java = " ".join([*proxy_options(), os.environ.get("JAVA_TOOL_OPTIONS", "")])
        outcome = subprocess.run(
            [*command, scratch / "nothing.py"],
            env=os.environ | {"JAVA_TOOL_OPTIONS": java},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        if outcome.returncode:
            raise CotransError(
                f"The JARs are not in {folder}, and fetching them failed:\n"
                f"  {cause_of_failure(outcome.stdout)}\nEither:\n"
                f"  with a network or a mirror: spark-submit --packages {package} "
                "[--repositories URL] JOB ...\n"
                "  offline: copy that folder from a machine where cotrans has run, or give its "
                "files with: spark-submit --jars A.jar,B.jar,... JOB ..."
            )
        for jar in (scratch / "jars").iterdir():
            if not jar.name.startswith(WANTED):
                jar.unlink()
        shutil.move(scratch / "jars", folder)


def proxy_options() -> list[str]:
    """Turn HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Java ignores, into its own properties."""
    proxies = getproxies()
    properties: dict[str, object] = {}
    for scheme in ("http", "https"):
        if address := proxies.get(scheme):
            proxy = urlsplit(address if "://" in address else f"http://{address}")
            try:
                port = proxy.port or 80
            except ValueError as error:
                raise CotransError(
                    f"{scheme.upper()}_PROXY has no valid port. Write it as http://HOST:PORT."
                ) from error
            properties |= {f"{scheme}.proxyHost": proxy.hostname, f"{scheme}.proxyPort": port}
            if proxy.username:
                # Ivy reads these names for either scheme.
                properties["http.proxyUser"] = unquote(proxy.username)
                properties["http.proxyPassword"] = unquote(proxy.password or "")
                properties["jdk.http.auth.tunneling.disabledSchemes"] = ""
    if properties:
        direct = re.findall(r"[^\s,]+", proxies.get("no", ""))
        patterns = (form for host in direct for form in (host, f"*.{host.lstrip('*.')}"))
        properties["http.nonProxyHosts"] = "|".join(patterns)
    # The JVM reads quotes in this variable as a shell does.
    return [shlex.quote(f"-D{name}={value}") for name, value in properties.items()]


def cause_of_failure(output: str) -> str:
    found = (re.search(pattern, output) for pattern in CAUSES)
    return next((match[0].strip() for match in found if match), "spark-submit gave no reason")
