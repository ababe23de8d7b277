"""Association scores, each from a triple's two-by-two table within its relation."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from cotrans.lake.buckets import Buckets


def score_triples(triples: DataFrame, buckets: Buckets) -> DataFrame:
    """Add loglik, ppmi and logdice to rows of `count.COUNTED`, whose buckets go by head."""
    by_dependent = Window.partitionBy("dependent_key")
    by_head = Window.partitionBy("head_key", "bucket")
    with_dependents = triples.withColumn("dependent_count", F.sum("count").over(by_dependent))
    complete = buckets.gather(with_dependents).withColumn(
        "head_count", F.sum("count").over(by_head)
    )
    # Doubles, since products of counts overflow 64-bit integers at Wikipedia's size.
    both, head, dependent, total = (
        F.col(name).cast("double")
        for name in ("count", "head_count", "dependent_count", "relation_count")
    )
    return complete.select(
        *triples.columns,
        log_likelihood(both, head, dependent, total).alias("loglik"),
        F.greatest(F.log2(both * total / (head * dependent)), F.lit(0.0)).alias("ppmi"),
        (14 + F.log2(2 * both / (head + dependent))).alias("logdice"),
    )


def log_likelihood(both: Column, first: Column, second: Column, total: Column) -> Column:
    """Dunning's G², negative where the two meet less often than chance would have it."""
    excess = both - first * second / total

    def cell(observed: Column, row: Column, column: Column, difference: Column) -> Column:
        # ln(observed / expected) as log1p keeps its digits in the cell that holds nearly all.
        term = observed * F.log1p(difference * total / (row * column))
        return F.when(observed > 0, term).otherwise(0.0)

    cells = (
        cell(both, first, second, excess)
        + cell(first - both, first, total - second, -excess)
        + cell(second - both, total - first, second, -excess)
        + cell(total - first - second + both, total - first, total - second, excess)
    )
    return 2 * F.signum(excess) * F.abs(cells)
