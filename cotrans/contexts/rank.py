"""Each word's strongest collocates."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from cotrans.contexts.count import TRIPLE
from cotrans.contexts.keys import combined, encoded, mapped, run_starts, slot_keys
from cotrans.lake.buckets import BLOCKS, Buckets, unbundle
from cotrans.lake.scanning import Batches
from cotrans.lake.schemas import CONTEXTS
from cotrans.store.tables import regrouped

SCORES = ("count", "loglik", "ppmi", "logdice")
SCORED_COLUMNS = [*TRIPLE, *SCORES]
WORDS = ("lemma", "pos", "collocate", "collocate_pos")
# For each role, the columns of `triples` that those four are.
ROLES = {
    "head": ("head", "head_pos", "dependent", "dependent_pos"),
    "dependent": ("dependent", "dependent_pos", "head", "head_pos"),
}
SHOWN = ("key", "slot", "loglik", "collocate", "collocate_pos")
CANDIDATES = f"key long, slot long, loglik double, collocate string, collocate_pos string, {BLOCKS}"
CARRIED = pa.schema(
    [(name, pa.string()) for name in (*WORDS, "relation", "role")]
    + [(name, pa.float64()) for name in SCORES[1:]]
    + [("count", pa.int64()), ("key", pa.int64())]
)
TRIPLES_AT_ONCE = 1 << 18


def list_contexts(triples: DataFrame) -> DataFrame:
    """See each triple from both of its words."""
    words = (
        F.when(F.col("role") == "head", F.col(as_head)).otherwise(F.col(as_dependent)).alias(name)
        for name, as_head, as_dependent in zip(WORDS, *ROLES.values(), strict=True)
    )
    both = triples.withColumn("role", F.explode(F.lit(list(ROLES))))
    return both.select(*words, "relation", "role", *SCORES)


def sample_lemmas(step: int, triples: Batches) -> Batches:
    """Yield both lemmas of every so many triples."""
    skip = 0
    for batch in triples:
        chosen = batch.take(np.arange(skip, len(batch), step))
        skip = (skip - len(batch)) % step
        yield from (pa.record_batch({"lemma": chosen[role]}) for role in ROLES)


def lemma_bounds(sample: Sequence[str], ranges: int) -> list[str]:
    """Return the lemmas at which all ranges but the first start, so that they are equally full."""
    ordered = sorted(sample) or [""]
    return [ordered[number * len(ordered) // ranges] for number in range(1, ranges)]


def list_candidates(
    buckets: Buckets, bounds: Sequence[str], triples: Batches, *, limit: int, min_count: int
) -> Batches:
    """Yield CANDIDATES: the contexts that may be among the first `limit` of their slots.

    A bucket, and so a file, holds one range of lemmas, and a look-up skips the others.
    """
    starts = np.array(bounds, object)
    frequent = (batch.filter(pc.greater_equal(batch["count"], min_count)) for batch in triples)
    for rows in regrouped(filter(len, frequent), TRIPLES_AT_ONCE):
        rows = rows.combine_chunks()
        slots = slot_keys(rows)
        for role, other in zip(ROLES, reversed(ROLES), strict=True):
            names = dict(zip(WORDS, ROLES[role], strict=True))
            columns = {name: rows[names.get(name, name)] for name in (*WORDS, "relation", *SCORES)}
            columns["role"], columns["slot"] = pa.repeat(role, len(rows)), slots[role]
            columns["collocate_pos"] = columns["collocate_pos"].cast(pa.string())
            columns["key"] = combined(slots[role], slots[other])
            kept = strongest(slots[role], rows["loglik"].to_numpy(), limit)
            places = mapped(rows[role], lambda lemmas: starts.searchsorted(lemmas, "right"))
            yield from buckets.bundles(pa.table(columns), kept, places, SHOWN, CARRIED)


def strongest(slots: np.ndarray, scores: np.ndarray, limit: int) -> np.ndarray:
    """Return the rows that fewer than `limit` of their slot outscore, by slot and falling score.

    The others cannot be among the first in the whole table either, and are spared the shuffle.
    """
    order = np.argsort(-scores)
    order = order[np.argsort(slots[order], kind="stable")]
    starts = run_starts(slots[order])
    sizes = np.diff(starts, append=len(order))
    lowest = scores[order[starts + np.minimum(sizes, limit) - 1]]
    return order[scores[order] >= np.repeat(lowest, sizes)]


def rank_contexts(candidates: DataFrame, buckets: Buckets) -> DataFrame:
    """Rank each word's collocates in each relation and role."""
    # Rare collocates often tie; the further keys keep reruns identical.
    strongest_first = Window.partitionBy("slot", "bucket").orderBy(
        F.desc("loglik"), "collocate", "collocate_pos"
    )
    rank = F.row_number().over(strongest_first).alias("rank")
    return buckets.gather(candidates).select("key", rank, "block")


def keep_top_contexts(limit: int, ranked: Batches) -> Batches:
    """Turn ranked bundles into rows of the table, in the order of their lemmas."""
    if found := unbundle(ranked, CARRIED):
        rows, carried = found
        kept = rows.filter(pc.less_equal(rows["rank"], limit))
        lemmas, places = encoded(carried["lemma"]), kept["place"].to_numpy()
        alphabetical = pc.rank(lemmas.dictionary).to_numpy()[lemmas.indices.to_numpy()[places]]
        order = np.argsort(alphabetical, kind="stable")
        ranks = kept["rank"].to_numpy()[order]
        contexts = carried.take(places[order]).append_column("rank", pa.array(ranks))
        yield contexts.select(list(CONTEXTS.stored.columns))
