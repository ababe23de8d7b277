"""The three stages from a corpus to its contexts: parse, count and rank."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from os import PathLike

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt

from cotrans.corpus import records
from cotrans.corpus.sources import Source, find_sources
from cotrans.errors import CotransError
from cotrans.languages import describe
from cotrans.pipeline.origin import corpus_origin
from cotrans.pipeline.stage import Counts, Job, Stage, digest, stages_of
from cotrans.syntax.models import OUTPUT_VERSION, parser_signature

VERSION = 1


class ExtractSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    top: PositiveInt = 50
    min_count: PositiveInt = 1
    boilerplate_documents: NonNegativeInt = 20  # 0 counts every sentence
    engine: str = "compiled"
    models: dict[str, str] = {}
    round_megabytes: PositiveInt = 400  # of text for each task slot, between two checkpoints
    force: bool = False  # accept a much smaller corpus, and incomplete or mixed dumps


def extract_stages(lang: str, inputs: Sequence[str], settings: ExtractSettings) -> list[Stage]:
    stages = (
        parse_stage(lang, inputs, settings),
        count_stage(lang, settings),
        rank_stage(lang, settings),
    )
    # They keep every core busy, and with the driver's stages beside them memory would run short.
    return [replace(stage, on_spark=True, holds_back=True) for stage in stages]


def parse_stage(lang: str, inputs: Sequence[str], settings: ExtractSettings) -> Stage:
    sources, model = find_sources(inputs), settings.models.get(lang)
    rules = digest([describe(lang)["syntax"], OUTPUT_VERSION])[:12]
    parser = parser_signature(lang, model, settings.engine) if _has_text(sources) else rules
    chosen = {
        "version": VERSION,
        "parser": f"{VERSION}/{parser}",
        "reader": digest([records.OUTPUT_VERSION, describe(lang).get("corpus")])[:12],
        "inputs": {source.uri: [source.size, source.modified] for source in sources},
    }
    work = partial(_parse, sources, settings)
    check = partial(_check_sources, sources, inputs, lang, force=settings.force)
    return Stage(f"{lang}/parse", chosen, [], work, check=check, origin=corpus_origin(inputs))


def count_stage(lang: str, settings: ExtractSettings) -> Stage:
    chosen = {"version": VERSION, "boilerplate_documents": settings.boilerplate_documents}
    return Stage(f"{lang}/count", chosen, [f"{lang}/parse"], partial(_count, settings))


def rank_stage(lang: str, settings: ExtractSettings) -> Stage:
    chosen = {"version": VERSION, "top": settings.top, "min_count": settings.min_count}
    return Stage(
        f"{lang}/rank", chosen, stages_of(lang, "count", "parse"), partial(_rank, settings)
    )


def _has_text(sources: Sequence[Source]) -> bool:
    return any(source.format != "conllu" for source in sources)


def _check_sources(
    sources: Sequence[Source], inputs: Sequence[str], lang: str, *, force: bool
) -> None:
    from cotrans.corpus.dump_parts import check_dumps
    from cotrans.corpus.language_check import check_language

    if not force:
        check_dumps(sources, inputs)
    for source in sources:
        name = source.uri.rpartition("/")[2]
        if source.format != "delta" and (name.startswith(("_", ".")) or ":" in name):
            raise CotransError(
                f"Spark cannot read {source.uri}: its name starts with _ or ., or holds a colon. "
                "Rename it."
            )
        check_language(source, lang)


def _parse(sources: Sequence[Source], settings: ExtractSettings, job: Job) -> Counts:
    from cotrans.lake.shipping import ship_parser
    from cotrans.pipeline.parse import Parsing

    lang = job.stage.scope
    model: str | PathLike[str] | None = settings.models.get(lang)
    # A model that the user names is one that the executors have.
    if model is None and _has_text(sources):
        model = ship_parser(job.spark, lang)
    round_bytes = settings.round_megabytes << 20
    return Parsing(lang, sources, model, settings.engine, round_bytes, settings.force)(job)


def _count(settings: ExtractSettings, job: Job) -> Counts:
    from cotrans.pipeline.count import count_sentences

    return count_sentences(job, min_documents=settings.boilerplate_documents)


def _rank(settings: ExtractSettings, job: Job) -> Counts:
    from cotrans.pipeline.count import rank_triples

    return rank_triples(job, top=settings.top, min_count=settings.min_count)
