"""Rows that a stage saves on its way, so that a relaunch does not compute them again."""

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

    def saved(self, name: str, rows: DataFrame) -> DataFrame:
        folder = f"{self._folder}/{name}"
        uri = self._files.uri(folder)
        if not self._files.exists(f"{folder}/_finished"):
            rows.write.parquet(hadoop_uri(uri), mode="overwrite", compression="lz4_raw")
            self._files.write(f"{folder}/_finished", b"")
        return rows.sparkSession.read.schema(rows.schema).parquet(literal_path(uri))

    def discard(self) -> None:
        self._files.remove(self._folder)
