"""Rows that a stage saves on its way, so that a relaunch does not compute them again."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pyspark.sql import DataFrame

from cotrans.lake.inputs import literal_path
from cotrans.lake.session import hadoop_uri
from cotrans.store.files import Files


class Checkpoints:
    """They hold for one fingerprint. Those of any other are removed."""

    def __init__(self, files: Files, stage_folder: str, fingerprint: str) -> None:
        self._files = files
        parent = f"{stage_folder}/checkpoints"
        self._folder = f"{parent}/{fingerprint[:12]}"
        if not files.exists(self._folder):
            files.remove(parent)

    def saved(self, name: str, rows: DataFrame, options: Mapping[str, str] = {}) -> DataFrame:
        folder, uri = f"{self._folder}/{name}", self.uri(name)
        if not self._files.exists(f"{folder}/_finished"):
            writer = rows.write.options(**{"compression": "lz4_raw", **options})
            writer.parquet(hadoop_uri(uri), mode="overwrite")
            self._files.write(f"{folder}/_finished", b"")
        return rows.sparkSession.read.schema(rows.schema).parquet(literal_path(uri))

    def files(self, name: str, write: Callable[[Path], list[str]]) -> list[Path]:
        """Return the files that `write` puts in a folder and names."""
        folder, record = self.path(name), f"{self._folder}/{name}/_files"
        if (names := self._files.read(record)) is None:
            self._files.remove(f"{self._folder}/{name}")
            folder.mkdir(parents=True)
            names = "\n".join(write(folder)).encode()
            self._files.write(record, names)
        return [folder / name for name in names.decode().split()]

    def uri(self, name: str) -> str:
        return self._files.uri(f"{self._folder}/{name}")

    def path(self, name: str) -> Path:
        return self._files.root / self._folder / name

    def discard(self) -> None:
        self._files.remove(self._folder)
