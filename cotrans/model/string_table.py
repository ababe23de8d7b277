"""Look up whole Arrow columns of strings in a long list that is hashed only once."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING

# A random multiplier for each place in a string. Longer strings use them again.
_MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=1024, dtype=np.uint64) | 1
STRINGS_AT_ONCE = 100_000


class StringTable:
    """Arrow's `index_in` hashes the list again at each call, in many times its size."""

    def __init__(self, strings: pa.Array) -> None:
        self._strings = strings
        self._hashes, self._firsts, numbers = np.unique(_hashes(strings), True, True)
        self.first_places = self._firsts[numbers].astype(np.int32)  # what `find` gives for the list

    def find(self, column: pa.Array | pa.ChunkedArray) -> np.ndarray:
        """Return each string's first place in the list, as int32, or MISSING."""
        if not len(self._hashes) or not len(column):
            return np.full(len(column), MISSING, np.int32)
        distinct, numbers = coded(column)
        hashes = _hashes(distinct)
        order, places = np.argsort(hashes), np.empty(len(hashes), np.int64)
        places[order] = self._firsts.take(self._hashes.searchsorted(hashes[order]), mode="clip")
        is_same = pc.equal(self._strings.take(places), distinct).to_numpy(zero_copy_only=False)
        return np.where(is_same, places, MISSING).astype(np.int32)[numbers]


def coded(column: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """Return a column's distinct strings, and each row's place among them."""
    whole = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    encoded = whole.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def bytes_and_offsets(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    large = strings.cast(pa.large_string())
    _, borders, text = large.buffers()
    offsets = np.frombuffer(borders, np.int64)[large.offset :][: len(large) + 1]
    return np.frombuffer(text, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def _hashes(strings: pa.Array) -> np.ndarray:
    parts = [np.empty(0, np.uint64)]
    for first in range(0, len(strings), STRINGS_AT_ONCE):
        text, offsets = bytes_and_offsets(strings.slice(first, STRINGS_AT_ONCE))
        places = np.arange(len(text)) - np.repeat(offsets[:-1], np.diff(offsets))
        sums = np.zeros(len(text) + 1, np.uint64)
        np.cumsum(_MULTIPLIERS.take(places, mode="wrap") * (text + np.uint64(1)), out=sums[1:])
        parts.append(np.diff(sums[offsets]))
    return np.concatenate(parts)
