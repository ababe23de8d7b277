"""Find pieces of words in a long text, many times over."""

from functools import cached_property

import numpy as np

GRAM, PLACE_BITS = 4, 30
# So many searches scan the text. Indexing it costs about as much as they do.
SCANS = 60


class Substrings:
    """A text whose places are indexed by the letters that start there, once it is much searched."""

    def __init__(self, text: str) -> None:
        self.text, self._searches = text, 0

    def places(self, piece: str, limit: int) -> list[int]:
        """Return the first places at which a piece starts."""
        if (likely := self._likely(piece)) is not None:
            return [at for at in likely if self.text.startswith(piece, at)][:limit]
        found, at = list[int](), -1
        while len(found) < limit and (at := self.text.find(piece, at + 1)) >= 0:
            found.append(at)
        return found

    def count(self, piece: str) -> int:
        return len(self.places(piece, len(self.text)))

    def _likely(self, piece: str) -> list[int] | None:
        """Return where a piece would start at each place of its rarest gram; None to scan."""
        self._searches += 1
        if len(piece) < GRAM or self._searches <= SCANS:
            return None
        grams = _grams(piece) << PLACE_BITS
        starts, stops = self._keys.searchsorted([grams, grams + (1 << PLACE_BITS)])
        rarest = int((stops - starts).argmin())
        found = self._keys[starts[rarest] : stops[rarest]] - (grams[rarest] + rarest)
        return found[found >= 0].tolist()

    @cached_property
    def _keys(self) -> np.ndarray:
        grams = _grams(self.text)
        return np.sort(grams << PLACE_BITS | np.arange(len(grams)))


def _grams(text: str) -> np.ndarray:
    """Number the GRAM letters from each place on. Other letters may have the same number."""
    codes = text.encode("latin-1", errors="replace")
    size = max(len(codes) - GRAM + 1, 0)
    return np.ndarray(size, f"u{GRAM}", codes, strides=(1,)).astype(np.int64)
