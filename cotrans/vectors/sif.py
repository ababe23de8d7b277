"""Usage vectors: the mean SIF embedding of the sentences in which a word or a pair occurs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import slot_key, take, unpack
from cotrans.model.space import unit
from cotrans.model.usage import quantised
from cotrans.vectors.derivations import find_derivations
from cotrans.vectors.linear import cca, shared_axes

# Smooth inverse frequency (Arora et al. 2017): a word weighs DAMPING / (DAMPING + its share).
DAMPING = 2e-4
ROWS_AT_ONCE = 200_000
SENTENCES_PER_ANCHOR = 200
WORD_DIMENSIONS = 96
ANCHOR_WORDS, LEAST_ANCHOR_CONFIDENCE = 30_000, 0.5
SHRINKAGE = 0.3


def write_usage(
    folder: Path, first: MonolingualModel, second: MonolingualModel, dimensions: int
) -> list[int]:
    """Write both languages' vectors, and return how many each has for its pairs."""
    anchors = _anchor_pairs(first, second)
    embedders = SifEmbedder(first), SifEmbedder(second)
    word_axes = shared_axes(
        first.retrofitted_vectors(anchors[0]),
        second.retrofitted_vectors(anchors[1]),
        WORD_DIMENSIONS,
    )
    ours, theirs = map(SifEmbedder.sampled_usage, embedders, anchors)
    usage_axes = [
        side.projection(1).astype(np.float32) for side in cca(ours, theirs, dimensions, SHRINKAGE)
    ]
    return [
        embedder.write(folder / embedder.model.lang, word_axes, axes)
        for embedder, axes in zip(embedders, usage_axes, strict=True)
    ]


def _anchor_pairs(first: MonolingualModel, second: MonolingualModel) -> list[np.ndarray]:
    """Return the ids of common words, and of their listed or confident translations."""
    starts = first.lexicon.starts[: min(ANCHOR_WORDS, len(first.space)) + 1]
    words = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    ids, confidence, listed = (column[: len(words)] for column in first.lexicon.rows)
    kept = (listed | (confidence >= LEAST_ANCHOR_CONFIDENCE)) & (ids < len(second.space))
    return [words[kept], ids[kept]]


class SifEmbedder:
    """Embeds a language's sentences as weighted means of their words' retrofitted vectors."""

    def __init__(self, model: MonolingualModel) -> None:
        self.model = model
        self.every_word = np.arange(len(model.vocabulary))
        counts = model.vocabulary.counts[: model.retrofitted.words]
        shares = counts / model.vocabulary.counts.sum()
        self.weights = (DAMPING / (DAMPING + shares)).astype(np.float32)
        # Remove the component that all of a language's sentences share.
        self.centred = model.retrofitted_vectors(np.arange(len(counts)))
        masses = self.weights * counts
        self.centred -= (masses / masses.sum()).astype(np.float32) @ self.centred
        found = model.examples.arrays
        self.bags = _incidence(found.sentence_starts, found.sentence_words, len(model.vocabulary))
        self.shares = 1 / (self.bags @ take(self.weights, self.every_word) + 2)

    def sampled_usage(self, words: np.ndarray) -> np.ndarray:
        """Return these words' usage vectors at full length, from a few of their sentences."""
        distinct, places = np.unique(words, return_inverse=True)
        incidence = self.bags[:, distinct].T.tocsr()
        lengths = np.diff(incidence.indptr)
        stride = np.repeat(lengths // SENTENCES_PER_ANCHOR + 1, lengths)
        incidence.data = self.shares[incidence.indices] * (np.arange(incidence.nnz) % stride == 0)
        incidence.eliminate_zeros()
        damped = self.centred * self.weights[:, None]
        summed = (incidence @ self.bags)[:, : len(damped)] @ damped
        return unit(summed - damped[distinct] * incidence.sum(axis=1)[:, None])[places]

    def write(self, folder: Path, word_axes: np.ndarray, usage_axes: np.ndarray) -> int:
        reduced, topics = self.centred @ word_axes, self.centred @ usage_axes
        damped = take(topics * self.weights[:, None], self.every_word)
        sentences = self.bags @ damped
        sentences *= self.shares[:, None]
        words = self.bags.T @ sentences - damped * (self.bags.T @ self.shares)[:, None]
        words = _in_parts(len(words), words.__getitem__)
        pairs, places = self._pair_vectors(sentences, damped)
        save_arrays(
            folder,
            weights=self.weights,
            reduced=quantised(reduced),
            topics=quantised(topics),
            words=words,
            pairs=pairs,
            pair_places=places,
            preferences=self._preferences(take(reduced, self.every_word)),
            kin=find_derivations(self.model, words),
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
            incidence = occurrences[several[part]]
            own = (damped[heads] + damped[dependents]) * (incidence @ self.shares)[:, None]
            return incidence @ sentences - own

        places = np.full(len(starts) - 1, MISSING, np.int32)
        places[several], places[once] = np.arange(len(several)), len(several) + positions
        parts = [
            _in_parts(len(several), without_own_words),
            _in_parts(len(shared), lambda part: sentences[shared[part]]),
        ]
        return np.concatenate(parts), places

    def _preferences(self, reduced: np.ndarray) -> np.ndarray:
        """Return the mean vector of each slot's collocates, for the core words' slots."""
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
