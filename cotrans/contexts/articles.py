"""Records to articles: each cleaned, and each page once."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from cotrans.contexts.batches import sliced
from cotrans.contexts.worker import freeze_once
from cotrans.corpus.records import Article, Dropped, Outcome, unclosed_pages
from cotrans.corpus.sources import Source

KEPT = "kept"
ENDED = "ended"
PAGES = pa.schema(
    [
        ("source", pa.string()),
        ("outcome", pa.string()),
        ("pages", pa.int64()),
        ("id", pa.string()),
        ("title", pa.string()),
        ("revision", pa.int64()),
        ("content_hash", pa.string()),
        ("has_trees", pa.bool_()),
        ("size", pa.int64()),
        ("text", pa.string()),
    ]
)

Reader = Callable[[bytes, Source], Outcome]


def read_pages(
    records: DataFrame, sources: Mapping[str, Source], read: Reader, advance: Callable[[int], None]
) -> DataFrame:
    """Return a row for each article, and rows that count the other outcomes."""

    def read_batches(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        freeze_once(__name__)
        for batch in sliced(batches, "record"):
            rows, others = [], Counter[tuple[str, str]]()
            for file, record in zip(*batch.to_pydict().values(), strict=True):
                source = sources[file]
                page = read(record, source)
                if unclosed := unclosed_pages(record, source):
                    others[source.uri, "malformed"] += unclosed
                if isinstance(page, Article):
                    rows.append(article_row(page, source))
                elif page:
                    others[source.uri, page.reason if isinstance(page, Dropped) else ENDED] += 1
            rows += [
                {"source": uri, "outcome": why, "pages": n} for (uri, why), n in others.items()
            ]
            advance(batch.column("record").nbytes)
            yield pa.RecordBatch.from_pylist(rows, PAGES)

    return records.mapInArrow(read_batches, from_arrow_schema(PAGES))


def article_row(article: Article, source: Source) -> dict[str, object]:
    text = article.text.encode()
    return {
        "source": source.uri,
        "outcome": KEPT,
        "pages": 1,
        "id": article.id,
        "title": article.title,
        "revision": article.revision,
        "content_hash": hashlib.md5(text, usedforsecurity=False).hexdigest(),
        "has_trees": source.format == "conllu",
        "size": len(text),
        "text": text,
    }


def count_outcomes(pages: DataFrame) -> DataFrame:
    return pages.groupBy("source", "outcome").agg(
        F.sum("pages").alias("pages"), F.sum("size").alias("size")
    )


def list_documents(pages: DataFrame) -> DataFrame:
    """Keep each page's newest copy, and give every article an id of its own.

    A page is known by its id and title, since two corpora may use the same ids. Records that
    share both within one file are parts of one page. Records with no id all count.
    """
    has_id, has_title = F.col("id").isNotNull(), F.col("title") != ""
    named = pages.where(F.col("outcome") == KEPT).withColumns(
        {
            "name": F.coalesce("id", F.substring("content_hash", 1, 16)),
            "page": F.when(has_title, F.col("title")).otherwise(F.col("content_hash")),
        }
    )
    in_order = Window.partitionBy("name").orderBy(
        "page", F.desc("revision"), F.desc("source"), "content_hash"
    )
    newest_first = Window.partitionBy("name", "page").orderBy(F.desc("revision"), F.desc("source"))
    content = F.struct("page", "content_hash")
    marked = named.repartition("name").withColumns(
        {
            "is_newest": F.rank().over(newest_first) == 1,
            "is_repeat": content.eqNullSafe(F.lag(content).over(in_order)),
        }
    )
    kept = marked.where(~has_id | (F.col("is_newest") & ~F.col("is_repeat")))
    number = F.row_number().over(in_order)
    document_id = F.when(number == 1, F.col("name")).otherwise(F.concat_ws("~", "name", number))
    return kept.select(
        document_id.alias("document_id"),
        *("title", "content_hash", "source", "revision", "has_trees", "size", "text"),
    )
