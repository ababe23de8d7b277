"""A whole build on the small corpus that comes with the package."""

from pathlib import Path

from cotrans.errors import CotransError
from cotrans.pipeline.build import build
from cotrans.pipeline.ledger import Ledger
from cotrans.pipeline.recipe import Recipe
from cotrans.store import Store

CORPUS = Path(__file__).parents[1] / "demo"
LANGUAGES = ("en", "es")
MARKER = "DEMO.txt"


def demo_recipe(store: str | Path) -> Recipe:
    return Recipe(
        store=str(store),
        corpus={lang: [str(CORPUS / f"{lang}.jsonl")] for lang in LANGUAGES},
        dictionary=[str(CORPUS / "dictionary.tsv")],
    )


def build_demo(location: str | Path) -> None:
    """Build or finish the demo in a folder that holds nothing else."""
    store = Store(location)
    store.refuse_pack()
    if store.is_remote:
        raise CotransError(f"The demo is built in a folder on this machine, and not in {store}.")
    if store.root.exists() and any(store.root.iterdir()) and not is_demo(store):
        raise CotransError(
            f"{store} holds something other than the demo, which would replace it. "
            "Give --store a new or empty folder."
        )
    store.files.write(MARKER, b"Made by `cotrans demo`.\n")
    build(demo_recipe(store.location))


def is_demo(store: Store) -> bool:
    """The marker is not enough: a real corpus may have been built over a demo since."""
    if not store.files.exists(MARKER):
        return False
    ours = tuple(f"/cotrans/demo/{lang}.jsonl" for lang in LANGUAGES)
    parses = [result for name, result in store.manifest().stages.items() if name.endswith("/parse")]
    parses += filter(None, (Ledger(store).recorded(f"{lang}/parse") for lang in LANGUAGES))
    return all(uri.endswith(ours) for parse in parses for uri in parse.settings["inputs"])
