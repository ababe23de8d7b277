"""cotrans upgrade"""

from cotrans.cli.building import ConfOption, RecipeStoreOption


def command(store: RecipeStoreOption = None, conf: ConfOption = None) -> None:
    """Add the positional index to an older release's store, from its own tables."""
    from cotrans.pipeline.build import open_store
    from cotrans.pipeline.recipe import load_recipe
    from cotrans.pipeline.upgrade import upgrade

    opened, options = open_store(load_recipe(conf, {"store": store}))
    pairs = upgrade(opened, options)
    print(f"Indexed {', '.join(pairs)}." if pairs else f"{opened} is up to date.")
