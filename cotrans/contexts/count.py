"""Count words and (relation, head, dependent) triples in parsed sentences."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from cotrans.model.vocabulary import TAGS

HEAD = ("relation", "head", "head_pos")
DEPENDENT = ("relation", "dependent", "dependent_pos")
TRIPLE = (*HEAD, *DEPENDENT[1:])


def count_words(sentences: DataFrame) -> DataFrame:
    tokens = sentences.select("lemmas", F.posexplode("pos").alias("position", "pos"))
    content = tokens.where(F.col("pos").isin(*TAGS))
    return content.groupBy(at("lemmas", "position").alias("lemma"), "pos").count()


def list_occurrences(sentences: DataFrame) -> DataFrame:
    """Return a row for each time that a triple occurs."""
    links = sentences.select("sentence_id", "lemmas", "pos", F.explode("triples").alias("link"))
    return links.select(
        "link.relation",
        at("lemmas", "link.head").alias("head"),
        at("pos", "link.head").alias("head_pos"),
        at("lemmas", "link.dependent").alias("dependent"),
        at("pos", "link.dependent").alias("dependent_pos"),
        "link.surface",
        "sentence_id",
    )


def count_relations(sentences: DataFrame) -> DataFrame:
    relations = sentences.select(F.explode("triples.relation").alias("relation"))
    return relations.groupBy("relation").agg(F.count("*").alias("relation_count"))


def count_triples(occurrences: DataFrame) -> DataFrame:
    """Count each triple, and keep its commonest wording with a sentence that has it."""
    # Most triples occur once, so counting before the shuffle gains nothing. Shuffling by head
    # serves both levels of counting and the head's marginal.
    by_head = occurrences.withColumn("head_key", key(*HEAD)).repartition("head_key")
    wordings = by_head.groupBy("head_key", *TRIPLE, "surface").agg(
        F.count("*").alias("times"), F.min("sentence_id").alias("example_id")
    )
    commonest_first = Window.partitionBy(key(*TRIPLE), "head_key").orderBy(
        F.desc("times"), "surface"
    )
    whole_triple = commonest_first.rowsBetween(Window.unboundedPreceding, Window.unboundedFollowing)
    return (
        wordings.withColumns(
            {
                "count": F.sum("times").over(whole_triple),
                "place": F.row_number().over(commonest_first),
            }
        )
        .where(F.col("place") == 1)
        .select("head_key", *TRIPLE, "count", "surface", "example_id")
    )


def key(*columns: str) -> Column:
    """Stand for several strings in a window: Spark sorts by a leading number far faster."""
    return F.xxhash64(*columns)


def at(array: str, position: str) -> Column:
    return F.col(array)[F.col(position)]
