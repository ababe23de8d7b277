"""Parse a large field's documents on Spark."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from cotrans.contexts.parse import Annotate, annotate_text
from cotrans.fields.parsing import FIELD_SENTENCES, characters, parse_document
from cotrans.formats.documents import Document
from cotrans.lake.failures import plain_failures
from cotrans.lake.session import SessionOptions, spark_session
from cotrans.lake.shipping import ship_parser
from cotrans.lake.sizing import task_count, task_slots

# The sentences come back to the driver, whose JVM holds one round's at a time.
ROUND_CHARACTERS = 16_000_000
NUMBERED = FIELD_SENTENCES.append(pa.field("number", pa.int64()))


def parse_on_spark(documents: Sequence[Document], lang: str) -> pa.Table:
    """Return what `parse_locally` would. The executors need not see the documents' files."""
    ends = list(accumulate(map(characters, documents)))
    with plain_failures():
        spark = spark_session(SessionOptions(corpus_bytes=ends[-1]))
        annotate = partial(annotate_text, lang, ship_parser(spark, lang), "compiled")
        rounds = groupby(range(len(documents)), lambda number: ends[number] // ROUND_CHARACTERS)
        return pa.concat_tables(
            _parse_round(spark, [documents[number] for number in numbers], annotate)
            for _, numbers in rounds
        )


def _parse_round(spark: SparkSession, documents: list[Document], annotate: Annotate) -> pa.Table:
    names, paragraphs = zip(*documents, strict=True)
    rows = pa.table({"number": range(len(names)), "name": names, "paragraphs": paragraphs})
    size = sum(map(characters, documents))
    tasks = task_count(size, task_slots(spark), smallest=1 << 18, largest=4 << 20)
    parsed = (
        spark.createDataFrame(rows)
        .repartition(tasks)
        .mapInArrow(partial(_parse_rows, annotate), from_arrow_schema(NUMBERED))
    )
    # Arrow's sort is stable, so a document's sentences stay in order.
    return parsed.toArrow().sort_by("number").drop_columns("number").cast(FIELD_SENTENCES)


def _parse_rows(annotate: Annotate, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for row in (row for batch in batches for row in batch.to_pylist()):
        sentences = parse_document(Document(row["name"], row["paragraphs"]), annotate)
        yield sentences.append_column("number", pa.repeat(row["number"], len(sentences)))
