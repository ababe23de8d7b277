"""Where a store keeps things, and what it has published."""

import re
import shlex
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.store.manifest import Manifest, read_manifest
from cotrans.store.tables import Snapshot

DEFAULT_STORE = "./cotrans-store"


class Store:
    """A store's folder. Making one touches nothing on disk."""

    def __init__(self, location: str | Path = DEFAULT_STORE) -> None:
        if "://" in str(location):
            raise CotransError(
                f"{location} is a URI, and a store must be a folder. On a cluster, give a path "
                "that every machine has mounted."
            )
        self.root = Path(location).expanduser().resolve()
        # Hadoop and deltalake disagree on what these mean in a path.
        if odd := re.search(r"%[0-9A-Fa-f]{2}|[\\:]", str(self.root)):
            raise CotransError(f"A store's path cannot hold {odd[0]!r}. Choose another folder.")
        if self.root.is_file():
            raise CotransError(f"{location} is a file, and a store is a folder.")
        self.manifest_path = self.root / "manifest.json"

    def __str__(self) -> str:
        return shlex.quote(str(self.root))

    def manifest(self) -> Manifest:
        return read_manifest(self.manifest_path)

    def table_path(self, name: str) -> Path:
        return self.root / "tables" / name

    def table(self, name: str, scope: str) -> Snapshot:
        """Return a language's or a pair's published rows of a table."""
        versions = {
            stage.split("/")[0]: result.tables[name]
            for stage, result in self.manifest().stages.items()
            if name in result.tables
        }
        if scope not in versions:
            command = f"extract --lang {scope} --input PATH" if "-" not in scope else "build ..."
            raise CotransError(
                f"{self} has no {name} for {scope!r} (it has {', '.join(versions) or 'none'}). "
                f"Build them with: cotrans {command} --store {self}"
            )
        return Snapshot(self.table_path(name), versions[scope], scope)

    def model_folder(self, source: str, target: str | None = None) -> Path:
        """Return the model that holds both languages; with one language, any that holds it."""
        models = self.manifest().models
        for pair, folder in sorted(models.items()):
            if {source, target or source} <= set(pair.split("-")):
                return self.root / folder
        other = target if target not in (None, source) else "es" if source == "en" else "en"
        raise CotransError(
            f"{self} has no model for {source}-{other} (it has {', '.join(models) or 'none'}). "
            f"Build one with: cotrans build --corpus {source}=PATH --corpus {other}=PATH "
            f"--dictionary FILE --store {self}"
        )
