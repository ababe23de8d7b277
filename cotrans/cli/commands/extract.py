"""cotrans extract"""

from typing import Annotated

import typer

from cotrans.cli.building import ConfOption, EngineOption, ForceOption, RecipeStoreOption, TopOption
from cotrans.cli.options import LangOption
from cotrans.extras import require_build


def command(
    lang: LangOption,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", help="A file, folder, glob or URI. More may follow it."),
    ] = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    store: RecipeStoreOption = None,
    conf: ConfOption = None,
    top: TopOption = None,
    engine: EngineOption = None,
    model: Annotated[str | None, typer.Option(help="A spaCy model's name or folder.")] = None,
    force: ForceOption = False,
) -> None:
    """Parse a corpus, count and score its dependencies, and keep each word's top contexts."""
    from cotrans.languages import language_code

    require_build()
    from cotrans.pipeline.build import extract
    from cotrans.pipeline.recipe import load_recipe

    lang = language_code(lang)
    flags = {
        "store": store,
        f"corpus.{lang}": [*(inputs or []), *(more or [])] or None,
        "extract.top": top,
        "extract.engine": engine,
        "extract.force": force or None,
        f"extract.models.{lang}": model,
    }
    extract(load_recipe(conf, flags), lang)
