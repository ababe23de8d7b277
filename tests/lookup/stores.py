"""Copies of the demo store that a test may change, and facts read from its tables."""

import json
import shutil
from pathlib import Path

import pyarrow.compute as pc

from cotrans.store import Store


def copy_of(store: Path, folder: Path) -> Path:
    left_out = shutil.ignore_patterns("work", "glossaries")
    return Path(shutil.copytree(store, folder / "store", ignore=left_out))


def edit_manifest(store: Path, change) -> None:
    manifest = json.loads((store / "manifest.json").read_bytes())
    change(manifest)
    Store(store).files.write("manifest.json", json.dumps(manifest).encode())


def without_model(store: Path, folder: Path) -> Path:
    """Return the store as `extract` left it."""

    def forget(manifest):
        kept = ("parse", "count", "rank")
        stages = {name: run for name, run in manifest["stages"].items() if name.endswith(kept)}
        manifest.update(stages=stages, models={})

    copy = copy_of(store, folder)
    shutil.rmtree(copy / "model")
    edit_manifest(copy, forget)
    return copy


def common_triples(store: Path, relation: str, lang: str = "en") -> list[dict]:
    """Return a relation's rows of `triples` that hold no name, commonest first."""
    table = Store(store).table("triples", lang).dataset().to_table()
    plain = (pc.field("head_pos") != "PROPN") & (pc.field("dependent_pos") != "PROPN")
    order = [("count", "descending"), ("head", "ascending"), ("dependent", "ascending")]
    return table.filter(plain & (pc.field("relation") == relation)).sort_by(order).to_pylist()


def common_words(store: Path, pos: str, lang: str = "en") -> list[str]:
    table = Store(store).table("words", lang).read(["lemma", "count"], pc.field("pos") == pos)
    return table.sort_by([("count", "descending"), ("lemma", "ascending")])["lemma"].to_pylist()


DOCUMENT = """Each heat pump has a copper coil. The heat pumps were installed last year.
We cleaned the copper coil, and the heat pump ran again.
An engineer replaced the filter. The filter was replaced in May, and we replace the filter often.
The solar water heater leaked. A new solar water heater arrived from Madrid.
"""
