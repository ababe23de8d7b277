"""The stages that export what `translate` needs: pairs, examples and usage vectors."""

from functools import partial
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from cotrans.pipeline.stage import Job, Stage

if TYPE_CHECKING:
    import pyarrow as pa

PAIRS_VERSION, EXAMPLES_VERSION, USAGE_VERSION = 2, 3, 6
SENTENCES_AT_ONCE = 80_000


class PhrasebookSettings(BaseModel):
    """The caps bound the model's size, and the build's memory, for any corpus."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    pairs: int = Field(default=6_000_000, gt=0, le=2**24)  # a language; the commonest are kept
    sentences: PositiveInt = 4_000_000  # a language; a larger corpus is sampled
    sentences_per_pair: PositiveInt = 100
    usage_dimensions: PositiveInt = 64


def export_stages(languages: tuple[str, str], settings: PhrasebookSettings) -> list[Stage]:
    return [
        *(pairs_stage(lang, settings) for lang in languages),
        *(examples_stage(lang, settings) for lang in languages),
        usage_stage(languages, settings),
    ]


def pairs_stage(lang: str, settings: PhrasebookSettings) -> Stage:
    needs = [f"{lang}/{name}" for name in ("count", "rank", "vocabulary")]
    work = partial(_write_pairs, lang, settings)
    chosen = {"version": PAIRS_VERSION, "pairs": settings.pairs}
    return Stage(f"{lang}/pairs", chosen, needs, work, exported=True)


def examples_stage(lang: str, settings: PhrasebookSettings) -> Stage:
    needs = [f"{lang}/{name}" for name in ("parse", "count", "vocabulary", "pairs")]
    work = partial(_write_examples, lang, settings)
    chosen = settings.model_dump(include={"sentences", "sentences_per_pair"})
    chosen["version"] = EXAMPLES_VERSION
    return Stage(f"{lang}/examples", chosen, needs, work, exported=True)


def usage_stage(languages: tuple[str, str], settings: PhrasebookSettings) -> Stage:
    pair = "-".join(languages)
    needs = [f"{pair}/{name}" for name in ("align", "lexicon", "meanings")]
    needs += [f"{lang}/examples" for lang in languages]
    work = partial(_write_usage, languages, settings)
    chosen = {"version": USAGE_VERSION, "dimensions": settings.usage_dimensions}
    return Stage(f"{pair}/usage", chosen, needs, work, exported=True)


def _write_pairs(lang: str, settings: PhrasebookSettings, job: Job) -> dict[str, int]:
    from cotrans.model.pairs import Pairs
    from cotrans.model.vocabulary import Vocabulary
    from cotrans.model.writers.pairs import write_pairs, write_slots

    vocabulary = Vocabulary(job.folder_of(f"{lang}/vocabulary"))
    pairs = write_pairs(job.folder, job.table("triples", lang), vocabulary, settings.pairs)
    contexts = job.table("contexts", lang)
    slots = write_slots(job.folder / "slots", contexts, Pairs(job.folder), vocabulary)
    return {"pairs": pairs, "slots": slots}


def _write_examples(lang: str, settings: PhrasebookSettings, job: Job) -> dict[str, int]:
    from cotrans.model.monolingual import MonolingualModel
    from cotrans.model.writers.examples import COLUMNS, sampled, write_examples
    from cotrans.progress import progress_bar
    from cotrans.store.tables import regrouped

    sentences = job.table("sentences", lang)
    total = sentences.dataset().count_rows()
    boilerplate = job.table("boilerplate", lang).read(["pattern", "example_id"])
    documents = job.table("documents", lang).read(["document_id", "title"])
    model = MonolingualModel(job.folder_of, lang, lang)
    with progress_bar(f"{lang}/examples", total=total, unit="sentences") as bar:

        def drawn(table: "pa.Table") -> "pa.Table":
            bar.update(len(table))
            return sampled(table, settings.sentences / total, boilerplate)

        tables = map(drawn, regrouped(sentences.batches(COLUMNS), SENTENCES_AT_ONCE))
        return write_examples(job.folder, tables, documents, model, settings.sentences_per_pair)


def _write_usage(
    languages: tuple[str, str], settings: PhrasebookSettings, job: Job
) -> dict[str, int]:
    from cotrans.model.monolingual import MonolingualModel
    from cotrans.model.writers.usage import write_usage

    first, second = (MonolingualModel(job.folder_of, job.stage.scope, lang) for lang in languages)
    sizes = write_usage(job.folder, first, second, settings.usage_dimensions)
    return {f"{lang} vectors": size for lang, size in zip(languages, sizes, strict=True)}
