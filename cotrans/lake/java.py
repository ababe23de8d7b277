"""Find a Java that Spark can run on, fetching one on first use."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from cotrans.cache import cache_folder
from cotrans.errors import CotransError

log = logging.getLogger(__name__)

SUPPORTED = (17, 21)  # What every Spark 4 release runs on.


def ensure_java() -> None:
    """Leave a supported Java where Spark's scripts look: in JAVA_HOME, or else on the PATH."""
    home = os.environ.get("JAVA_HOME")
    if major_version(shutil.which("java", path=f"{home}/bin" if home else None)) not in SUPPORTED:
        os.environ["JAVA_HOME"] = str(cached_java())


def major_version(java: str | None) -> int | None:
    if java is None:
        return None
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    found = re.search(r'version "(\d+)', banner)
    return int(found[1]) if found else None


def cached_java() -> Path:
    prefix = cache_folder("java") / f"openjdk-{SUPPORTED[-1]}"
    finished = prefix / ".finished"
    with FileLock(f"{prefix}.lock"):
        if not finished.exists():
            log.info("Fetching Java %d from conda-forge", SUPPORTED[-1])
            try:
                # In a thread of its own, since a notebook's thread already runs a loop.
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(asyncio.run, install_java(prefix)).result()
            except Exception as error:  # py-rattler's errors share no base class.
                raise CotransError(
                    f"Spark needs Java {' or '.join(map(str, SUPPORTED))}. None was found, and "
                    f"fetching one failed: {str(error).strip().splitlines()[0]}\n"
                    "Install one, and set JAVA_HOME to its folder."
                ) from error
            finished.touch()
    return prefix / "lib" / "jvm"


async def install_java(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        [f"openjdk {SUPPORTED[-1]}.*"],
        gateway=Gateway(cache_dir=prefix.parent / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=False)
