"""List and open files, here or behind a URI, compressed or not."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from cotrans.errors import CotransError
from cotrans.formats.limits import MAX_RECORD

if TYPE_CHECKING:
    from pyarrow.fs import FileInfo, FileSystem

COMPRESSIONS = {".bz2": b"BZh", ".gz": b"\x1f\x8b", ".zst": b"\x28\xb5\x2f\xfd"}
# Lies in a dump's folder while some of its parts are still to be fetched.
UNFINISHED = ".unfinished"
_WILDCARD = re.compile(r"[*?\[]")
_CHUNK = 1 << 17


@dataclass(frozen=True)
class FileEntry:
    """A file or a folder. The URI of a local one is its absolute path, with forward slashes."""

    uri: str
    is_folder: bool
    size: int
    modified: int

    @property
    def name(self) -> str:
        return self.uri.rpartition("/")[2]


def compression(uri: str) -> str | None:
    """Return the suffix that names a file's compression, or None. Spark too goes by the name."""
    suffix = Path(uri).suffix.lower()
    return suffix if suffix in COMPRESSIONS else None


def absolute(location: str) -> str:
    """Make a path or a glob absolute. A URI is returned as it is."""
    return location if "://" in location else Path(location).expanduser().absolute().as_posix()


def expand(location: str) -> list[FileEntry]:
    """List the files and folders that match a path, a URI or a glob."""
    location = absolute(location)
    wildcard = _WILDCARD.search(location)
    # A local name may hold brackets without being a glob.
    if not wildcard or os.path.lexists(location):
        return _stat(location)
    base = location[: location.rindex("/", 0, wildcard.start()) + 1]
    found = _stat(base)
    for part in filter(None, location[len(base) :].split("/")):
        found = [match for entry in found if entry.is_folder for match in _match(entry, part)]
    return found


def children(folder: FileEntry) -> list[FileEntry]:
    from pyarrow.fs import FileSelector

    system, path = locate(folder.uri)
    listed = system.get_file_info(FileSelector(path))
    return [_entry(f"{folder.uri.rstrip('/')}/{info.base_name}", info) for info in listed]


def open_raw(uri: str) -> Any:
    """Open a file's stored bytes for random access."""
    if "://" not in uri:
        return Path(uri).open("rb")
    system, path = locate(uri)
    return system.open_input_file(path)


@contextmanager
def decompressed(raw: Any, uri: str) -> Iterator[Any]:
    """Read an open file's content; a fault in its compression becomes a message."""
    try:
        with _decompressor(raw, compression(uri)) as stream:
            yield stream
    except (EOFError, OSError, zlib.error) as error:
        # Faults of the system have a number, and are not the file's.
        if getattr(error, "errno", None):
            raise
        raise damaged(uri, str(error)) from error


def damaged(uri: str, cause: str) -> CotransError:
    return CotransError(f"{uri} is truncated or corrupt: {cause}. Download or copy it again.")


def split_records(stream: IO[bytes], separator: str | None, head: bytes = b"") -> Iterator[bytes]:
    """Cut a stream as Spark's text source does. A record past the limit is cut short."""
    mark = (separator or "\n").encode()
    pending = bytearray()
    for chunk in chain([head], iter(partial(stream.read, _CHUNK), b"")):
        searched = max(len(pending) - len(mark) + 1, 0)
        pending += chunk if separator else chunk.replace(b"\r", b"\n")
        if pending.find(mark, searched) >= 0:
            *records, rest = bytes(pending).split(mark)
            yield from records
            pending = bytearray(rest)
        elif len(pending) > MAX_RECORD + _CHUNK:
            del pending[MAX_RECORD + 1 : -len(mark)]
    if pending:
        yield bytes(pending)


def _decompressor(raw: Any, suffix: str | None) -> Any:
    if suffix == ".zst":
        import pyarrow

        return io.BufferedReader(pyarrow.CompressedInputStream(raw, "zstd"))
    if suffix == ".bz2":
        from cotrans.formats.bzip2 import Bzip2Reader

        return io.BufferedReader(Bzip2Reader(raw))
    return gzip.open(raw) if suffix else nullcontext(raw)


def locate(uri: str) -> tuple["FileSystem", str]:
    from pyarrow import ArrowException
    from pyarrow.fs import FileSystem, LocalFileSystem

    if "://" not in uri:
        return LocalFileSystem(), uri
    if uri.startswith(("http://", "https://")):
        raise CotransError(f"Cannot read {uri} in place. Fetch it first: see cotrans download.")
    try:
        # Hadoop and Arrow have different names for S3.
        return FileSystem.from_uri(re.sub("^s3[an]:", "s3:", uri).replace(" ", "%20"))
    except (ArrowException, OSError) as error:
        raise CotransError(f"Cannot open {uri}: {error}") from error


def _stat(uri: str) -> list[FileEntry]:
    # Importing Arrow takes as long as cleaning a small dump.
    if "://" not in uri and Path(uri).is_file():
        status = Path(uri).stat()
        return [FileEntry(_normal(uri), False, status.st_size, status.st_mtime_ns)]

    from pyarrow.fs import FileType

    system, path = locate(uri)
    info = system.get_file_info(path)
    if info.type == FileType.NotFound:
        return []
    if info.type == FileType.Unknown:
        raise CotransError(f"{uri} is a pipe or a device. Save it as a file first.")
    return [_entry(_normal(path) if system.type_name == "local" else uri, info)]


def _normal(path: str) -> str:
    return Path(os.path.normpath(path)).as_posix()


def _entry(uri: str, info: "FileInfo") -> FileEntry:
    from pyarrow.fs import FileType

    return FileEntry(uri, info.type == FileType.Directory, info.size or 0, info.mtime_ns or 0)


def _match(folder: FileEntry, pattern: str) -> Iterator[FileEntry]:
    visible = [entry for entry in children(folder) if not entry.name.startswith((".", "_"))]
    if pattern != "**":
        yield from (entry for entry in visible if fnmatchcase(entry.name, pattern))
        return
    yield folder
    for entry in visible:
        if entry.is_folder:
            yield from _match(entry, pattern)
