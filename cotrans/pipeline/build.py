"""Which stages a command runs, and in what order."""

from collections.abc import Sequence

from cotrans.errors import CotransError
from cotrans.lake.session import SessionOptions
from cotrans.languages.schema import check_description
from cotrans.pipeline.export import export_stages
from cotrans.pipeline.extract import extract_stages
from cotrans.pipeline.recipe import Recipe
from cotrans.pipeline.runner import run
from cotrans.pipeline.schedule import limited_blas
from cotrans.pipeline.space import space_stages
from cotrans.pipeline.stage import Stage
from cotrans.pipeline.vectors import vector_stages
from cotrans.store import Store

PARTS = ("extract", "vectors", "space", "export")


def extract(recipe: Recipe, lang: str) -> None:
    check_description(lang)
    stages = corpus_stages(recipe, [lang])
    store, options = open_store(recipe, stages)
    run(store, stages, options)


def build(recipe: Recipe, parts: Sequence[str] = PARTS) -> None:
    """Run these parts of a build. The last one, export, publishes the model."""
    if unknown := [part for part in parts if part not in PARTS]:
        raise CotransError(f"Unknown part {unknown[0]!r}. The parts are: {', '.join(PARTS)}.")
    languages = languages_of(recipe)
    for lang in languages:
        check_description(lang)
    if not recipe.dictionary:
        raise CotransError(
            "A build needs a seed dictionary. Give --dictionary FILE, or fetch one with: "
            f"cotrans download --dictionary {'-'.join(languages)}"
        )
    plan = {
        "extract": corpus_stages(recipe, languages) if "extract" in parts else [],
        "vectors": vector_stages(languages, recipe.dictionary, recipe.vectors),
        "space": space_stages(languages, recipe.citius),
        "export": export_stages(languages, recipe.phrasebook),
    }
    model = [stage for stages in plan.values() for stage in stages if stage.exported]
    stages = [stage for part in PARTS if part in parts for stage in plan[part]]
    models = {"-".join(languages): model} if "export" in parts else {}
    store, options = open_store(recipe, stages)
    with limited_blas():
        run(store, stages, options, models=models)


def corpus_stages(recipe: Recipe, languages: Sequence[str]) -> list[Stage]:
    return [
        stage
        for lang in languages
        for stage in extract_stages(lang, recipe.corpus.get(lang, []), recipe.extract)
    ]


def languages_of(recipe: Recipe) -> list[str]:
    if len(recipe.corpus) != 2:
        raise CotransError(
            f"A build needs corpora in two languages (given: {', '.join(recipe.corpus) or 'none'})"
            ". Give them as in: --corpus en=PATH --corpus es=PATH"
        )
    # The order in which they were typed must not make another model.
    return sorted(recipe.corpus)


def open_store(recipe: Recipe, stages: Sequence[Stage] = ()) -> tuple[Store, SessionOptions]:
    """Return the store, and the options with which Spark starts if these stages have work."""
    store = Store(recipe.store)
    store.refuse_pack()
    inputs = {
        uri: size for stage in stages for uri, (size, _) in stage.settings.get("inputs", {}).items()
    }
    uses_s3 = any(uri.startswith("s3") for uri in [store.files.uri(""), *inputs])
    return store, SessionOptions(recipe.spark, uses_s3, sum(inputs.values()) if inputs else None)
