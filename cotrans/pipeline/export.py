"""The stages that export what queries need of the corpus: pairs, examples and usage vectors.

Each is a map-reduce on Spark. The driver only writes the results out, a part at a time.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from cotrans.lake.schemas import CONTEXTS, SENTENCES, TRIPLES
from cotrans.model.arrays import save_arrays
from cotrans.model.index.writer import titles_in
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import NO_RELATION
from cotrans.model.worth import least_level
from cotrans.model.writers import examples, occurrences, pairs
from cotrans.pipeline.stage import Counts, Job, Stage, stages_of
from cotrans.store.blocks import range_bounds
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS

if TYPE_CHECKING:
    from cotrans.pipeline.map_reduce import MapReduce

PAIRS_VERSION, EXAMPLES_VERSION, USAGE_VERSION = 3, 5, 8
# These keep a Python worker under 1 GB. A task's sentences make about one shard of the index.
TASK_TRIPLES, TASK_SENTENCES = 4_000_000, 380_000
PART_TRIPLES, PART_OCCURRENCES, PART_SUMS = 1_000_000, 2_500_000, 1_200_000


class ExportSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    pairs: int = Field(default=100_000_000, gt=0, lt=2**31)  # a language; the worthiest are kept
    sentences: PositiveInt | None = None  # no effect: every sentence counts
    sentences_per_pair: PositiveInt = 100
    usage_dimensions: PositiveInt = 64


def export_stages(languages: Sequence[str], settings: ExportSettings) -> list[Stage]:
    stages = [
        *(pairs_stage(lang, settings) for lang in languages),
        *(examples_stage(lang, settings) for lang in languages),
        usage_stage("-".join(languages), settings),
    ]
    return [replace(stage, exported=True, on_spark=True) for stage in stages]


def pairs_stage(lang: str, settings: ExportSettings) -> Stage:
    chosen = {"version": PAIRS_VERSION, "pairs": settings.pairs}
    needs = stages_of(lang, "count", "rank", "vocabulary")
    return Stage(f"{lang}/pairs", chosen, needs, partial(_pairs, settings))


def _pairs(settings: ExportSettings, job: Job) -> Counts:
    from cotrans.pipeline.map_reduce import MapReduce

    (model,) = job.models()
    by_relation = job.read("triples").groupBy("relation").sum("count").collect()
    totals = dict(sorted(map(tuple, by_relation))[:NO_RELATION])
    size = job.result_of(f"{model.lang}/count").counts["triples"]
    # A word's distinct pairs grow more slowly than its count.
    bounds = range_bounds(model.vocabulary.counts**0.8, math.ceil(size / PART_TRIPLES))
    with MapReduce(job, model.lang) as work:
        shipped = work.ship({"vocabulary": model.own("vocabulary")})
        mapper = pairs.PairMapper(shipped, list(totals), bounds)
        of_triples = partial(work.map, TRIPLES, pairs.PAIR_COLUMNS, task_rows=TASK_TRIPLES)
        if size > settings.pairs:
            counted = work.saved("levels", of_triples(mapper.count_levels))("levels")
            histogram = np.sum([rows["pairs"].to_numpy() for _, rows in counted], axis=0)
            mapper = replace(mapper, least_level=least_level(histogram, settings.pairs))
        salient = work.map(CONTEXTS, pairs.CONTEXT_COLUMNS, mapper.map_contexts, TASK_TRIPLES)
        blocks = of_triples(mapper.map_triples).unionByName(salient)
        results = work.reduce(blocks, pairs.reduce_pairs, len(bounds) - 1)
        return {
            "pairs": pairs.write_pairs(job.folder, results, totals, model.vocabulary),
            "slots": pairs.write_slots(job.folder / "slots", results),
        }


def examples_stage(lang: str, settings: ExportSettings) -> Stage:
    chosen = {"version": EXAMPLES_VERSION, "sentences_per_pair": settings.sentences_per_pair}
    needs = stages_of(lang, "parse", "count", "vocabulary", "pairs")
    return Stage(f"{lang}/examples", chosen, needs, partial(_examples, settings))


def _examples(settings: ExportSettings, job: Job) -> Counts:
    from cotrans.pipeline.map_reduce import MapReduce

    (model,) = job.models()
    parts = max(math.ceil(model.pairs.relation_totals.sum() / PART_OCCURRENCES), 1)
    pair_bounds = range_bounds(model.pairs.counts, parts)
    word_bounds = range_bounds(np.sqrt(model.vocabulary.counts), parts)
    with MapReduce(job, model.lang) as work:
        mapper = examples.ExampleMapper(_encoder(job, work, model), pair_bounds, word_bounds)
        mapped = work.saved("map", work.map(SENTENCES, examples.COLUMNS, mapper, TASK_SENTENCES))
        evidence = mapped.rows.where(mapped.rows["name"] != examples.INDEX)
        reducer = examples.ExampleReducer(pair_bounds, settings.sentences_per_pair)
        results, titles = work.reduce(evidence, reducer, parts), titles_in(job.table("documents"))
        return examples.write_examples(job.folder, mapped, results, titles, model)


def usage_stage(pair: str, settings: ExportSettings) -> Stage:
    chosen = {"version": USAGE_VERSION, "dimensions": settings.usage_dimensions}
    needs = stages_of(pair, "parse", "count", "vocabulary", "stream", "pairs")
    needs += [f"{pair}/{name}" for name in ("align", "lexicon", "meanings")]
    return Stage(f"{pair}/usage", chosen, needs, partial(_usage, settings))


def _usage(settings: ExportSettings, job: Job) -> Counts:
    from cotrans.pipeline.map_reduce import MapReduce
    from cotrans.vectors import sif, usage

    first, second = models = job.models()
    added = usage.write_word_vectors(job.folder, first, second, settings.usage_dimensions)
    for model, damped in zip(models, added, strict=True):
        folder = job.folder / model.lang
        save_arrays(folder, damped=damped)
        sentences = job.result_of(f"{model.lang}/parse").counts["sentences"]
        # A task gives an owner one sum for each group of sentences that has it.
        sums = np.append(model.pairs.counts, model.vocabulary.counts.astype(np.int32))
        sums = sums.clip(max=math.ceil(sentences / sif.SENTENCES_AT_ONCE), out=sums)
        bounds = range_bounds(sums, math.ceil(sums.sum() / PART_SUMS))
        with MapReduce(job, model.lang) as work:
            encoder = _encoder(job, work, model, *(folder / n for n in (sif.WEIGHTS, sif.DAMPED)))
            mapper = sif.UsageMapper(encoder, bounds)
            blocks = work.map(SENTENCES, occurrences.COLUMNS, mapper, TASK_SENTENCES)
            results = work.reduce(blocks, sif.UsageReducer(bounds), len(bounds) - 1)
            usage.write_usage(folder, results, model, damped.shape[1])
        (folder / sif.DAMPED).unlink()
    return {f"{model.lang} vectors": len(model.pairs.keys) for model in models}


def _encoder(
    job: Job, work: "MapReduce", model: MonolingualModel, *more: Path
) -> occurrences.SentenceEncoder:
    shipped = work.ship(occurrences.files_for_tasks(model) | {file.name: file for file in more})
    boilerplate = job.table("boilerplate", model.lang).read(BOILERPLATE_COLUMNS)
    return occurrences.SentenceEncoder(shipped, boilerplate)
