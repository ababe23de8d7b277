"""One language's rows of the 2017 paper's sparse space, whose dimensions are named contexts."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import Arrays, Mapped, Strings, group_starts, save_arrays, spans

# The two languages' lemmas in a name such as (import|importación/NOUN, nmod:of, *).
_HALVES = re.compile(r"[^(,|]*\|"), re.compile(r"\|[^/]*")


class Profile(NamedTuple):
    """A sparse vector: contexts in rising order, and their weights."""

    contexts: np.ndarray
    weights: np.ndarray

    def overlap(self, other: "Profile") -> "Profile":
        """Return the shared contexts, each with its part of the dot product."""
        if not len(other.contexts):
            return other
        places = other.contexts.searchsorted(self.contexts)
        shared = other.contexts.take(places, mode="clip") == self.contexts
        return Profile(self.contexts[shared], self.weights[shared] * other.weights[places[shared]])


def mean_profile(profiles: list[Profile]) -> Profile:
    """Return the sum of some vectors, at length 1."""
    if len(profiles) < 2:
        return profiles[0] if profiles else Profile(np.empty(0, np.int32), np.empty(0, np.float32))
    every, weights = map(np.concatenate, zip(*profiles, strict=True))
    contexts, places = np.unique(every, return_inverse=True)
    summed = np.bincount(places, weights)
    return Profile(contexts, summed / np.linalg.norm(summed))


def save_citius(
    folder: Path, words: np.ndarray, contexts: np.ndarray, loglik: np.ndarray, size: int
) -> None:
    """Write cells in any order, by word and by context; `size` is the number of contexts."""
    order = np.argsort(words.astype(np.int64) * size + contexts)
    words, contexts = words[order].astype(np.int32), contexts[order].astype(np.int32)
    # Raw log-likelihoods span five orders of magnitude, and one context would decide a cosine.
    weights = np.log1p(loglik[order])
    weights = (weights / np.sqrt(np.bincount(words, weights**2))[words]).astype(np.float32)
    save_arrays(folder, starts=group_starts(words, 1), contexts=contexts, weights=weights)
    order = np.argsort(contexts, kind="stable")
    starts = group_starts(contexts, size)
    save_arrays(folder / "by_context", starts=starts, words=words[order], weights=weights[order])


class _ByContext(Arrays):
    starts = Mapped()
    words = Mapped()
    weights = Mapped()


class Citius(Arrays):
    """Unit vectors for the words that passed the threshold; any other word's is empty."""

    starts = Mapped()  # each word's cells
    contexts = Mapped()
    weights = Mapped()

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._starts = self.starts.data
        self._by_context = _ByContext(folder / "by_context")
        self._names = Strings(folder.parent / "contexts")

    def __len__(self) -> int:
        return len(self._starts) - 1

    def has(self, word: int) -> bool:
        starts = self._starts
        return 0 <= word < len(self) and starts[word] < starts[word + 1]

    def profile(self, word: int) -> Profile:
        starts = self._starts
        cells = slice(starts[word], starts[word + 1]) if 0 <= word < len(self) else slice(0)
        return Profile(self.contexts[cells], self.weights[cells])

    def cosines(self, query: Profile) -> np.ndarray:
        """Score all of this language's words against a vector of either language."""
        index = self._by_context
        starts, stops = index.starts[query.contexts], index.starts[query.contexts + 1]
        cells = spans(starts, stops)
        products = index.weights[cells] * np.repeat(query.weights, stops - starts)
        return np.bincount(index.words[cells], products, len(self)).astype(np.float32)

    def shared_contexts(self, first: Profile, second: Profile, limit: int) -> list[str]:
        """Name the contexts that add most to two vectors' cosine.

        A pattern with several translations is named once.
        """
        contexts, parts = first.overlap(second)
        names: list[str] = []
        seen: set[str] = set()
        for number in contexts[np.argsort(-parts, kind="stable")].tolist():
            name = self._names[number]
            halves = {half.sub("|", name, 1) for half in _HALVES}
            if seen.isdisjoint(halves):
                names.append(name)
            if len(names) == limit:
                break
            seen |= halves
        return names
