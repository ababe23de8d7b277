"""Arrays and string lists on disk that are memory-mapped, and so open at once."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self, cast
from zlib import crc32

import numpy as np
from numpy.lib.format import write_array_header_1_0
from numpy.typing import ArrayLike

from cotrans.model.quantized import QuantizedTable
from cotrans.model.storage import exists, map_array, missing

MISSING = -1


def save_arrays(folder: Path, **arrays: np.ndarray) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array))


class ArrayWriter:
    """Writes a .npy file a stretch of rows at a time."""

    def __init__(self, folder: Path, name: str, kind: type, *row_shape: int) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.rows, self._kind, self._row_shape = 0, np.dtype(kind), row_shape
        self._file = (folder / f"{name}.npy").open("wb")
        self._write_header()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # NumPy pads a header so that the number of rows can grow in place.
        with self._file:
            self._file.seek(0)
            self._write_header()

    def write(self, rows: ArrayLike) -> None:
        array = np.ascontiguousarray(np.asarray(rows), self._kind)
        self._file.write(array.ravel().data)
        self.rows += len(array)

    def _write_header(self) -> None:
        header = {"descr": self._kind.str, "fortran_order": False}
        write_array_header_1_0(self._file, header | {"shape": (self.rows, *self._row_shape)})


class StartsWriter(ArrayWriter):
    """Writes the offsets of consecutive stretches, from their lengths."""

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(folder, name, np.int64)
        self._end = 0
        self.write([0])

    def write_lengths(self, lengths: ArrayLike) -> None:
        self.write(self._end + np.cumsum(np.asarray(lengths), dtype=np.int64))
        self._end += int(np.asarray(lengths).sum(dtype=np.int64))


class Arrays:
    """A folder of .npy files. A subclass declares each file as a `Mapped` field."""

    def __init__(self, folder: Path) -> None:
        if not exists(folder):
            raise missing(folder)
        self.folder = folder


class Mapped:
    """A field of `Arrays`: the file of the same name, memory-mapped when it is first used.

    In a pack, a table may be a `QuantizedTable`. Index its rows before doing anything else.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, arrays: Arrays | None, owner: type | None = None) -> np.ndarray:
        if arrays is None:  # Introspection reads fields on the class.
            raise AttributeError(self.name)
        path = arrays.folder / self.name
        if exists(codes := path.with_suffix(".codes.npy")):
            codebook = map_array(path.with_suffix(".codebook.npy"))
            array = cast(np.ndarray, QuantizedTable(map_array(codes), codebook))
        else:
            array = map_array(path.with_suffix(".npy"))
        setattr(arrays, self.name, array)
        return array


def group_starts(groups: np.ndarray, size: int) -> np.ndarray:
    """Return (size + 1,) offsets: once sorted, group g lies at starts[g]:starts[g + 1]."""
    return np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=size))]).astype(np.int64)


def ranks_in_groups(groups: np.ndarray) -> np.ndarray:
    """Given sorted group numbers, return each element's place in its group, from 0."""
    return np.arange(len(groups)) - group_starts(groups, 1)[groups]


def distinct_pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sort pairs of non-negative 32-bit numbers, and drop the repeats."""
    # np.unique hashes, which for millions of keys takes many times as long as sorting.
    keys = np.sort(first.astype(np.int64) << 32 | second)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF


def sums_by_key(keys: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct non-negative keys in order, and the sum of each one's integers."""
    order = np.argsort(keys)
    ordered = keys[order]
    firsts = np.flatnonzero(np.diff(ordered, prepend=-1))
    return ordered[firsts], np.add.reduceat(values[order], firsts, dtype=np.int64)


def spans(starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Return the ranges start:stop, one after another."""
    lengths = stops - starts
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def _hash(text: str) -> int:
    return crc32(text.lower().encode(errors="replace"))


def save_strings(folder: Path, strings: Iterable[str], *, searchable: bool = True) -> None:
    """Write a list, which may repeat a string, into a folder of its own."""
    texts = list(strings)
    encoded = [text.encode() for text in texts]
    save_arrays(
        folder,
        text=np.frombuffer(b"".join(encoded), np.uint8),
        offsets=np.cumsum([0, *map(len, encoded)], dtype=np.int64),
    )
    if searchable:
        size = len(texts) + 1
        buckets = np.fromiter(map(_hash, texts), np.int64, len(texts)) % size
        members = np.argsort(buckets, kind="stable").astype(np.int32)
        save_arrays(folder, buckets=group_starts(buckets, size).astype(np.int32), members=members)


class StringArrays(Arrays):
    text = Mapped()  # UTF-8 bytes
    offsets = Mapped()  # string i is text[offsets[i]:offsets[i + 1]]
    buckets = Mapped()  # where each hash bucket starts in `members`
    members = Mapped()  # the strings' positions, by bucket


class Strings:
    """A saved list of strings, with a hash index on their lower case."""

    def __init__(self, folder: Path) -> None:
        self.arrays = StringArrays(folder)
        self._text = self.arrays.text.data
        self._offsets = self.arrays.offsets.data

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self._text[self._offsets[index] : self._offsets[index + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        text = bytes(self._text)
        return (text[start:stop].decode() for start, stop in pairwise(self._offsets.tolist()))

    def find(self, text: str) -> int:
        """Return the first position of a string, or MISSING."""
        return next((index for index in self._bucket(text) if self[index] == text), MISSING)

    def find_all(self, text: str, *, any_case: bool = False) -> list[int]:
        """Return every position of a string, in order."""
        # Every query spends much of its time here, so this does not call __getitem__.
        saved, offsets, found = self._text, self._offsets, []
        wanted = text.lower() if any_case else text
        for index in self._bucket(text):
            other = saved[offsets[index] : offsets[index + 1]].tobytes().decode()
            if (other.lower() if any_case else other) == wanted:
                found.append(index)
        return found

    def _bucket(self, text: str) -> memoryview:
        starts, members = self._hash_index
        bucket = _hash(text) % len(self._offsets)
        return members[starts[bucket] : starts[bucket + 1]]

    @cached_property
    def _hash_index(self) -> tuple[memoryview, memoryview]:
        return self.arrays.buckets.data, self.arrays.members.data
