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
    """Keep each word's most relevant contexts. `side` is its language's: source or target.

    A pattern with several translations is in several contexts, and is scored once for them all.
    """
    # Numbers are several times cheaper to join, shuffle and sort than the strings they stand for.
    word = F.xxhash64("lemma", "pos").alias("word")
    patterns = contexts.groupBy(F.xxhash64(*PATTERN, side, f"{side}_pos").alias("pattern")).agg(
        F.max(f"{side}_count").alias("pattern_count"),
        F.sort_array(F.collect_list("context")).alias("contexts"),
    )
    sizes = patterns.select("pattern", "pattern_count", F.size("contexts").alias("size"))
    pattern = F.xxhash64(*PATTERN, "collocate", "collocate_pos").alias("pattern")
    cells = (
        links.select(word, pattern, "count")
        .join(F.broadcast(sizes), on="pattern", how="left_semi")
        .join(F.broadcast(words.select(word)), on="word", how="left_semi")
        .repartition("word")
        .groupBy("word", "pattern")
        .agg(F.sum("count").alias("count"))
        .join(F.broadcast(sizes), on="pattern", how="inner")
        .crossJoin(F.broadcast(sizes.agg(F.sum("pattern_count").alias("total"))))
    )
    named = (
        _ranked(cells)
        .where(F.col("ahead") < limit)
        .join(F.broadcast(patterns.select("pattern", "contexts")), on="pattern", how="inner")
        .join(F.broadcast(words.select(word, "lemma", "pos")), on="word", how="inner")
        .select("*", F.posexplode("contexts").alias("place", "context"))
    )
    rank = (F.col("ahead") + F.col("place") + 1).cast("int").alias("rank")
    ranked = named.select("lemma", "pos", rank, "context", "count", "loglik")
    return ranked.where(F.col("rank") <= limit)


def _ranked(cells: DataFrame) -> DataFrame:
    """Score the cells above chance, and count the word's contexts that are `ahead` of each."""
    word = Window.partitionBy("word")
    both, first, second, total = (
        F.col(name).cast("double") for name in ("count", "word_count", "pattern_count", "total")
    )
    scored = (
        cells.withColumn("word_count", F.sum("count").over(word))
        .where(both * total > first * second)
        .withColumn("loglik", log_likelihood(both, first, second, total))
    )
    so_far = word.orderBy(F.desc("loglik"), "pattern").rowsBetween(Window.unboundedPreceding, 0)
    ahead = F.sum("size").over(so_far) - F.col("size")
    return scored.select("word", "pattern", "count", "loglik", ahead.alias("ahead"))
