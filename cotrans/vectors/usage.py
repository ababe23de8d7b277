"""The driver's side of usage vectors: one space for both languages, and the model's arrays."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cotrans.model.arrays import ArrayWriter, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import slot_key
from cotrans.model.space import unit
from cotrans.model.usage import quantised
from cotrans.store.blocks import Results, as_matrix
from cotrans.vectors.derivations import find_derivations
from cotrans.vectors.linear import cca, shared_axes
from cotrans.vectors.sif import ROWS_AT_ONCE, incidence, sentence_shares
from cotrans.vectors.stream import SENTENCE, Stream

# Smooth inverse frequency (Arora et al. 2017): a word weighs DAMPING / (DAMPING + its share).
DAMPING = 2e-4
# The axes are learnt from this much of the stream, whose documents are shuffled.
SAMPLED_TOKENS, SENTENCES_PER_ANCHOR = 30_000_000, 200
WORD_DIMENSIONS = 96
ANCHOR_WORDS, LEAST_ANCHOR_CONFIDENCE = 30_000, 0.5
SHRINKAGE = 0.3


class SifEmbedder:
    """Embeds a language's sentences as weighted means of their words' retrofitted vectors."""

    def __init__(self, model: MonolingualModel) -> None:
        self.model = model
        counts = model.vocabulary.counts[: model.retrofitted.words]
        shares = counts / model.vocabulary.counts.sum()
        self.weights = (DAMPING / (DAMPING + shares)).astype(np.float32)
        # Remove the component that all of a language's sentences share.
        self.centred = model.retrofitted_vectors(np.arange(len(counts)))
        masses = self.weights * counts
        self.centred -= (masses / masses.sum()).astype(np.float32) @ self.centred

    def sampled_usage(self, words: np.ndarray) -> np.ndarray:
        """Return these words' usage vectors at full length, from a few of their sentences."""
        whole = Stream.open(self.model.own("stream"))
        stream = Stream(whole.words[:SAMPLED_TOKENS], whole.borders[:SAMPLED_TOKENS], whole.core)
        bags = incidence(stream.starts(SENTENCE), stream.words, len(self.model.vocabulary))
        bags = bags[:, : len(self.weights)]
        distinct, places = np.unique(words, return_inverse=True)
        mentions = bags[:, distinct].T.tocsr()
        lengths = np.diff(mentions.indptr)
        stride = np.repeat(lengths // SENTENCES_PER_ANCHOR + 1, lengths)
        is_taken = np.arange(mentions.nnz) % stride == 0
        mentions.data = sentence_shares(bags, self.weights)[mentions.indices] * is_taken
        mentions.eliminate_zeros()
        damped = self.centred * self.weights[:, None]
        summed = (mentions @ bags) @ damped
        return unit(summed - damped[distinct] * mentions.sum(axis=1)[:, None])[places]

    def write(self, folder: Path, word_axes: np.ndarray, usage_axes: np.ndarray) -> np.ndarray:
        """Write what needs no pass over the corpus. Return what each word adds to a sentence."""
        reduced, topics = self.centred @ word_axes, self.centred @ usage_axes
        save_arrays(
            folder, weights=self.weights, reduced=quantised(reduced), topics=quantised(topics)
        )
        with ArrayWriter(folder, "preferences", np.int8, reduced.shape[1]) as preferences:
            for vectors in self._preferences(reduced):
                preferences.write(quantised(vectors))
        return (topics * self.weights[:, None]).astype(np.float32)

    def _preferences(self, reduced: np.ndarray) -> Iterator[np.ndarray]:
        """Yield the mean vector of each slot's collocates, for the core words' slots."""
        slots = self.model.slots
        size = int(np.searchsorted(slots.keys, slot_key(len(self.model.space), 0, 0)))
        padded = np.vstack([reduced, np.zeros_like(reduced[:1])])
        for first in range(0, size, ROWS_AT_ONCE):
            starts = slots.starts[first : min(first + ROWS_AT_ONCE, size) + 1]
            words = np.minimum(slots.collocates[starts[0] : starts[-1]], len(reduced))
            yield incidence(starts - starts[0], words, len(padded)) @ padded


def write_word_vectors(
    folder: Path, first: MonolingualModel, second: MonolingualModel, dimensions: int
) -> list[np.ndarray]:
    """Learn the shared axes, and return what `SifEmbedder.write` gives for each language."""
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


def write_usage(folder: Path, results: Results, model: MonolingualModel, dimensions: int) -> None:
    """Write what `UsageReducer` gave. Every owner has occurred, so no part is lacking."""
    words = [np.empty((0, dimensions), np.int8)]
    with ArrayWriter(folder, "pairs", np.int8, dimensions) as pairs:
        for _, rows in results("vectors"):
            own, rest = np.split(as_matrix(rows["vector"]), [len(model.pairs.keys) - pairs.rows])
            pairs.write(own)
            words.append(rest.copy())
    by_word, places = np.concatenate(words), np.empty(0, np.int32)
    save_arrays(folder, words=by_word, pair_places=places, kin=find_derivations(model, by_word))
