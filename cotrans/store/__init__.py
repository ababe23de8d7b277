"""Where a store keeps things, and what it has published."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.store.files import Files
from cotrans.store.integrity import model_damage
from cotrans.store.manifest import FORMAT_VERSION, MANIFEST, Manifest, encoded, parse_manifest
from cotrans.store.tables import Snapshot

DEFAULT_STORE = "./cotrans-store"
IN_CATALOG = re.compile(r"(?P<schema>[A-Za-z_]\w*\.[A-Za-z_]\w*)(?:@(?P<folder>.+))?", re.A)


class Store:
    """A folder, a URI, or `catalog.schema@FOLDER`. Making one writes nothing to it."""

    def __init__(self, location: str | Path = DEFAULT_STORE) -> None:
        self.schema, place = split_location(location)
        self.location = f"{self.schema}@{place}" if self.schema else place
        self.is_remote = bool(self.schema) or "://" in place
        if self.is_remote:
            from cotrans.store.remote import RemoteFiles

            self.files: Files = RemoteFiles(place)
        else:
            self.files = Files(Path(place))
        self.root = self.files.root

    def __str__(self) -> str:
        return shlex.quote(self.location)

    def manifest(self) -> Manifest:
        return parse_manifest(self.files.read(MANIFEST), self.files.uri(MANIFEST))

    def raise_format(self) -> None:
        """Mark an older store as of today's format, so that older releases refuse it."""
        if self.manifest().format_version < FORMAT_VERSION:
            with self.files.lock("manifest"):
                raised = replace(self.manifest(), format_version=FORMAT_VERSION)
                self.files.write(MANIFEST, encoded(raised))

    def table_path(self, name: str) -> str:
        return self.files.uri(f"tables/{name}")

    def table(self, name: str, scope: str) -> Snapshot:
        """Return a language's or a pair's published rows of a table."""
        version = self.published_version(name, scope)
        if self.schema:
            raise CotransError(
                f"{self.schema}.{name} is in a catalog, which only Spark can read. Query it in "
                "SQL, or finish a model with: cotrans build"
            )
        return Snapshot(self.table_path(name), version, scope)

    def published_version(self, name: str, scope: str) -> int:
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
        return versions[scope]

    def model_folder(self, source: str, target: str | None = None) -> Path:
        """Return the model that holds both languages; with one, the freshest that holds it."""
        manifest = self.manifest()
        models = manifest.models
        holders = [pair for pair in models if {source, target or source} <= set(pair.split("-"))]
        if holders:
            return self._whole_model(manifest, max(holders, key=manifest.finished))
        other = target if target not in (None, source) else "es" if source == "en" else "en"
        raise CotransError(
            f"{self} has no model for {source}-{other} (it has {', '.join(models) or 'none'}). "
            f"Build one with: cotrans build --corpus {source}=PATH --corpus {other}=PATH "
            f"--dictionary FILE --store {self}"
        )

    def _whole_model(self, manifest: Manifest, pair: str) -> Path:
        build, local = manifest.models[pair].removesuffix(f"/{pair}"), Files(self.root)
        damage = model_damage(local, manifest, pair)
        if damage and self.is_remote:
            # The copy in the cache is not there yet, or only that copy may be damaged.
            damage = model_damage(self.files, manifest, pair)
            if not damage:
                self.files.fetch(build, is_whole=lambda: not model_damage(local, manifest, pair))
        if damage:
            raise CotransError(
                f"The {pair} model of {self} is damaged: {damage[0]}. Run the same cotrans build "
                "again to repair it."
            )
        return self.root / manifest.models[pair]


def split_location(location: str | Path) -> tuple[str | None, str]:
    """Return the catalog's schema, if there is one, and the absolute folder or URI."""
    place, schema = str(location), None
    if not place.strip():
        raise CotransError("The store's location is empty. Give a folder after --store.")
    if isinstance(location, str) and (found := IN_CATALOG.fullmatch(place)):
        if found["folder"]:
            schema, place = found["schema"], found["folder"]
        elif not Path(place).exists():
            raise CotransError(
                f"{place} could be a catalog's schema or a new folder. For the schema, add a "
                f"folder for the model: --store {place}@FOLDER. For the folder: --store ./{place}"
            )
    place = re.sub(r"^file:(//)?(?=/)", "", place)
    if "://" in place:
        return schema, re.sub("^s3[an]:", "s3:", place).rstrip("/")
    folder = Path(place).expanduser().resolve()
    # Hadoop and deltalake disagree on what these mean in a path.
    if odd := re.search(r"%[0-9A-Fa-f]{2}|[\\:]", str(folder)):
        raise CotransError(f"A store's path cannot hold {odd[0]!r}. Choose another folder.")
    if folder.is_file():
        raise CotransError(f"{place} is a file, and a store is a folder.")
    return schema, str(folder)
