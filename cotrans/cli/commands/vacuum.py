"""cotrans vacuum"""

from typing import Annotated

import typer

from cotrans.cli.building import ConfOption, RecipeStoreOption


def command(
    store: RecipeStoreOption = None,
    conf: ConfOption = None,
    keep_days: Annotated[
        int, typer.Option(min=0, max=36500, help="Keep table versions for this many days.")
    ] = 45,
    table: Annotated[list[str] | None, typer.Option(help="Only this table.")] = None,
) -> None:
    """Compact the tables, and delete the files that only old versions use."""
    from cotrans.pipeline.build import open_store
    from cotrans.pipeline.recipe import load_recipe
    from cotrans.pipeline.vacuum import vacuum

    opened, options = open_store(load_recipe(conf, {"store": store}))
    vacuum(opened, options, keep_days=keep_days, tables=table or ())
