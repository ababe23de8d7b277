"""Each word's strongest collocates."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from cotrans.contexts.count import key

SCORES = ("count", "loglik", "ppmi", "logdice")


def list_contexts(triples: DataFrame) -> DataFrame:
    """See each triple from both of its words."""

    def by_role(as_head: str, as_dependent: str) -> Column:
        return F.when(F.col("role") == "head", F.col(as_head)).otherwise(F.col(as_dependent))

    return triples.withColumn("role", F.explode(F.lit(["head", "dependent"]))).select(
        by_role("head", "dependent").alias("lemma"),
        by_role("head_pos", "dependent_pos").alias("pos"),
        "relation",
        "role",
        by_role("dependent", "head").alias("collocate"),
        by_role("dependent_pos", "head_pos").alias("collocate_pos"),
        *SCORES,
    )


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
