"""cotrans build"""

from pathlib import Path
from typing import Annotated

import typer

from cotrans.cli.building import ConfOption, EngineOption, ForceOption, RecipeStoreOption, TopOption
from cotrans.cli.options import by_language
from cotrans.extras import require_build


def command(
    corpus: Annotated[
        list[str] | None,
        typer.Option(metavar="LANG=PATH", help="A file, folder, glob or URI. May be repeated."),
    ] = None,
    dictionary: Annotated[
        list[str] | None,
        typer.Option(help="A table, Apertium's .dix or FreeDict's TEI. May be repeated."),
    ] = None,
    store: RecipeStoreOption = None,
    conf: ConfOption = None,
    top: TopOption = None,
    engine: EngineOption = None,
    vectors: Annotated[
        list[str] | None,
        typer.Option(metavar="LANG=FILE", help="Pretrained vectors, in place of training."),
    ] = None,
    exclude_gold: Annotated[
        list[Path] | None, typer.Option(help="Remove this gold file's words from the dictionary.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PART", help="Run only extract, vectors, space or export."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Build a store from two corpora and dictionaries. Stages that are up to date are skipped."""
    require_build()
    from cotrans.pipeline.build import PARTS, build
    from cotrans.pipeline.recipe import load_recipe

    flags = {
        "store": store,
        "dictionary": dictionary or None,
        "extract.top": top,
        "extract.engine": engine,
        "extract.force": force or None,
        "vectors.exclude_gold": exclude_gold or None,
        **{f"corpus.{lang}": paths for lang, paths in by_language("--corpus", corpus).items()},
        **{
            f"vectors.pretrained.{lang}": paths[-1]
            for lang, paths in by_language("--vectors", vectors).items()
        },
    }
    build(load_recipe(conf, flags), only or PARTS)
