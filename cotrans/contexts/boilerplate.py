"""Sentences that bots repeat over many articles, with only names and numbers changed."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F


def find_boilerplate(sentences: DataFrame, *, min_documents: int) -> DataFrame:
    """Return the patterns that this many articles share, each with one sentence to count."""
    per_document = (
        sentences.where(F.col("pattern") != 0)
        .repartition("pattern")
        .groupBy("pattern", "document_id")
        .agg(F.count("*").alias("sentences"), F.min("sentence_id").alias("example_id"))
    )
    patterns = per_document.groupBy("pattern").agg(
        F.count("*").alias("documents"),
        F.sum("sentences").alias("sentences"),
        F.min("example_id").alias("example_id"),
    )
    return patterns.where(F.col("documents") >= min_documents)


def drop_boilerplate(sentences: DataFrame, boilerplate: DataFrame) -> DataFrame:
    is_repeat = (sentences["pattern"] == boilerplate["pattern"]) & (
        sentences["sentence_id"] != boilerplate["example_id"]
    )
    return sentences.join(F.broadcast(boilerplate), on=is_repeat, how="left_anti")
