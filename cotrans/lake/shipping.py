"""Send a folder to executors that share no disk with the driver."""

import shutil
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from pyspark.sql import SparkSession

from cotrans.cache import cache_folder
from cotrans.lake.session import setting
from cotrans.syntax.models import locate_model, parser_signature


@dataclass(frozen=True)
class Shipped:
    """A folder as a task finds it: Spark unpacks an archive under the archive's own name."""

    archive: str

    def __fspath__(self) -> str:
        from pyspark import SparkFiles

        return SparkFiles.get(self.archive)


@cache
def _scratch() -> TemporaryDirectory[str]:
    """An executor that joins later still fetches every archive, so they last until we exit."""
    return TemporaryDirectory(prefix="cotrans-")


def ship(spark: SparkSession, folder: Path, name: str, *, is_reused: bool = True) -> Path | Shipped:
    """`name` must change whenever the folder's content does. A reused archive is cached."""
    if isinstance(spark, SparkSession) and setting(spark, "spark.master").startswith("local"):
        return folder
    archive = (cache_folder("archives") if is_reused else Path(_scratch().name)) / f"{name}.zip"
    with FileLock(f"{archive}.lock"):
        if not archive.exists():
            draft = shutil.make_archive(str(archive.with_name(f"{name}-draft")), "zip", folder)
            Path(draft).rename(archive)
    spark.addArtifacts(str(archive), archive=True)
    return Shipped(archive.name)


def ship_parser(spark: SparkSession, lang: str) -> Path | Shipped:
    """Ship the language's own spaCy model."""
    signature = sha256(parser_signature(lang).encode()).hexdigest()[:12]
    return ship(spark, locate_model(lang), f"{lang}-{signature}")
