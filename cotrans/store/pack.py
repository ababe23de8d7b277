"""A pack: a store's manifest and one model, in a ZIP file whose members are mapped where they lie.

Members have the names that they have in a store, so a new part of the model needs no change here.
They are uncompressed and aligned, and each has a CRC-32. A path leads into a pack as it does for
zipimport: en-es.cotrans/model/BUILD/en-es/en/pairs/keys.npy.
"""

import hashlib
import json
import mmap
import shutil
import struct
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any

from cotrans.errors import CotransError
from cotrans.store.files import Files
from cotrans.store.manifest import MANIFEST

PACK_FORMAT = 1
DESCRIPTION, NOTICE = "pack.json", "NOTICE.txt"
GLOSSARIES, FIELDS = "glossaries", "fields"
ALIGNMENT = 64
_LOCAL_HEADER = struct.Struct("<26xHH")  # ends in the lengths of the name and of the extra field
_EXTRA_FIELD = struct.Struct("<HH")  # its kind and its length
_PADDING_KIND, _ZIP64_FIELD_SIZE = 0xD935, 20
_DAMAGE = (zipfile.BadZipFile, EOFError, ValueError, RuntimeError, OSError, struct.error)


def write_members(file: IO[bytes], members: Mapping[str, Path]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for name, path in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            header = _LOCAL_HEADER.size + len(name) + _EXTRA_FIELD.size + _ZIP64_FIELD_SIZE
            padding = -(file.tell() + header) % ALIGNMENT
            member.extra = _EXTRA_FIELD.pack(_PADDING_KIND, padding) + bytes(padding)
            with path.open("rb") as source, archive.open(member, "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target, 1 << 20)


def is_pack(path: Path) -> bool:
    """Go by the first member's name, which even a pack that was cut short has."""
    with path.open("rb") as file:
        return file.read(_LOCAL_HEADER.size + len(DESCRIPTION)).endswith(DESCRIPTION.encode())


class Pack:
    """An open pack, whose checksums have been compared."""

    def __init__(self, path: Path, stamp: object) -> None:
        with path.open("rb") as file:
            try:
                archive = zipfile.ZipFile(file)
                _verify(archive, f"{path} {stamp}")
                self.description: dict[str, Any] = json.loads(archive.read(DESCRIPTION))
            except (*_DAMAGE, KeyError) as error:
                raise CotransError(
                    f"{path} is cut short or damaged ({error}). Copy it again, or make it again "
                    "with: cotrans pack"
                ) from error
            self._bytes = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if self.description["format"] > PACK_FORMAT:
            raise CotransError(f"A newer cotrans wrote {path}. Upgrade cotrans to use it.")
        self.members = {member.filename: member for member in archive.infolist()}
        self.folders = {str(up) for name in self.members for up in PurePosixPath(name).parents}

    def view(self, name: str) -> memoryview:
        member = self.members[name]
        lengths = _LOCAL_HEADER.unpack_from(self._bytes, member.header_offset)
        start = member.header_offset + _LOCAL_HEADER.size + sum(lengths)
        return self._bytes[start : start + member.file_size]


def _verify(archive: zipfile.ZipFile, identity: str) -> None:
    """Compare every checksum, once for each copy of a pack: the user's cache remembers it."""
    from cotrans.cache import cache_folder

    name = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:32]
    with suppress(OSError, CotransError):
        if (cache_folder("verified-packs") / name).exists():
            return
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"{damaged} fails its checksum")
    with suppress(OSError, CotransError):
        (cache_folder("verified-packs") / name).touch()


_opened = lru_cache(8)(Pack)


def open_pack(path: Path) -> Pack:
    """Return the pack that is at this path now."""
    return _opened(path, Files(path.parent).stamp(path.name))


def find_in_pack(path: Path) -> tuple[Pack, str] | None:
    """Return the pack that a path leads into, and the rest of the path; None for a plain path."""
    existing = next(part for part in (path, *path.parents) if part.exists())
    if existing == path or not existing.is_file():
        return None
    return open_pack(existing), path.relative_to(existing).as_posix()


class PackFiles(Files):
    """A pack's manifest, and its termbase. The pack never changes, so edits go beside it.

    The first edit copies the packed termbase into FILE.termbase/, which counts from then on.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path.with_name(f"{path.name}.termbase"))
        self.path = path

    def stamp(self, name: str) -> object:
        if pack := self._holder(name):
            return pack.members[name].CRC if name in pack.members else None
        return super().stamp(name)

    def names(self, folder: str) -> list[str]:
        if pack := self._holder(folder):
            paths = map(PurePosixPath, [*pack.members, *pack.folders])
            return sorted(path.name for path in paths if str(path.parent) == folder)
        return super().names(folder)

    def read(self, name: str) -> bytes | None:
        if pack := self._holder(name):
            return bytes(pack.view(name)) if name in pack.members else None
        return super().read(name)

    def write(self, name: str, content: bytes) -> None:
        if pack := self._holder(name):
            self._copy_termbase(pack)
        super().write(name, content)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        try:
            self.root.mkdir(exist_ok=True)
        except OSError as error:
            raise CotransError(
                f"A pack's termbase is saved beside it, and {self.root} cannot be made "
                f"({error.strerror}). Copy the pack to a folder that you may write in."
            ) from error
        with super().lock(name):
            yield

    def _holder(self, name: str) -> Pack | None:
        is_packed = name == MANIFEST or not (name.startswith(FIELDS) or self.exists(GLOSSARIES))
        return open_pack(self.path) if is_packed else None

    def _copy_termbase(self, pack: Pack) -> None:
        names = [name for name in pack.members if name.startswith(f"{GLOSSARIES}/")]
        with TemporaryDirectory(dir=self.root) as scratch:
            draft = Files(Path(scratch))
            (draft.root / GLOSSARIES).mkdir()
            for name in names:
                if ".." not in name and "\\" not in name:
                    draft.write(name, bytes(pack.view(name)))
            (draft.root / GLOSSARIES).rename(self.root / GLOSSARIES)
