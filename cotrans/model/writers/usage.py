"""Usage vectors: means of the bilingual vectors of the words in a pair's or a word's sentences."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import slot_key, take, unpack
from cotrans.model.space import unit
from cotrans.model.usage import quantised
from cotrans.model.writers.axes import anchor_pairs, correlated_axes, shared_axes
from cotrans.model.writers.kin import find_kin

# Smooth inverse frequency (Arora et al. 2017): a word weighs DAMPING / (DAMPING + its share).
DAMPING = 2e-4
ROWS_AT_ONCE = 200_000
SENTENCES_AN_ANCHOR = 200
WORD_DIMENSIONS = 96


def write_usage(
    folder: Path, first: MonolingualModel, second: MonolingualModel, dimensions: int
) -> list[int]:
    """Write both languages' vectors, and return how many each has for its pairs."""
    anchors = anchor_pairs(first, second)
    sides = _Company(first), _Company(second)
    word_axes = shared_axes(
        first.retrofitted_vectors(anchors[0]),
        second.retrofitted_vectors(anchors[1]),
        WORD_DIMENSIONS,
    )
    ours, theirs = map(_Company.sampled_usage, sides, anchors)
    usage_axes = correlated_axes(ours, theirs, dimensions)
    return [
        side.write(folder / side.model.lang, word_axes, axes)
        for side, axes in zip(sides, usage_axes, strict=True)
    ]


class _Company:
    """A language's sentences as weighted bags of words."""

    def __init__(self, model: MonolingualModel) -> None:
        self.model = model
        self.every_word = np.arange(len(model.vocabulary))
        counts = model.vocabulary.counts[: model.retrofitted.words]
        shares = counts / model.vocabulary.counts.sum()
        self.weights = (DAMPING / (DAMPING + shares)).astype(np.float32)
        # What every sentence of a language shares says nothing of any.
        self.centred = model.retrofitted_vectors(np.arange(len(counts)))
        masses = self.weights * counts
        self.centred -= (masses / masses.sum()).astype(np.float32) @ self.centred
        found = model.examples.arrays
        self.contents = _incidence(
            found.sentence_starts, found.sentence_words, len(model.vocabulary)
        )
        self.shares = 1 / (self.contents @ take(self.weights, self.every_word) + 2)

    def sampled_usage(self, words: np.ndarray) -> np.ndarray:
        """Return these words' usage vectors at full length, from a few of their sentences."""
        distinct, places = np.unique(words, return_inverse=True)
        held = self.contents[:, distinct].T.tocsr()
        lengths = np.diff(held.indptr)
        stride = np.repeat(lengths // SENTENCES_AN_ANCHOR + 1, lengths)
        held.data = self.shares[held.indices] * (np.arange(held.nnz) % stride == 0)
        held.eliminate_zeros()
        damped = self.centred * self.weights[:, None]
        company = (held @ self.contents)[:, : len(damped)] @ damped
        return unit(company - damped[distinct] * held.sum(axis=1)[:, None])[places]

    def write(self, folder: Path, word_axes: np.ndarray, usage_axes: np.ndarray) -> int:
        reduced, topics = self.centred @ word_axes, self.centred @ usage_axes
        damped = take(topics * self.weights[:, None], self.every_word)
        sentences = self.contents @ damped
        sentences *= self.shares[:, None]
        words = self.contents.T @ sentences - damped * (self.contents.T @ self.shares)[:, None]
        words = _in_parts(len(words), words.__getitem__)
        pairs, places = self._pair_vectors(sentences, damped)
        save_arrays(
            folder,
            weights=self.weights,
            reduced=quantised(reduced),
            word2vec=quantised(self.model.space.vectors),
            topics=quantised(topics),
            words=words,
            pairs=pairs,
            pair_places=places,
            preferences=self._preferences(take(reduced, self.every_word)),
            kin=find_kin(self.model, words),
        )
        return len(pairs)

    def _pair_vectors(
        self, sentences: np.ndarray, damped: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return vectors and each pair's place in them. Pairs seen once share their sentence's."""
        found = self.model.examples.arrays
        starts, members = found.pair_starts, found.pair_sentences
        occurrences = _incidence(starts, members, len(sentences))
        several, once = np.flatnonzero(np.diff(starts) > 1), np.flatnonzero(np.diff(starts) == 1)
        shared, positions = np.unique(members[starts[once]], return_inverse=True)

        def without_own_words(part: slice) -> np.ndarray:
            heads, dependents, _ = unpack(self.model.pairs.keys[several[part]])
            held = occurrences[several[part]]
            own = (damped[heads] + damped[dependents]) * (held @ self.shares)[:, None]
            return held @ sentences - own

        places = np.full(len(starts) - 1, MISSING, np.int32)
        places[several], places[once] = np.arange(len(several)), len(several) + positions
        parts = [
            _in_parts(len(several), without_own_words),
            _in_parts(len(shared), lambda part: sentences[shared[part]]),
        ]
        return np.concatenate(parts), places

    def _preferences(self, reduced: np.ndarray) -> np.ndarray:
        """Cover the slots of the common words, which are the first slots."""
        slots = self.model.slots
        size = int(np.searchsorted(slots.keys, slot_key(len(self.model.space), 0, 0)))
        salient = _incidence(slots.starts, slots.collocates, len(reduced))[:size]
        return _in_parts(size, lambda part: salient[part] @ reduced)


def _incidence(starts: np.ndarray, members: np.ndarray, size: int) -> csr_array:
    ones = np.ones(len(members), np.float32)
    return csr_array((ones, members, starts.astype(np.int32)), shape=(len(starts) - 1, size))


def _in_parts(size: int, vectors: Callable[[slice], np.ndarray]) -> np.ndarray:
    starts = range(0, max(size, 1), ROWS_AT_ONCE)
    return np.concatenate([quantised(vectors(slice(at, at + ROWS_AT_ONCE))) for at in starts])
