"""Read a model's files, in a store's folder or in a pack."""

import io
from pathlib import Path
from threading import Lock
from weakref import finalize

import numpy as np
from numpy.lib.format import read_array_header_1_0, read_magic

from cotrans.errors import CotransError
from cotrans.store.pack import find_in_pack

LONGEST_HEADER = 1 << 10


def exists(path: Path) -> bool:
    if packed := find_in_pack(path):
        pack, name = packed
        return name in pack.members or name in pack.folders
    return path.exists()


def missing(path: Path) -> CotransError:
    if packed := find_in_pack(path):
        part = packed[1].split("/")[4]  # model/BUILD/PAIR/SCOPE/STAGE
        return CotransError(
            f"This pack leaves out {part}. Use the store that it was made from, or a pack with a "
            "larger --size."
        )
    return CotransError(f"The model has no {path}. Make it with: cotrans build")


def _packed_bytes(path: Path) -> memoryview | None:
    if not (packed := find_in_pack(path)):
        return None
    pack, name = packed
    if name not in pack.members:
        raise missing(path)
    return pack.view(name)


def read_file(path: Path) -> bytes:
    packed = _packed_bytes(path)
    return path.read_bytes() if packed is None else bytes(packed)


def map_array(path: Path) -> np.ndarray:
    packed = _packed_bytes(path)
    if packed is None:
        # A plain ndarray is indexed several times faster than a memmap.
        return np.asarray(np.load(path, mmap_mode="r"))
    header = io.BytesIO(packed[:LONGEST_HEADER])
    read_magic(header)
    shape, _, dtype = read_array_header_1_0(header)
    return np.frombuffer(packed[header.tell() :], dtype).reshape(shape)


def map_raw(path: Path, kind: type) -> np.ndarray:
    """Map a file of numbers that has no header."""
    if (packed := _packed_bytes(path)) is not None:
        return np.frombuffer(packed, kind)
    # An empty file cannot be mapped.
    return np.asarray(np.memmap(path, kind, "r")) if path.stat().st_size else np.empty(0, kind)


class UnmappedFile:
    """Reads a file and does not map it: scattered reads would soon keep all of it resident.

    A pack is small enough for that, and is mapped already.
    """

    def __init__(self, path: Path) -> None:
        self._packed = _packed_bytes(path)
        if self._packed is None:
            self._file, self._lock = path.open("rb", buffering=0), Lock()
            finalize(self, self._file.close)
        self.size = path.stat().st_size if self._packed is None else len(self._packed)

    def read(self, start: int, stop: int) -> bytes:
        if self._packed is not None:
            return bytes(self._packed[start:stop])
        with self._lock:
            self._file.seek(start)
            return self._file.read(stop - start)
