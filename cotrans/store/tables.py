"""Read Delta tables without a JVM."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.dataset as ds

BATCH_ROWS = 32_768


@dataclass(frozen=True)
class Snapshot:
    """One language's or one pair's rows in one version of a table."""

    path: Path
    version: int
    scope: str

    @property
    def scope_column(self) -> str:
        return scope_column(self.scope)

    def dataset(self) -> "ds.Dataset":
        # Imported here, since a query that reads only the model should not wait for them.
        import pyarrow.dataset as ds
        from deltalake import DeltaTable
        from pyarrow import fs

        whole = DeltaTable(self.path, version=self.version).to_pyarrow_dataset(
            filesystem=fs.SubTreeFileSystem(str(self.path), fs.LocalFileSystem())
        )
        files = whole.get_fragments(ds.field(self.scope_column) == self.scope)
        # Spark's file names start with the task's number, so this order is the same on every run.
        in_order = sorted(files, key=lambda file: file.path)
        return ds.FileSystemDataset(in_order, whole.schema, whole.format, whole.filesystem)

    def batches(
        self, columns: Sequence[str], where: "ds.Expression | None" = None
    ) -> Iterator["pa.RecordBatch"]:
        """Stream the rows in a fixed order, a file at a time so that memory stays bounded."""
        dataset = self.dataset()
        for file in dataset.get_fragments(where):
            batches = file.to_batches(
                dataset.schema, list(columns), where, BATCH_ROWS, batch_readahead=1
            )
            yield from (batch for batch in batches if batch.num_rows)

    def count(self) -> int:
        return self.dataset().count_rows()

    def read(self, columns: Sequence[str], where: "ds.Expression | None" = None) -> "pa.Table":
        return self.dataset().to_table(columns=list(columns), filter=where)


def scope_column(scope: str) -> str:
    """Name the partition column for a language ("en") or a pair ("en-es")."""
    return "pair" if "-" in scope else "lang"


def latest_version(path: Path) -> int:
    from deltalake import DeltaTable

    return DeltaTable(path).version()


def has_version(path: Path, version: int) -> bool:
    return (path / "_delta_log" / f"{version:020}.json").exists()
