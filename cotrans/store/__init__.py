"""Where a store keeps things, and what it has published."""

import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.store.files import Files
from cotrans.store.integrity import model_damage
from cotrans.store.manifest import FORMAT_VERSION, MANIFEST, Manifest, encoded, parse_manifest
from cotrans.store.pack import PackFiles, is_pack
from cotrans.store.tables import Snapshot

DEFAULT_STORE = "./cotrans-store"
IN_CATALOG = re.compile(r"(?P<schema>[A-Za-z_]\w*\.[A-Za-z_]\w*)(?:@(?P<folder>.+))?", re.A)
_PLAIN_ON_WINDOWS = re.compile(r"[\w:\\/.-]+")


class Store:
    """A folder, a URI, `catalog.schema@FOLDER`, or a pack. Making one writes nothing to it."""

    def __init__(self, location: str | Path = DEFAULT_STORE) -> None:
        self.schema, place = split_location(location)
        self.location = f"{self.schema}@{place}" if self.schema else place
        self.is_remote = bool(self.schema) or "://" in place
        self.is_pack = not self.is_remote and Path(place).is_file()
        if self.is_remote:
            from cotrans.store.remote import RemoteFiles

            self.files: Files = RemoteFiles(place)
        else:
            self.files = (PackFiles if self.is_pack else Files)(Path(place))
        self.root = self.files.root

    def __str__(self) -> str:
        """Quote the location as this system's shell would need it."""
        if os.name == "nt":
            return (
                self.location
                if _PLAIN_ON_WINDOWS.fullmatch(self.location)
                else f'"{self.location}"'
            )
        return shlex.quote(self.location)

    def manifest(self) -> Manifest:
        return parse_manifest(self.files.read(MANIFEST), self.files.uri(MANIFEST))

    def refuse_pack(self) -> None:
        """Raise if this is a pack, for work that needs a store's tables or changes its model."""
        if self.is_pack:
            raise CotransError(
                f"{self} is a pack, which holds a finished model and no tables. Give --store a "
                "store's folder."
            )

    def raise_format(self) -> None:
        """Mark an older store as of today's format, so that older releases refuse it."""
        if not self.is_pack and self.manifest().format_version < FORMAT_VERSION:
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
        if self.is_pack:
            raise self._not_packed(repr(scope))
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
        if self.is_pack:
            raise self._not_packed(f"{source}-{other}")
        if not (self.is_remote or self.root.exists()):
            raise CotransError(
                f"There is no store at {self}. Give another --store, or build one from Wikipedia "
                "with: cotrans start\nTo use your own corpora instead, see: cotrans build --help"
            )
        raise CotransError(
            f"{self} has no model for {source}-{other} (it has {', '.join(models) or 'none'}). "
            f"Build one with: cotrans build --corpus {source}=PATH --corpus {other}=PATH "
            f"--dictionary FILE --store {self}"
        )

    def _not_packed(self, what: str) -> CotransError:
        held = ", ".join(self.manifest().models)
        return CotransError(f"{self} is a pack of {held}, and has nothing for {what}.")

    def _whole_model(self, manifest: Manifest, pair: str) -> Path:
        if self.is_pack:
            return Path(self.location, manifest.models[pair])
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
                "\nIf it is meant to be a pack, there is no such file here."
            )
    place = re.sub(r"^file:(//)?(?=/)", "", place)
    if "://" in place:
        return schema, re.sub("^s3[an]:", "s3:", place).rstrip("/")
    folder = Path(place).expanduser().resolve()
    if folder.is_file():
        if schema or not is_pack(folder):
            raise CotransError(f"{place} is a file, and a store is a folder or a pack.")
        return None, str(folder)
    # Hadoop and deltalake disagree on what these mean in a path.
    if odd := re.search(r"%[0-9A-Fa-f]{2}|[\\:]", "/".join(folder.parts[1:])):
        raise CotransError(f"A store's path cannot hold {odd[0]!r}. Choose another folder.")
    return schema, str(folder)
