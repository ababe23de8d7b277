"""Read Delta tables without a JVM."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cotrans.extras import naming_extras
from cotrans.formats.files import locate

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.dataset as ds
    from deltalake import DeltaTable

TRIPLE_COLUMNS = ["relation", "head", "head_pos", "dependent", "dependent_pos", "count"]
BATCH_ROWS = 32_768


@dataclass(frozen=True)
class Snapshot:
    """One language's or one pair's rows in one version of a table."""

    path: str
    version: int
    scope: str

    @property
    def scope_column(self) -> str:
        return scope_column(self.scope)

    def dataset(self) -> "ds.Dataset":
        # Imported here, since a query that reads only the model should not wait for them.
        import pyarrow.dataset as ds
        from pyarrow import fs

        system, base = locate(self.path)
        table = open_table(self.path, self.version)
        whole = table.to_pyarrow_dataset(filesystem=fs.SubTreeFileSystem(base, system))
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


def regrouped(batches: Iterable["pa.RecordBatch"], rows: int) -> Iterator["pa.Table"]:
    """Join batches into tables of about so many rows."""
    import pyarrow as pa

    group: list[pa.RecordBatch] = []
    for batch in batches:
        group.append(batch)
        if sum(map(len, group)) >= rows:
            yield pa.Table.from_batches(group)
            group = []
    if group:
        yield pa.Table.from_batches(group)


def scope_column(scope: str) -> str:
    """Name the partition column for a language ("en") or a pair ("en-es")."""
    return "pair" if "-" in scope else "lang"


def open_table(path: str, version: int | None = None) -> "DeltaTable":
    with naming_extras():
        from deltalake import DeltaTable

    # An endpoint without TLS is one that the user has named.
    is_plain = os.environ.get("AWS_ENDPOINT_URL", "").startswith("http:")
    options = {"allow_http": "true"} if is_plain and "://" in path else None
    return DeltaTable(path, version=version, storage_options=options)
