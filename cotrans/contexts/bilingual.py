"""The 2017 paper's space: words of two languages, described by contexts that they share."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from cotrans.contexts.rank import list_contexts
from cotrans.contexts.score import log_likelihood

PATTERN = ("relation", "role")


def transfer(triples: DataFrame, rules: DataFrame) -> DataFrame:
    """See each triple from both words, under its shared relation. Rules: (relation, shared)."""
    links = list_contexts(triples).join(F.broadcast(rules), on="relation", how="inner")
    return links.select(
        "lemma",
        "pos",
        F.col("shared").alias("relation"),
        "role",
        "collocate",
        "collocate_pos",
        "count",
    )


def seed_contexts(source: DataFrame, target: DataFrame, seed: DataFrame) -> DataFrame:
    """Pair the two languages' patterns through the dictionary, if both corpora have them.

    `source` and `target` come from `transfer`; `seed` has source, source_pos, target, target_pos.
    """

    def patterns(links: DataFrame, side: str) -> DataFrame:
        named = links.withColumnsRenamed({"collocate": side, "collocate_pos": f"{side}_pos"})
        word = [side, f"{side}_pos"]
        listed = named.join(F.broadcast(seed.select(word)), on=word, how="left_semi")
        return listed.groupBy(*PATTERN, *word).agg(F.sum("count").alias(f"{side}_count"))

    generated = patterns(source, "source").join(seed, on=["source", "source_pos"], how="inner")
    both = [*PATTERN, "target", "target_pos"]
    paired = generated.join(patterns(target, "target"), on=both, how="inner")
    return paired.withColumn("context", _readable())


def _readable() -> Column:
    """Write a context as the paper does: (head, relation, dependent), with * for the word."""
    pos = F.array_join(F.array_distinct(F.array("source_pos", "target_pos")), "|")
    pair = F.format_string("%s|%s/%s", "source", "target", pos)
    as_head = F.format_string("(*, %s, %s)", "relation", pair)
    as_dependent = F.format_string("(%s, %s, *)", pair, "relation")
    return F.when(F.col("role") == "head", as_head).otherwise(as_dependent)


def drop_weak_contexts(
    contexts: DataFrame, *, min_count: int, imbalance: float, size_ratio: float
) -> DataFrame:
    """Drop the sparse and the unbalanced; `size_ratio` is source corpus / target corpus."""
    source, target = F.col("source_count"), F.col("target_count")
    is_frequent = F.least(source, target) >= min_count
    is_balanced = (source / target / size_ratio).between(1 / imbalance, imbalance)
    return contexts.where(is_frequent & is_balanced)


def relevant_contexts(
    links: DataFrame, words: DataFrame, contexts: DataFrame, *, side: str, limit: int
) -> DataFrame:
    """Keep each word's most relevant contexts. `side` is its language's: source or target."""
    halves = contexts.select(
        *PATTERN,
        F.col(side).alias("collocate"),
        F.col(f"{side}_pos").alias("collocate_pos"),
        F.col(f"{side}_count").alias("context_count"),
        # A number is cheaper to shuffle and sort than the context's name.
        F.xxhash64("context").alias("key"),
    )
    cells = (
        links.join(F.broadcast(halves), on=[*PATTERN, "collocate", "collocate_pos"], how="inner")
        .join(F.broadcast(words.select("lemma", "pos")), on=["lemma", "pos"], how="left_semi")
        .select("lemma", "pos", "key", "context_count", "count")
        .repartition("lemma", "pos")
        .groupBy("lemma", "pos", "key", "context_count")
        .agg(F.sum("count").alias("count"))
    )
    total = halves.agg(F.sum("context_count").alias("total"))
    ranked = _ranked(cells.crossJoin(F.broadcast(total)), limit)
    names = contexts.select(F.xxhash64("context").alias("key"), "context")
    named = ranked.join(F.broadcast(names), on="key", how="inner")
    return named.select("lemma", "pos", "rank", "context", "count", "loglik")


def _ranked(cells: DataFrame, limit: int) -> DataFrame:
    word = Window.partitionBy("lemma", "pos")
    table = (
        F.col(name).cast("double") for name in ("count", "word_count", "context_count", "total")
    )
    scored = cells.withColumn("word_count", F.sum("count").over(word)).withColumn(
        "loglik", log_likelihood(*table)
    )
    rank = F.row_number().over(word.orderBy(F.desc("loglik"), "key"))
    attracted = scored.where(F.col("loglik") > 0)
    return attracted.withColumn("rank", rank).where(F.col("rank") <= limit)
