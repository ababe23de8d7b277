"""Read a source from start to end in this process, without Spark."""

from collections.abc import Callable, Iterable, Iterator

import orjson

from cotrans.corpus.endings import UNFINISHED_DUMP
from cotrans.corpus.formats import Source
from cotrans.corpus.records import Article, Dropped, EndOfDump, read_record, unclosed_pages
from cotrans.formats.files import compression, damaged, decompressed, open_raw, split_records


def read_source(
    source: Source, lang: str, advance: Callable[[int], object] = int
) -> Iterator[Article | Dropped]:
    """Yield each page's outcome. `advance` is told how many more stored bytes were read."""
    is_table = source.format in ("parquet", "delta")
    return read_records((_table_rows if is_table else _file_records)(source, advance), source, lang)


def read_records(
    records: Iterable[bytes], source: Source, lang: str
) -> Iterator[Article | Dropped]:
    ended = False
    for record in records:
        yield from [Dropped("malformed")] * unclosed_pages(record, source)
        if outcome := read_record(record, source, lang):
            ended = isinstance(outcome, EndOfDump)
            if not isinstance(outcome, EndOfDump):
                yield outcome
    if source.format == "dump" and not ended:
        raise damaged(source.uri, UNFINISHED_DUMP)


def _file_records(source: Source, advance: Callable[[int], object]) -> Iterator[bytes]:
    position = 0
    with open_raw(source.uri) as raw, decompressed(raw, source.uri) as stream:
        tell = stream.raw.stored_position if compression(source.uri) == ".bz2" else raw.tell
        for record in split_records(stream, source.separator):
            advance(tell() - position)
            position = tell()
            yield record


def _table_rows(source: Source, advance: Callable[[int], object]) -> Iterator[bytes]:
    from pyarrow import ArrowException, parquet

    columns = list(source.columns)
    if source.format == "delta":
        from deltalake import DeltaTable, QueryBuilder

        table = DeltaTable(source.uri, version=source.modified)
        names = ", ".join(f'"{name}"' for name in columns)
        batches = QueryBuilder().register("corpus", table).execute(f"SELECT {names} FROM corpus")
    else:
        batches = parquet.ParquetFile(open_raw(source.uri)).iter_batches(256, columns=columns)
    try:
        for batch in batches:
            for row in zip(*(batch.column(name).to_pylist() for name in columns), strict=True):
                yield orjson.dumps(dict(zip(columns, row, strict=True)), default=str)
    except (ArrowException, OSError) as error:
        raise damaged(source.uri, str(error)) from error
    advance(source.size)
