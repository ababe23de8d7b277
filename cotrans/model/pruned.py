"""The counts of the pairs that a pack has no row for, so that it never takes one for unseen."""

import zlib
from bisect import bisect_right
from pathlib import Path

import numpy as np

from cotrans.model.arrays import Arrays, Mapped, save_arrays

BLOCK_PAIRS = 512


def save_pruned(folder: Path, keys: np.ndarray, counts: np.ndarray) -> None:
    """Write sorted keys with their counts, in compressed blocks of about three bytes a pair."""
    blocks = []
    for first in range(0, len(keys), BLOCK_PAIRS):
        rows = slice(first, first + BLOCK_PAIRS)
        pairs = np.column_stack([np.diff(keys[rows], prepend=keys[first]), counts[rows]])
        # Bytes of like significance compress best side by side.
        blocks.append(zlib.compress(pairs.astype("<i8").view(np.uint8).T.tobytes()))
    save_arrays(
        folder,
        firsts=keys[::BLOCK_PAIRS],
        offsets=np.cumsum([0, *map(len, blocks)]),
        blocks=np.frombuffer(b"".join(blocks), np.uint8),
    )


class PrunedPairs(Arrays):
    firsts = Mapped()  # each block's first key
    offsets = Mapped()  # each block's stretch of `blocks`
    blocks = Mapped()

    def between(self, start: int, stop: int) -> dict[int, int]:
        """Return the counts, by key, of the keys in range(start, stop)."""
        found: dict[int, int] = {}
        first, last = (bisect_right(self.firsts.data, key) for key in (start, stop))
        for block in range(max(first - 1, 0), last):
            stored = zlib.decompress(
                self.blocks.data[self.offsets[block] : self.offsets[block + 1]]
            )
            gaps, counts = np.frombuffer(stored, np.uint8).reshape(16, -1).T.copy().view("<i8").T
            keys = self.firsts[block] + gaps.cumsum()
            inside = (start <= keys) & (keys < stop)
            found.update(zip(keys[inside].tolist(), counts[inside].tolist(), strict=True))
        return found
