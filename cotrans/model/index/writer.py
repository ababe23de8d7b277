"""Write the positional index a shard at a time, so that memory stays bounded."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.index.building import COLUMNS as READ_COLUMNS
from cotrans.model.index.building import (
    NAMES,
    SHARD_TOKENS,
    Columns,
    Part,
    build_shard,
    is_full,
    read_part,
    text_columns,
)
from cotrans.model.index.shard import COLUMNS, CONTENTS, VERSION, TextColumn, column_file
from cotrans.progress import progress_bar
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS, without_boilerplate
from cotrans.store.tables import Snapshot

Titles = Callable[[pc.Expression], pa.Table]  # document_id and title, of the rows that match


class IndexWriter:
    def __init__(self, folder: Path, titles: Titles) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._titles = folder, titles
        self._sizes, self._shards = dict.fromkeys(COLUMNS, 0), list[dict[str, object]]()
        for name in COLUMNS:
            column_file(folder, name).write_bytes(b"")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            contents = json.dumps({"version": VERSION, "shards": self._shards})
            (self._folder / CONTENTS).write_text(contents)

    @property
    def sentences(self) -> int:
        return self._sizes["sentence_places"]

    @property
    def counts(self) -> dict[str, int]:
        tokens = self._sizes["tokens"] - self._sizes["sentence_starts"]
        return {"tokens": tokens, "shards": len(self._shards)}

    def add(self, columns: Columns) -> None:
        """Append what `build_shard` gave, and its documents' titles."""
        ids = TextColumn(columns, "document_ids").as_arrow().cast(pa.string())
        named = self._titles(pc.field("document_id").isin(ids))
        rows = pc.index_in(ids, named["document_id"].combine_chunks())
        columns = columns | text_columns("titles", named["title"].take(rows).fill_null(""))
        bounds = {}
        for name, kind in COLUMNS.items():
            with column_file(self._folder, name).open("ab") as file:
                file.write(np.ascontiguousarray(columns[name], kind).data)
            bounds[name] = self._sizes[name], self._sizes[name] + len(columns[name])
            self._sizes[name] += len(columns[name])
        self._shards.append(json.loads(columns[NAMES].tobytes()) | {"rows": bounds})


def titles_in(documents: Snapshot) -> Titles:
    return partial(documents.read, ["document_id", "title"])


def write_index(
    folder: Path, table: Callable[[str], Snapshot], shard_tokens: int = SHARD_TOKENS
) -> dict[str, int]:
    """Index the counted sentences without Spark. `table` gives one language's rows of a table."""
    titles = titles_in(table("documents"))
    return index_sentences(folder, _counted_sentences(table), titles, shard_tokens)


def index_sentences(
    folder: Path,
    sentences: Iterable[pa.RecordBatch],
    titles: Titles,
    shard_tokens: int = SHARD_TOKENS,
) -> dict[str, int]:
    parts: list[Part] = []
    with IndexWriter(folder, titles) as index:
        for batch in sentences:
            parts.append(read_part(batch))
            if is_full(parts, shard_tokens):
                index.add(build_shard(parts))
        if parts:
            index.add(build_shard(parts))
    return index.counts


def _counted_sentences(table: Callable[[str], Snapshot]) -> Iterator[pa.RecordBatch]:
    sentences, boilerplate = table("sentences"), table("boilerplate").read(BOILERPLATE_COLUMNS)
    name = f"{sentences.scope}/index"
    with progress_bar(name, total=sentences.count(), unit="sentences") as bar:
        for batch in sentences.batches(READ_COLUMNS):
            if len(kept := without_boilerplate(batch, boilerplate)):
                yield kept
            bar.update(len(batch))
