"""One language's map-reduce within a stage."""

import shutil
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Self

from pyspark.sql import DataFrame

from cotrans.lake.checkpoints import Checkpoints
from cotrans.lake.exchange import SCHEMA, SavedBlocks, mapping, reduced
from cotrans.lake.schemas import Table
from cotrans.lake.shipping import ship
from cotrans.pipeline.stage import Job
from cotrans.store.blocks import Mapper, Reducer
from cotrans.store.files import link_or_copy


class MapReduce:
    """Its results can be read inside its `with` block, which then frees their disk."""

    def __init__(self, job: Job, lang: str) -> None:
        self._job, self._lang = job, lang
        self._shipped = job.folder / "shipped"
        # Blocks name rows of what this run ships, so no other run can use them.
        self._run = f"{lang}-{job.folder.name}"
        self._checkpoints = Checkpoints(job.ledger.files, f"work/{job.stage.name}", self._run)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        shutil.rmtree(self._shipped, ignore_errors=True)
        self._checkpoints.discard()

    def ship(self, files: Mapping[str, Path]) -> PathLike[str]:
        """Return a folder in which tasks find these files and folders under their new names."""
        self._shipped.mkdir()
        for name, source in files.items():
            if source.is_dir():
                shutil.copytree(source, self._shipped / name, copy_function=link_or_copy)
            else:
                link_or_copy(source, self._shipped / name)
        return ship(self._job.spark, self._shipped, self._run, is_reused=False)

    def map(
        self, table: Table, columns: Sequence[str], mapper: Mapper, task_rows: int
    ) -> DataFrame:
        return self._job.scan(
            table, columns, mapping(mapper), SCHEMA, task_rows=task_rows, scope=self._lang
        )

    def saved(self, name: str, blocks: DataFrame) -> SavedBlocks:
        return SavedBlocks(self._checkpoints, name, blocks)

    def reduce(self, blocks: DataFrame, reducer: Reducer, parts: int) -> SavedBlocks:
        return self.saved("reduce", reduced(blocks, reducer, parts))
