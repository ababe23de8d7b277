"""Find all of a word's pairs in a model, whose keys are sorted by head only."""

from functools import lru_cache

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import HEAD, NO_RELATION, RELATION_BITS, locate, pair_key

KEYS_AT_ONCE = 1 << 17


class SlotRows:
    def __init__(self, model: MonolingualModel) -> None:
        self.model = model
        self._as_dependent = lru_cache(256)(self._scan)

    def of(self, word: int, relation: str, role: int) -> np.ndarray:
        """Return the rising rows of the pairs in which the word has this role."""
        pairs, slots, number = self.model.pairs, self.model.slots, self.model.pairs.number(relation)
        if role == HEAD:
            start, stop = pairs.keys.searchsorted([pair_key(word + n, 0, 0) for n in (0, 1)])
            return start + np.flatnonzero(pairs.keys[start:stop] & NO_RELATION == number)
        if (listed := slots.all_heads(word, relation)) is not None:
            return pairs.keys.searchsorted(pair_key(listed.astype(np.int64), word, number))
        heads = np.sort(slots.salient(word, relation, role, len(pairs.keys))).astype(np.int64)
        rows = locate(pairs.keys, pair_key(heads, word, number))
        rows = rows[rows != MISSING]
        # The salient collocates of most slots are all that there are, which spares the scan.
        if pairs.counts[rows].sum() < slots.total(word, relation, role):
            rows = self._as_dependent(word)
        return rows[pairs.keys[rows] & NO_RELATION == number]

    def _scan(self, word: int) -> np.ndarray:
        """A key's low 32 bits are its dependent and its relation."""
        keys, found = self.model.pairs.keys, []
        for start in range(0, len(keys), KEYS_AT_ONCE):
            dependents = keys[start : start + KEYS_AT_ONCE].astype(np.uint32) >> RELATION_BITS
            found.append(start + np.flatnonzero(dependents == word))
        return np.concatenate(found)
