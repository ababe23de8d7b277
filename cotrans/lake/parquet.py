"""Parquet files that tasks write with Arrow, and their commit to a table in a folder."""

import json
import os
import uuid
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake.transaction import AddAction

from cotrans.lake.delta import Lake
from cotrans.lake.schemas import Table
from cotrans.store.files import link_or_copy
from cotrans.store.tables import BATCH_ROWS, open_table, regrouped, scope_column

Batches = Iterator[pa.RecordBatch]


def write_file(batches: Batches, folder: Path, table: Table) -> str | None:
    """Write a task's rows, and return the file's name if there were any."""
    groups = regrouped(filter(len, batches), BATCH_ROWS)
    if (first := next(groups, None)) is None:
        return None
    name = f"{uuid.uuid4()}.parquet"
    with (folder / name).open("wb") as file:
        options: dict[str, Any] = {"compression": "zstd", "store_schema": False}
        options["write_statistics"] = list(table.lookups)
        if table.scattered:
            options["use_dictionary"] = list(table.columns.keys() - table.scattered)
        with pq.ParquetWriter(file, first.schema, **options) as writer:
            for group in chain([first], groups):
                writer.write_table(group.unify_dictionaries())
        file.flush()
        os.fsync(file.fileno())
    return name


def rows_without(files: Sequence[Path], table: Table, gone: Path) -> Batches:
    """Stream the files' rows, less those whose key is in the one column of the folder `gone`."""
    keys, columns = pq.read_table(gone), table.stored.columns
    # As dictionary arrays, lists of words are copied in half the time.
    lists = [name for name, (kind, _) in columns.items() if kind == "array<string>"]
    for path in files:
        file = pq.ParquetFile(path, read_dictionary=[f"{name}.list.element" for name in lists])
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(2 * BATCH_ROWS, [group], list(columns), False):
                kept = batch.filter(pc.invert(pc.is_in(batch[keys.field(0).name], keys[0])))
                own = {name: kept[name] for name in columns}
                yield pa.record_batch(own | {name: _trimmed(kept[name]) for name in lists})


def _trimmed(lists: pa.ListArray) -> pa.ListArray:
    """Drop a dictionary's unused words, or those of a deleted article would stay in the file."""
    used = lists.values.indices.dictionary_encode()
    words = lists.values.dictionary.take(used.dictionary)
    return pa.ListArray.from_arrays(
        lists.offsets, pa.DictionaryArray.from_arrays(used.indices, words)
    )


def adopt_files(lake: Lake, table: Table, files: Sequence[Path], scope: str) -> int:
    """Replace a language's rows by these files in one commit, and return the table's version."""
    lake.create(table)
    root, column = Path(lake.store.table_path(table.name)), scope_column(scope)
    (root / f"{column}={scope}").mkdir(exist_ok=True)
    actions: list[Any] = []
    for number, file in enumerate(files):
        # A run that dies after its commit adopts the same files again. Under their old names,
        # that commit would both add and remove them.
        name = f"{column}={scope}/part-{number:05}-{uuid.uuid4()}.zstd.parquet"
        link_or_copy(file, root / name)
        status, stats = file.stat(), json.dumps(statistics(file, table.lookups))
        milliseconds = status.st_mtime_ns // 10**6
        actions.append(AddAction(name, status.st_size, {column: scope}, milliseconds, True, stats))
    with lake.store.files.lock(f"table-{table.name}"):
        delta = open_table(str(root))
        delta.create_write_transaction(
            actions, "overwrite", delta.schema(), [column], [(column, "=", scope)]
        )
        return lake.latest_version(table.name)


def statistics(file: Path, lookups: Sequence[str]) -> dict[str, Any]:
    """Describe a file to Delta, with the ranges by which a look-up skips it."""
    metadata = pq.read_metadata(file)
    found: dict[str, Any] = {"numRecords": metadata.num_rows}
    for name in lookups:
        place = metadata.schema.names.index(name)
        groups = [
            metadata.row_group(number).column(place).statistics
            for number in range(metadata.num_row_groups)
        ]
        if all(group and group.has_min_max for group in groups):
            found.setdefault("minValues", {})[name] = min(group.min for group in groups)
            found.setdefault("maxValues", {})[name] = max(group.max for group in groups)
            found.setdefault("nullCount", {})[name] = sum(group.null_count for group in groups)
    return found
