"""Write a store's model as one file, of a given size, that every query opens."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from cotrans.errors import CotransError
from cotrans.formats.output import check_output, replacing
from cotrans.packing.notice import credits, left_out, notice
from cotrans.packing.shrinking import TooSmallError, folder_size, shrink
from cotrans.store import Store
from cotrans.store.files import Files
from cotrans.store.manifest import MANIFEST, Manifest, encoded
from cotrans.store.pack import DESCRIPTION, NOTICE, PACK_FORMAT, write_members
from cotrans.terminology.termbase.journal import Journal, Revision
from cotrans.terminology.termbase.storage import JOURNAL, TermbaseStorage

# For the members' headers, the description and the manifest.
OVERHEAD = 100_000


def write_pack(
    store: Store,
    output: Path,
    languages: tuple[str, str],
    size: int,
    *,
    with_termbase: bool = False,
    licences: Mapping[str, str] = {},
    overwrite: bool = False,
) -> str:
    """Write a pack of at most `size` bytes, and return its notice. A model that fits goes whole.

    `licences` are texts by name, which the notice repeats.
    """
    store.refuse_pack()
    check_output(output, overwrite=overwrite)
    if output.exists() and not output.is_file():
        raise CotransError(f"{output} is a pipe or a device. Give a file's name.")
    model, manifest = store.model_folder(*languages), store.manifest()
    pair = model.name
    with TemporaryDirectory(prefix=".cotrans-pack-", dir=output.parent) as scratch:
        files = Files(Path(scratch, "top"))
        concepts = _copy_termbase(store, files, languages) if with_termbase else 0
        # The description and the notice each hold the licences.
        beside = OVERHEAD + folder_size(files.root) + 2 * len(json.dumps(licences))
        shrunk, whole = None, folder_size(model)
        if whole + beside > size:
            try:
                shrunk = shrink(model, Path(scratch, pair), size - beside)
            except TooSmallError as error:
                needed = min(error.needed, whole) + beside
                raise CotransError(
                    f"A pack of this model needs about {needed / 1e6 + 0.05:.1f} MB for its words "
                    "and the commonest of its pairs. Give a larger --size."
                ) from None
        build = model.parent.name
        if shrunk:
            build = hashlib.sha256(f"{build} {size - beside} {shrunk}".encode()).hexdigest()[:12]
            model = Path(scratch, pair)
        description = {
            "format": PACK_FORMAT,
            "version": version("cotrans"),
            "pair": pair,
            "termbase_concepts": concepts,
            "kept": asdict(shrunk)["kept"] if shrunk else None,
            "left_out": left_out(shrunk),
            "sources": [credit._asdict() for credit in credits(store, manifest, pair)],
            "licences": dict(licences),
        }
        folder = f"model/{build}/{pair}"
        files.write(DESCRIPTION, json.dumps(description, indent=1).encode())
        files.write(NOTICE, (text := notice(description)).encode())
        files.write(MANIFEST, encoded(_packed_manifest(manifest, pair, folder)))
        members = {name: files.root / name for name in [DESCRIPTION, *sorted(files.sizes(""))]}
        members |= {f"{folder}/{name}": model / name for name in sorted(Files(model).sizes(""))}
        with replacing(output) as draft:
            with draft.open("wb") as file:
                write_members(file, members)
            check_output(output, overwrite=overwrite)  # Minutes may have passed.
    return text


def _copy_termbase(store: Store, files: Files, languages: tuple[str, str]) -> int:
    """Copy the pair's concepts as they are now. Their history would show what was removed."""
    saved = TermbaseStorage(store).current().concepts
    concepts = {
        id: concept
        for id, concept in saved.items()
        if {term.lang for term in concept.terms} >= set(languages)
    }
    if concepts:
        commit = Revision().commit(concepts, "Came with the pack", is_migration=True)
        Journal(files, JOURNAL).append(commit)
    return len(concepts)


def _packed_manifest(manifest: Manifest, pair: str, folder: str) -> Manifest:
    """Keep the pair's stages, less their settings, which name the maker's folders."""
    stages = {
        name: replace(result, settings={}, needs={}, tables={})
        for name, result in manifest.stages.items()
        if name.split("/")[0] in (pair, *pair.split("-"))
    }
    return Manifest(stages=stages, models={pair: folder})
