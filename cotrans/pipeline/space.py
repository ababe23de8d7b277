"""The pair's stages on Spark: the 2017 paper's space, and the induced lexicon as a table."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from cotrans.lake.schemas import BILINGUAL_CONTEXTS, BILINGUAL_SPACE, LEXICON
from cotrans.languages import describe
from cotrans.model.lexicon_table import lexicon_rows
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.writers.citius import write_citius
from cotrans.pipeline.stage import Counts, Job, Stage, stages_of
from cotrans.syntax.relations import PREPOSITIONAL_FAMILIES
from cotrans.vectors.arrays import SeedArrays

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

VERSION = 2
# The paper's thresholds, and about how many content words a whole Wikipedia has.
PAPER_WORD_COUNT, PAPER_CONTEXT_COUNT, PAPER_TOKENS = 100, 50, 1e9
LEAST_TABLE_CONFIDENCE = 0.05


class CitiusSettings(BaseModel):
    """A threshold that is None is the paper's, scaled to the corpus."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    top: PositiveInt = 500
    min_word_count: PositiveInt | None = None
    min_context_count: PositiveInt | None = None
    imbalance: float = Field(default=30, gt=1)  # how much commoner a context may be in one corpus


def space_stages(languages: Sequence[str], settings: CitiusSettings) -> list[Stage]:
    pair = "-".join(languages)
    rules = [transfer_rules(lang) for lang in languages]
    citius = Stage(
        f"{pair}/citius",
        {"version": VERSION, "rules": rules} | settings.model_dump(),
        [*stages_of(pair, "count", "vocabulary"), f"{pair}/seed"],
        partial(_citius, settings),
        exported=True,
        on_spark=True,
    )
    needs = [*stages_of(pair, "vocabulary"), f"{pair}/lexicon"]
    table = Stage(f"{pair}/lexicon_table", {"version": VERSION}, needs, _lexicon, on_spark=True)
    return [citius, table]


def transfer_rules(lang: str) -> dict[str, str]:
    """Return the shared relation that each of a language's relations counts as."""
    rules = describe(lang).get("vectors", {})
    prepositional = {
        f"{kind}:{own}": f"{kind}:{shared}"
        for own, shared in rules.get("prepositions", {}).items()
        for kind in PREPOSITIONAL_FAMILIES
    }
    return prepositional | rules.get("relations", {})


def scaled(threshold: int, model: MonolingualModel) -> int:
    share = min(int(model.vocabulary.counts.sum()) / PAPER_TOKENS, 1)
    return max(round(threshold * share**0.6), 1)


def _citius(settings: CitiusSettings, job: Job) -> Counts:
    from cotrans.contexts import bilingual
    from cotrans.lake.sizing import size_shuffles

    models = job.models()
    sizes = [int(model.vocabulary.counts.sum()) for model in models]
    size_shuffles(job.spark, 3 * max(sizes))
    links = [bilingual.transfer(job.read("triples", m.lang), _rules(job, m.lang)) for m in models]
    kept = bilingual.drop_weak_contexts(
        bilingual.seed_contexts(links[0], links[1], _seed(job, models)),
        min_count=settings.min_context_count or min(scaled(PAPER_CONTEXT_COUNT, m) for m in models),
        imbalance=settings.imbalance,
        size_ratio=sizes[0] / sizes[1],
    )
    job.write(BILINGUAL_CONTEXTS, kept)
    names = job.table(BILINGUAL_CONTEXTS.name)
    contexts = job.read(BILINGUAL_CONTEXTS.name)

    def rows(number: int, half: str) -> "DataFrame":
        from pyspark.sql import functions as F

        model = models[number]
        least = settings.min_word_count or scaled(PAPER_WORD_COUNT, model)
        words = job.read("words", model.lang).where(F.col("count") >= least)
        relevant = bilingual.relevant_contexts(
            links[number], words, contexts, side=half, limit=settings.top
        )
        return relevant.withColumn("lang", F.lit(model.lang))

    job.write(BILINGUAL_SPACE, rows(0, "source").unionByName(rows(1, "target")))
    return write_citius(job.folder, models, names, job.table(BILINGUAL_SPACE.name))


def _rules(job: Job, lang: str) -> "DataFrame":
    rules = transfer_rules(lang)
    columns = {"relation": list(rules), "shared": list(rules.values())}
    return job.spark.createDataFrame(
        pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
    )


def _seed(job: Job, models: list[MonolingualModel]) -> "DataFrame":
    columns, pairs = {}, SeedArrays(job.shared("seed")).pairs
    for name, model, words in zip(("source", "target"), models, pairs.T, strict=True):
        columns[name], columns[f"{name}_pos"] = model.vocabulary.decode(words)
    return job.spark.createDataFrame(pa.table(columns))


def _lexicon(job: Job) -> Counts:
    first, second = job.models()
    rows = pa.concat_tables(
        lexicon_rows(source, target, LEAST_TABLE_CONFIDENCE)
        for source, target in ((first, second), (second, first))
    )
    job.write(LEXICON, job.spark.createDataFrame(rows))
    return {"translations": len(rows)}
