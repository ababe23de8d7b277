"""The pair's stages on Spark: the 2017 paper's space, and the induced lexicon as a table."""

from functools import partial
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from cotrans.lake.schemas import BILINGUAL_CONTEXTS, BILINGUAL_SPACE, LEXICON
from cotrans.languages import describe
from cotrans.model.monolingual import MonolingualModel
from cotrans.pipeline.bilingual import Counts, Languages, each, seed_pairs, sides_of
from cotrans.pipeline.stage import Job, Stage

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


def space_stages(languages: Languages, settings: CitiusSettings) -> list[Stage]:
    return [citius_stage(languages, settings), lexicon_table_stage(languages)]


def citius_stage(languages: Languages, settings: CitiusSettings) -> Stage:
    pair = "-".join(languages)
    rules = [transfer_rules(lang) for lang in languages]
    chosen = {"version": VERSION, "rules": rules} | settings.model_dump()
    needs = [*each(languages, "count", "vocabulary"), f"{pair}/seed"]
    work = partial(_write_citius, languages, settings)
    return Stage(f"{pair}/citius", chosen, needs, work, exported=True, on_spark=True)


def lexicon_table_stage(languages: Languages) -> Stage:
    pair = "-".join(languages)
    work = partial(_write_lexicon_table, languages)
    needs = [f"{pair}/lexicon"]
    return Stage(f"{pair}/lexicon_table", {"version": VERSION}, needs, work, on_spark=True)


def transfer_rules(lang: str) -> dict[str, str]:
    """Return the shared relation that each of a language's relations counts as."""
    rules = describe(lang).get("vectors", {})
    prepositional = {
        f"{kind}:{own}": f"{kind}:{shared}"
        for own, shared in rules.get("prepositions", {}).items()
        for kind in ("nmod", "obl")
    }
    return prepositional | rules.get("relations", {})


def scaled(threshold: int, side: MonolingualModel) -> int:
    share = min(int(side.vocabulary.counts.sum()) / PAPER_TOKENS, 1)
    return max(round(threshold * share**0.6), 1)


def _write_citius(languages: Languages, settings: CitiusSettings, job: Job) -> Counts:
    from cotrans.contexts import bilingual
    from cotrans.lake.sizing import size_shuffles
    from cotrans.vectors.citius import export_citius

    sides = sides_of(job, languages)
    sizes = [int(side.vocabulary.counts.sum()) for side in sides]
    size_shuffles(job.spark, 3 * max(sizes))
    links = [bilingual.transfer(job.read("triples", lang), _rules(job, lang)) for lang in languages]
    kept = bilingual.drop_weak_contexts(
        bilingual.seed_contexts(links[0], links[1], _seed(job, sides)),
        min_count=settings.min_context_count or min(scaled(PAPER_CONTEXT_COUNT, s) for s in sides),
        imbalance=settings.imbalance,
        size_ratio=sizes[0] / sizes[1],
    )
    job.write(BILINGUAL_CONTEXTS, kept)
    names = job.table(BILINGUAL_CONTEXTS.name, job.stage.scope)
    contexts = job.read(BILINGUAL_CONTEXTS.name, job.stage.scope)

    def rows(number: int, half: str) -> "DataFrame":
        from pyspark.sql import functions as F

        side = sides[number]
        least = settings.min_word_count or scaled(PAPER_WORD_COUNT, side)
        words = job.read("words", side.lang).where(F.col("count") >= least)
        relevant = bilingual.relevant_contexts(
            links[number], words, contexts, side=half, limit=settings.top
        )
        return relevant.withColumn("lang", F.lit(side.lang))

    job.write(BILINGUAL_SPACE, rows(0, "source").unionByName(rows(1, "target")))
    return export_citius(job.folder, sides, names, job.table(BILINGUAL_SPACE.name, job.stage.scope))


def _rules(job: Job, lang: str) -> "DataFrame":
    import pyarrow as pa

    rules = transfer_rules(lang)
    columns = {"relation": list(rules), "shared": list(rules.values())}
    return job.spark.createDataFrame(
        pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
    )


def _seed(job: Job, sides: list[MonolingualModel]) -> "DataFrame":
    import pyarrow as pa

    columns = {}
    for name, side, words in zip(("source", "target"), sides, seed_pairs(job).T, strict=True):
        columns[name], columns[f"{name}_pos"] = side.vocabulary.decode(words)
    return job.spark.createDataFrame(pa.table(columns))


def _write_lexicon_table(languages: Languages, job: Job) -> Counts:
    import pyarrow as pa

    from cotrans.lookup.lexicon import lexicon_rows

    first, second = sides_of(job, languages)
    rows = pa.concat_tables(
        lexicon_rows(source, target, LEAST_TABLE_CONFIDENCE)
        for source, target in ((first, second), (second, first))
    )
    job.write(LEXICON, job.spark.createDataFrame(rows))
    return {"translations": len(rows)}
