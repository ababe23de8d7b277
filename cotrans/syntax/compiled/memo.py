"""Number whole arrays of integer keys, remembering the numbers from call to call."""

import numpy as np

from cotrans.syntax.arrays import Array
from cotrans.syntax.jit import compiled

_FREE = -1
# 2**64 over the golden ratio, which scatters neighbouring keys.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Memo:
    def __init__(self) -> None:
        self._slots = np.full((1, 2), _FREE, np.int64)
        self.size = 0

    def number(self, keys: Array) -> tuple[Array, Array]:
        """Return each non-negative key's number, and where each new key first stands."""
        self._reserve(self.size + len(keys))
        numbers, firsts = _number(self._slots, self.size, keys)
        self.size += len(firsts)
        return numbers, firsts

    def _reserve(self, most: int) -> None:
        if 3 * most >= 2 * len(self._slots):
            used = self._slots[self._slots[:, 0] != _FREE]
            keys = np.empty(len(used), np.int64)
            keys[used[:, 1]] = used[:, 0]
            self._slots = np.full((1 << (3 * most // 2).bit_length(), 2), _FREE, np.int64)
            _number(self._slots, 0, keys)


@compiled
def _number(slots: Array, size: int, keys: Array) -> tuple[Array, Array]:
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    new, mask = 0, len(slots) - 1
    for at in range(len(keys)):
        slot = np.int64(np.uint64(keys[at]) * _SCATTER >> np.uint64(32)) & mask
        while slots[slot, 0] != keys[at] and slots[slot, 0] != _FREE:
            slot = (slot + 1) & mask
        if slots[slot, 0] == _FREE:
            slots[slot, 0], slots[slot, 1], firsts[new] = keys[at], size + new, at
            new += 1
        numbers[at] = slots[slot, 1]
    return numbers, firsts[:new]
