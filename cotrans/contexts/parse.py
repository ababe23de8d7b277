"""Articles to parsed sentences."""

import os
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from cotrans.contexts.batches import sliced
from cotrans.contexts.worker import freeze_once

Annotate = Callable[[list[str]], pa.RecordBatch]

XXH64_PRIMES = np.array(
    [0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x27D4EB2F165667C5], np.uint64
)


def articles_to_parse(documents: DataFrame) -> DataFrame:
    return documents.select(
        "document_id", F.xxhash64("document_id").alias("seed"), "has_trees", "text"
    )


def parse_articles(
    lang: str, annotate: Annotate, advance: Callable[[int], None], batches: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """This runs in the workers, so `annotate` should load its parser there and not hold one."""
    for batch in sliced(batches, "text"):
        has_trees = batch.column("has_trees")
        if texts := batch.filter(pc.invert(has_trees)):
            yield place(texts, pc.split_pattern(texts.column("text"), "\n"), annotate)
        if trees := batch.filter(has_trees):
            blocks = pa.ListArray.from_arrays(range(len(trees) + 1), trees.column("text"))
            yield place(trees, blocks, partial(read_trees, lang))
        advance(batch.column("text").nbytes)


def place(articles: pa.RecordBatch, parts: pa.ListArray, annotate: Annotate) -> pa.RecordBatch:
    """Annotate each article's parts, and number its sentences."""
    sentences = annotate(parts.flatten().to_pylist())
    owners = pc.list_parent_indices(parts).take(sentences.column("paragraph")).to_numpy()
    positions = (np.arange(len(owners)) - np.searchsorted(owners, owners)).astype(np.int32)
    placing = {
        "document_id": articles.column("document_id").take(owners).cast(pa.string()),
        "sentence_id": sentence_ids(articles.column("seed").to_numpy()[owners], positions),
        "position": positions,
    }
    return pa.record_batch(placing | {name: sentences[name] for name in sentences.schema.names[1:]})


def sentence_ids(seeds: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Spark's xxhash64(document_id, position), given its xxhash64(document_id)."""
    one, two, three, five = XXH64_PRIMES
    state = (seeds.view(np.uint64) + five + 4) ^ (positions.astype(np.uint64) * one)
    state = (state << 23 | state >> 41) * two + three
    state = (state ^ state >> 33) * two
    state = (state ^ state >> 29) * three
    return (state ^ state >> 32).view(np.int64)


def annotate_text(
    lang: str, model: str | os.PathLike[str] | None, engine: str, texts: list[str]
) -> pa.RecordBatch:
    from cotrans.syntax.parser import load_parser

    parser = load_parser(lang, model=os.fspath(model) if model else None, engine=engine)
    sentences = parser.annotate_encoded(texts)
    freeze_once(parser)
    return sentences


def read_trees(lang: str, blocks: list[str]) -> pa.RecordBatch:
    from cotrans.syntax.conllu import annotate_conllu

    return annotate_conllu(blocks, lang)
