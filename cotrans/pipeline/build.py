"""Which stages a command runs, and in what order."""

from cotrans.lake.session import recipe_properties
from cotrans.pipeline.extract import extract_stages
from cotrans.pipeline.recipe import Recipe
from cotrans.pipeline.runner import run
from cotrans.store import Store


def extract(recipe: Recipe, lang: str) -> None:
    recipe_properties.update(recipe.spark)
    stages = extract_stages(lang, recipe.corpus.get(lang, []), recipe.extract)
    run(Store(recipe.store), [[stage] for stage in stages])
