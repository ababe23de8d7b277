"""Find the files of a finished folder that are missing or cut short.

A folder lists its files' sizes when it is finished. One from before 0.3.0 has no such list, and is
judged by what its files say of themselves.
"""

import json
import math
from collections.abc import Iterator
from typing import NamedTuple

from cotrans.formats.files import open_raw
from cotrans.store.files import Files
from cotrans.store.manifest import Manifest

SIZES = "sizes.json"
# The stages whose files a model held before 0.3.0.
_UNLISTED_MODEL_STAGES = "vocabulary pairs examples seed align meanings lexicon citius usage"


class Damage(NamedTuple):
    name: str  # relative to the store
    is_missing: bool

    def __str__(self) -> str:
        return f"{self.name} is {'missing' if self.is_missing else 'cut short or damaged'}"


def run_folder(stage: str, run_id: str) -> str:
    return f"work/{stage}/{run_id}"


def list_sizes(files: Files, folder: str) -> None:
    """Write the list into a folder under `files.root`, before that is sent."""
    local = Files(files.root)
    sizes = {name: size for name, size in local.sizes(folder).items() if name != SIZES}
    local.write(f"{folder}/{SIZES}", json.dumps(sizes, sort_keys=True).encode())


def damage_in(files: Files, folder: str) -> list[Damage]:
    sizes = files.sizes(folder)
    try:
        listed = json.loads(files.read(f"{folder}/{SIZES}") or "")
    except ValueError:
        names = [name for name in sizes if not _is_whole(files, f"{folder}/{name}", sizes[name])]
    else:
        names = [name for name, size in listed.items() if sizes.get(name) != size]
    return [Damage(f"{folder}/{name}", name not in sizes) for name in sorted(names)]


def model_damage(files: Files, manifest: Manifest, pair: str) -> list[Damage]:
    folder = manifest.models[pair]
    if not files.exists(folder):
        return [Damage(folder, is_missing=True)]
    lost = () if files.exists(f"{folder}/{SIZES}") else _lost_files(files, manifest, pair)
    return [Damage(name, is_missing=True) for name in lost] + damage_in(files, folder)


def _lost_files(files: Files, manifest: Manifest, pair: str) -> Iterator[str]:
    """Compare a model that has no list with the stages' folders that it was gathered from."""
    for stage, result in manifest.stages.items():
        scope, name = stage.split("/")
        if scope in (pair, *pair.split("-")) and name in _UNLISTED_MODEL_STAGES.split():
            made = files.sizes(run_folder(stage, result.run_id))
            # A run that has a list is newer than this model.
            if SIZES not in made:
                part = f"{manifest.models[pair]}/{stage}"
                yield from (f"{part}/{lost}" for lost in sorted(made.keys() - files.sizes(part)))


def _is_whole(files: Files, name: str, size: int) -> bool:
    try:
        if name.endswith(".json"):
            json.loads(files.read(name) or "")
        elif name.endswith(".npy"):
            return size == _array_size(files.uri(name))
        elif name.endswith("/text.bin"):
            offsets = files.uri(name.replace("/text.bin", "/offsets.npy"))
            with open_raw(offsets) as file:
                file.seek(_array_size(offsets) - 8)
                return size == int.from_bytes(file.read(8), "little")
    except (ValueError, FileNotFoundError):
        return False
    return True


def _array_size(uri: str) -> int:
    """Return the size that a .npy file's header implies."""
    from numpy.lib.format import read_array_header_1_0, read_magic

    with open_raw(uri) as file:
        read_magic(file)
        shape, _, dtype = read_array_header_1_0(file)
        return file.tell() + math.prod(shape) * dtype.itemsize
