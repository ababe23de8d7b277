"""How often two words are coordinated, as opposites and co-hyponyms are: "rural and urban"."""

from bisect import bisect_left
from math import sqrt
from pathlib import Path

from cotrans.model.arrays import Arrays, Mapped
from cotrans.model.storage import exists


class _CoordinationArrays(Arrays):
    keys = Mapped()  # sorted: the lower id << 32 | the higher id
    counts = Mapped()
    totals = Mapped()  # by word


class Coordination:
    """A model that release 0.2.0 or an earlier one built has no counts, and every strength is 0."""

    def __init__(self, folder: Path) -> None:
        self._keys, self._counts, self._totals = memoryview(b""), memoryview(b""), memoryview(b"")
        if exists(folder):
            arrays = _CoordinationArrays(folder)
            self._keys, self._counts, self._totals = (
                arrays.keys.data,
                arrays.counts.data,
                arrays.totals.data,
            )

    def strength(self, first: int, second: int) -> float:
        """Return the two words' count over the geometric mean of their totals, from 0 to 1."""
        if min(first, second) < 0 or not self._keys:
            return 0.0
        key = min(first, second) << 32 | max(first, second)
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            return 0.0
        return self._counts[place] / sqrt(self._totals[first] * self._totals[second])
