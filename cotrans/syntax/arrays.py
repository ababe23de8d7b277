"""Arrays that grow, and strings put together from their ids with no Python for each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numba import types
from numba.core import cgutils
from numpy.typing import DTypeLike, NDArray

from cotrans.syntax.jit import compiled, intrinsic

Array = NDArray[Any]

SPACE = ord(" ")
# Copying this many bytes, whatever a short string's length, spares a mispredicted branch.
_SHORT = 16


def offsets_of(lengths: Sequence[int] | Array) -> Array:
    """Return the n + 1 borders of n runs."""
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def runs(firsts: Array, lengths: Array, step: int = 1) -> Array:
    """Concatenate arithmetic progressions, given the first term and length of each."""
    offsets = offsets_of(lengths)
    ramp = np.arange(0, offsets[-1] * step, step, dtype=np.int32)
    return ramp + np.repeat(firsts - offsets[:-1] * step, lengths)


def names_of(names: list[str], numbers: Array) -> pa.StringArray:
    return pa.array(names, pa.string()).take(numbers)


def utf8(strings: list[str]) -> tuple[Array, Array]:
    """Return n strings' bytes, end to end, and their n + 1 borders."""
    _, offsets, data = pa.array(strings, pa.large_string()).buffers()
    borders = np.frombuffer(offsets, np.int64, len(strings) + 1)
    return np.frombuffer(data, np.uint8, borders[-1]), borders


class Growing:
    """An array that rows are appended to."""

    def __init__(self, dtype: DTypeLike, *row_shape: int) -> None:
        self._buffer = np.empty((0, *row_shape), dtype)
        self.values = self._buffer

    def extend(self, rows: Sequence[Any] | Array) -> None:
        if not len(rows):
            return
        used, needed = len(self.values), len(self.values) + len(rows)
        if needed > len(self._buffer):
            self._buffer = np.empty((2 * needed, *self._buffer.shape[1:]), self._buffer.dtype)
            self._buffer[:used] = self.values
        self._buffer[used:needed] = rows
        self.values = self._buffer[:needed]


class Numbering(dict[Any, int]):
    """Gives each key the next number when it is first looked up."""

    def __init__(self) -> None:
        self.keys_in_order: list[Any] = []

    def __missing__(self, key: Any) -> int:
        number = self[key] = len(self)
        self.keys_in_order.append(key)
        return number


class StringPool:
    """UTF-8 strings, numbered in the order in which they were added."""

    def __init__(self) -> None:
        self.bytes = Growing(np.uint8)
        self.offsets = Growing(np.int64)
        self.offsets.extend([0])

    def extend(self, strings: list[str]) -> None:
        data, borders = utf8(strings)
        self.offsets.extend(borders[1:] + len(self.bytes.values))
        self.bytes.extend(data)

    def join(self, pieces: Array, spaces: Array, rows: Array) -> pa.StringArray:
        """Join pieces[rows[i]:rows[i + 1]] into string i; `spaces` says which a space follows."""
        offsets, data = _join(self.bytes.values, self.offsets.values, pieces, spaces, rows)
        return pa.StringArray.from_buffers(len(rows) - 1, pa.py_buffer(offsets), pa.py_buffer(data))

    def take(self, pieces: Array) -> pa.StringArray:
        rows = np.arange(len(pieces) + 1, dtype=np.int32)
        return self.join(pieces, np.zeros(len(pieces), np.bool_), rows)


@intrinsic
def _copy_short(typing: Any, source: Any, start: Any, target: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        origin, destination = (
            builder.gep(context.make_array(kind)(context, builder, array).data, [index])
            for kind, array, index in [(source, *values[:2]), (target, *values[2:])]
        )
        cgutils.raw_memcpy(builder, destination, origin, cgutils.intp_t(_SHORT), 1)

    return types.void(source, types.intp, target, types.intp), emit


@compiled
def _join(
    pool: Array, borders: Array, pieces: Array, spaces: Array, rows: Array
) -> tuple[Array, Array]:
    size = 0
    for piece in pieces:
        size += borders[piece + 1] - borders[piece] + 1
    data = np.empty(size + _SHORT, np.uint8)
    offsets = np.empty(len(rows), np.int32)
    offsets[0] = end = 0
    for row in range(len(rows) - 1):
        for at in range(rows[row], rows[row + 1]):
            start, stop = borders[pieces[at]], borders[pieces[at] + 1]
            if stop - start <= _SHORT and start + _SHORT <= len(pool):
                _copy_short(pool, start, data, end)
            else:
                for byte in range(stop - start):
                    data[end + byte] = pool[start + byte]
            end += stop - start
            data[end] = SPACE
            end += spaces[at] and at + 1 < rows[row + 1]
        offsets[row + 1] = end
    return offsets, data[:end]
