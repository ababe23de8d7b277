"""The stages that export what `translate` needs: pairs, examples and usage vectors."""

from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from cotrans.model.pairs import Pairs
from cotrans.model.writers.examples import COLUMNS, sampled, write_examples
from cotrans.model.writers.pairs import write_pairs, write_slots
from cotrans.pipeline.index import index_stage
from cotrans.pipeline.stage import Counts, Job, Stage, stages_of
from cotrans.progress import progress_bar
from cotrans.store.boilerplate import BOILERPLATE_COLUMNS, without_boilerplate
from cotrans.store.tables import regrouped

PAIRS_VERSION, EXAMPLES_VERSION, USAGE_VERSION = 2, 4, 7
SENTENCES_AT_ONCE = 80_000


class ExportSettings(BaseModel):
    """The caps bound the model's size, and the build's memory, for any corpus."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    pairs: int = Field(default=6_000_000, gt=0, le=2**24)  # a language; the commonest are kept
    sentences: PositiveInt = 4_000_000  # a language; a larger corpus is sampled
    sentences_per_pair: PositiveInt = 100
    usage_dimensions: PositiveInt = 64


def export_stages(languages: Sequence[str], settings: ExportSettings) -> list[Stage]:
    return [
        *(pairs_stage(lang, settings) for lang in languages),
        *(examples_stage(lang, settings) for lang in languages),
        usage_stage("-".join(languages), settings),
        *map(index_stage, languages),
    ]


def pairs_stage(lang: str, settings: ExportSettings) -> Stage:
    chosen = {"version": PAIRS_VERSION, "pairs": settings.pairs}
    needs = stages_of(lang, "count", "rank", "vocabulary")
    return Stage(f"{lang}/pairs", chosen, needs, partial(_pairs, settings), exported=True)


def _pairs(settings: ExportSettings, job: Job) -> Counts:
    (model,) = job.models()
    pairs = write_pairs(job.folder, job.table("triples"), model.vocabulary, settings.pairs)
    contexts = job.table("contexts")
    slots = write_slots(job.folder / "slots", contexts, Pairs(job.folder), model.vocabulary)
    return {"pairs": pairs, "slots": slots}


def examples_stage(lang: str, settings: ExportSettings) -> Stage:
    chosen = settings.model_dump(include={"sentences", "sentences_per_pair"})
    chosen["version"] = EXAMPLES_VERSION
    needs = stages_of(lang, "parse", "count", "vocabulary", "pairs")
    return Stage(f"{lang}/examples", chosen, needs, partial(_examples, settings), exported=True)


def _examples(settings: ExportSettings, job: Job) -> Counts:
    (model,) = job.models()
    sentences = job.table("sentences")
    total = sentences.dataset().count_rows()
    boilerplate = job.table("boilerplate").read(BOILERPLATE_COLUMNS)
    documents = job.table("documents").read(["document_id", "title"])

    def tables() -> Iterator[pa.Table]:
        with progress_bar(job.stage.name, total=total, unit="sentences") as bar:
            for table in regrouped(sentences.batches(COLUMNS), SENTENCES_AT_ONCE):
                bar.update(len(table))
                yield without_boilerplate(sampled(table, settings.sentences / total), boilerplate)

    return write_examples(job.folder, tables(), documents, model, settings.sentences_per_pair)


def usage_stage(pair: str, settings: ExportSettings) -> Stage:
    chosen = {"version": USAGE_VERSION, "dimensions": settings.usage_dimensions}
    needs = stages_of(pair, "vocabulary", "pairs", "examples")
    needs += [f"{pair}/{name}" for name in ("align", "lexicon", "meanings")]
    return Stage(f"{pair}/usage", chosen, needs, partial(_usage, settings), exported=True)


def _usage(settings: ExportSettings, job: Job) -> Counts:
    from cotrans.vectors.sif import write_usage

    first, second = job.models()
    sizes = write_usage(job.folder, first, second, settings.usage_dimensions)
    return {f"{first.lang} vectors": sizes[0], f"{second.lang} vectors": sizes[1]}
