"""Each word's strongest collocates."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from cotrans.contexts.count import key

SCORES = ("count", "loglik", "ppmi", "logdice")


def list_contexts(triples: DataFrame) -> DataFrame:
    """See each triple from both of its words."""

    def seen_from(role: str, other: str) -> DataFrame:
        return triples.select(
            F.col(role).alias("lemma"),
            F.col(f"{role}_pos").alias("pos"),
            "relation",
            F.lit(role).alias("role"),
            F.col(other).alias("collocate"),
            F.col(f"{other}_pos").alias("collocate_pos"),
            *SCORES,
        )

    return seen_from("head", "dependent").unionByName(seen_from("dependent", "head"))


def keep_top_contexts(contexts: DataFrame, *, limit: int, files: int) -> DataFrame:
    """Keep each word's strongest collocates in each relation and role."""
    # Rare collocates often tie; the further keys keep reruns identical.
    strongest_first = Window.partitionBy("lemma", key("pos", "relation", "role")).orderBy(
        F.desc("loglik"), "collocate", "collocate_pos"
    )
    # A file then holds one range of lemmas, and a look-up skips the others.
    ranked = contexts.repartitionByRange(files, "lemma").withColumn(
        "rank", F.row_number().over(strongest_first)
    )
    return ranked.where(F.col("rank") <= limit)
