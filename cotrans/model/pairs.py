"""A language's counted dependencies, and each word's salient contexts, as sorted integer keys."""

import json
from bisect import bisect_left
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped, spans
from cotrans.model.pruned import PrunedPairs
from cotrans.model.storage import exists, read_file
from cotrans.model.texts import Texts

ROLES = ("head", "dependent")
HEAD, DEPENDENT = range(2)
SCORES = ("loglik", "ppmi", "logdice")
RELATION_BITS, WORD_BITS = 8, 24
# In the folder of a pack's pairs or examples, when those are not all of the store's.
PRUNED = "pruned"
NO_RELATION = (1 << RELATION_BITS) - 1


def pair_key(head: Any, dependent: Any, relation: Any) -> Any:
    """Pack Python or int64 ids, so that all relations between two words lie together."""
    return (head << WORD_BITS | dependent) << RELATION_BITS | relation


def role_key(word: Any, other: Any, relation: Any, role: int) -> Any:
    """Pack a pair in which `word` has this role."""
    return pair_key(word, other, relation) if role == HEAD else pair_key(other, word, relation)


def unpack(key: Any) -> tuple[Any, Any, Any]:
    """Return the head, dependent and relation of a key, or of an array of them."""
    words = key >> RELATION_BITS
    return words >> WORD_BITS, words & (1 << WORD_BITS) - 1, key & NO_RELATION


def slot_key(word: Any, relation: Any, role: Any) -> Any:
    """A slot is a word in one role of one relation: "drug" as the head of amod."""
    return (word << RELATION_BITS | relation) << 1 | role


def locate(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Return the places of `wanted` among sorted keys, MISSING for those that are absent."""
    if not len(keys):
        return np.full(len(wanted), MISSING)
    # Searching in sorted order is faster, since each search reuses the last one's cache lines.
    order = np.argsort(wanted)
    places = np.empty(len(wanted), np.int64)
    places[order] = np.searchsorted(keys, wanted[order])
    return np.where(keys.take(places, mode="clip") == wanted, places, MISSING)


def take(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Index the first axis, giving 0 for MISSING and for places past the end."""
    known = (places >= 0) & (places < len(values))
    if not len(values):
        return np.zeros((len(places), *values.shape[1:]), values.dtype)
    found = values.take(places, axis=0, mode="clip")
    found[~known] = 0
    return found


def _locate_one(keys: memoryview, key: int) -> int:
    place = bisect_left(keys, key)
    return place if place < len(keys) and keys[place] == key else MISSING


class Pairs(Arrays):
    """A row is one (head, dependent, relation)."""

    keys = Mapped()  # sorted `pair_key`s
    counts = Mapped()
    logdice = Mapped()
    scores = Mapped()  # (rows, 3), in the order of SCORES
    relation_totals = Mapped()  # by relation number
    spellings = Mapped()  # by word id: `spelling.signatures`

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.relations: list[str] = json.loads(read_file(folder / "relations.json"))
        self._numbers = {name: number for number, name in enumerate(self.relations)}
        self._keys = self.keys.data
        self._pruned = PrunedPairs(folder / PRUNED) if exists(folder / PRUNED) else None

    def number(self, relation: str) -> int:
        """Return a relation's number; one that the corpus lacks gets a number that no row has."""
        return self._numbers.get(relation, NO_RELATION)

    def find(self, head: int, dependent: int, relation: str) -> int:
        return _locate_one(self._keys, pair_key(head, dependent, self.number(relation)))

    def between(self, head: int, dependent: int) -> range:
        """Return the rows of every relation in which one word heads the other."""
        first = bisect_left(self._keys, pair_key(head, dependent, 0))
        last, stop = pair_key(head, dependent, NO_RELATION), first
        while stop < len(self._keys) and self._keys[stop] < last:
            stop += 1
        return range(first, stop)

    def count(self, row: int) -> int:
        return 0 if row == MISSING else int(self.counts[row])

    def pruned_counts(self, head: int, dependent: int) -> dict[str, int]:
        """Return two words' counts in the relations for which a pack has no row."""
        if self._pruned is None or MISSING in (head, dependent):
            return {}
        found = self._pruned.between(*(pair_key(head, dependent, at) for at in (0, NO_RELATION)))
        return {self.relations[key & NO_RELATION]: count for key, count in found.items()}

    def unpacked(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return unpack(self.keys[rows])

    def relation(self, row: int) -> str:
        return self.relations[unpack(self._keys[row])[2]]

    @cached_property
    def surfaces(self) -> Texts:
        """Each row's commonest wording."""
        return Texts(self.folder / "surfaces")


class Slots(Arrays):
    """For each slot: how often it is filled, and its rows of `contexts`, strongest first."""

    keys = Mapped()  # sorted `slot_key`s
    totals = Mapped()
    starts = Mapped()  # each slot's stretch of `collocates`
    collocates = Mapped()
    head_starts = Mapped()  # each slot's stretch of `heads`; packs and older models lack both
    heads = Mapped()  # every head of a dependent's slot, by rising id

    def __init__(self, folder: Path, pairs: Pairs) -> None:
        super().__init__(folder)
        self._pairs, self._lists_heads = pairs, exists(folder / "heads.npy")
        self._keys = self.keys.data

    def find(self, word: int, relation: str, role: int) -> int:
        return _locate_one(self._keys, slot_key(word, self._pairs.number(relation), role))

    def total(self, word: int, relation: str, role: int) -> int:
        slot = self.find(word, relation, role)
        return 0 if slot == MISSING else int(self.totals[slot])

    def salient(self, word: int, relation: str, role: int, limit: int) -> np.ndarray:
        """Return the ids of a word's collocates by falling log-likelihood."""
        slot = self.find(word, relation, role)
        if slot == MISSING:
            return self.collocates[:0]
        return self.collocates[self.starts[slot] : self.starts[slot + 1]][:limit]

    def all_heads(self, dependent: int, relation: str) -> np.ndarray | None:
        """Return the rising ids of a word's heads, or None if the model does not list them."""
        if not self._lists_heads:
            return None
        slot = self.find(dependent, relation, DEPENDENT)
        start, stop = (0, 0) if slot == MISSING else self.head_starts[slot : slot + 2].tolist()
        return self.heads[start:stop]

    def all_salient(self, keys: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the collocates of many slots, and for each its slot's place in `keys`."""
        slots = locate(self.keys, keys)
        owners = np.flatnonzero(slots != MISSING)
        starts = self.starts[slots[owners]].astype(np.int64)
        stops = np.minimum(self.starts[slots[owners] + 1], starts + limit)
        return self.collocates[spans(starts, stops)], np.repeat(owners, stops - starts)
