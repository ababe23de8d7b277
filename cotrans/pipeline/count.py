"""The stages from `sentences` to `words` and `triples`, and from those to `contexts`."""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial

import pyarrow as pa
from pyspark.sql import DataFrame

from cotrans.contexts import count, rank
from cotrans.contexts.boilerplate import PATTERN_COLUMNS, find_boilerplate, list_patterns
from cotrans.contexts.score import score_triples
from cotrans.lake.buckets import BLOCKS, Buckets
from cotrans.lake.scanning import Batches, Transform
from cotrans.lake.schemas import BOILERPLATE, CONTEXTS, SENTENCES, TRIPLES, WORDS
from cotrans.lake.sizing import batches_by_rows, size_shuffles, task_count, task_slots
from cotrans.pipeline.stage import Counts, Job
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS, without_boilerplate
from cotrans.store.tables import BATCH_ROWS, regrouped

SAMPLES_PER_RANGE = 100


def count_sentences(job: Job, *, min_documents: int) -> Counts:
    buckets, few = _buckets(job), Buckets.of(job.spark, _large_tasks(job))
    _write_boilerplate(job, few, min_documents)
    scan = partial(_scan_counted, job, job.table(BOILERPLATE.name).read(BOILERPLATE_COLUMNS))

    words = scan(["lemmas", "pos"], partial(count.count_words, few), BLOCKS)
    job.load(WORDS, few.gather(words), count.add_words)

    # A window over a whole relation would be one task.
    relations = Counter[str]()
    for row in scan(["triples"], count.count_relations, count.RELATION_COUNTS).collect():
        relations[row["relation"]] += row["count"]
    send = partial(count.send_occurrences, buckets, relations)
    occurrences = scan(["lemmas", "pos", "triples"], send, BLOCKS)
    merge = partial(count.count_triples, buckets, relations)
    scored = score_triples(buckets.gather(occurrences).mapInArrow(merge, count.COUNTED), buckets)
    scores = scored.select("key", "loglik", "ppmi", "logdice", "block")
    job.load(TRIPLES, scores, count.list_triples)
    return {table.name: job.rows(table) for table in (BOILERPLATE, WORDS, TRIPLES)}


def rank_triples(job: Job, *, top: int, min_count: int) -> Counts:
    buckets, triples = _buckets(job), _counts(job, "count")["triples"]
    scan = partial(job.scan, TRIPLES, task_rows=_share(job, triples))
    step = max(triples // (SAMPLES_PER_RANGE * len(buckets)), 1)
    sample = scan(list(rank.ROLES), partial(rank.sample_lemmas, step), "lemma string").collect()
    bounds = rank.lemma_bounds([row["lemma"] for row in sample], len(buckets))
    choose = partial(rank.list_candidates, buckets, bounds, limit=top, min_count=min_count)
    ranked = rank.rank_contexts(scan(rank.SCORED_COLUMNS, choose, rank.CANDIDATES), buckets)
    with batches_by_rows(job.spark):
        job.load(CONTEXTS, ranked, partial(rank.keep_top_contexts, top))
    return {"contexts": job.rows(CONTEXTS)}


def _write_boilerplate(job: Job, buckets: Buckets, min_documents: int) -> None:
    uses = _scan_sentences(job, PATTERN_COLUMNS, partial(list_patterns, buckets), BLOCKS)
    gathered = buckets.gather(uses if min_documents else uses.limit(0))
    job.load(BOILERPLATE, gathered, partial(find_boilerplate, min_documents))


def _scan_counted(
    job: Job,
    boilerplate: pa.Table,
    columns: list[str],
    counter: Callable[[count.Sentences], Batches],
    schema: str,
) -> DataFrame:
    def transform(batches: Batches) -> Batches:
        groups = regrouped(batches, BATCH_ROWS)
        return counter(without_boilerplate(rows, boilerplate) for rows in groups)

    return _scan_sentences(job, [*columns, "pattern", "sentence_id"], transform, schema)


def _scan_sentences(job: Job, columns: list[str], transform: Transform, schema: str) -> DataFrame:
    task_rows = _share(job, _counts(job, "parse")["sentences"])
    return job.scan(SENTENCES, columns, transform, schema, task_rows=task_rows)


def _counts(job: Job, stage: str) -> Counts:
    return job.result_of(f"{job.stage.scope}/{stage}").counts


def _buckets(job: Job) -> Buckets:
    return Buckets.of(job.spark, size_shuffles(job.spark, _counts(job, "parse")["bytes"]))


def _large_tasks(job: Job) -> int:
    """Count the tasks for work that streams its rows, or that holds few of them."""
    size = _counts(job, "parse")["bytes"]
    return task_count(size, task_slots(job.spark), smallest=1 << 20, largest=64 << 20)


def _share(job: Job, rows: int) -> int:
    """Return a scanning task's share of a table's rows."""
    return max(math.ceil(rows / _large_tasks(job)), 1)
