"""Articles to parsed sentences."""

import os
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from cotrans.syntax.schema import SENTENCES

PLACED = pa.schema([("document_id", pa.string()), ("position", pa.int32()), *list(SENTENCES)[1:]])

Annotate = Callable[[list[str]], pa.RecordBatch]


def parse_documents(
    documents: DataFrame, lang: str, annotate: Annotate, advance: Callable[[int], None]
) -> DataFrame:
    """`annotate` is sent to the workers, so it should load its parser there and not hold one."""

    def parse_batches(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            has_trees = batch.column("has_trees")
            if texts := batch.filter(pc.invert(has_trees)):
                yield place(texts, pc.split_pattern(texts.column("text"), "\n"), annotate)
            if trees := batch.filter(has_trees):
                blocks = pa.ListArray.from_arrays(range(len(trees) + 1), trees.column("text"))
                yield place(trees, blocks, partial(read_trees, lang))
            advance(batch.column("text").nbytes)

    articles = documents.select("document_id", "has_trees", "text")
    parsed = articles.mapInArrow(parse_batches, from_arrow_schema(PLACED))
    return parsed.withColumn("sentence_id", F.xxhash64("document_id", "position"))


def place(documents: pa.RecordBatch, parts: pa.ListArray, annotate: Annotate) -> pa.RecordBatch:
    """Annotate each document's parts, and number its sentences."""
    sentences = annotate(parts.flatten().to_pylist())
    owners = pc.list_parent_indices(parts).take(sentences.column("paragraph")).to_numpy()
    positions = np.arange(len(owners)) - np.searchsorted(owners, owners)
    placing = [documents.column("document_id").take(owners), positions.astype(np.int32)]
    return pa.RecordBatch.from_arrays([*placing, *sentences.columns[1:]], schema=PLACED)


def annotate_text(
    lang: str, model: str | os.PathLike[str] | None, engine: str, texts: list[str]
) -> pa.RecordBatch:
    from cotrans.syntax.parser import load_parser

    return load_parser(lang, model=os.fspath(model) if model else None, engine=engine).annotate(
        texts
    )


def read_trees(lang: str, blocks: list[str]) -> pa.RecordBatch:
    from cotrans.syntax.conllu import annotate_conllu

    return annotate_conllu(blocks, lang)
