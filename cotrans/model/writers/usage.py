"""Usage vectors: means of the aligned vectors of the words in a pair's or a word's sentences."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, save_arrays
from cotrans.model.pairs import slot_key, take, unpack
from cotrans.model.phrasebook import Phrasebook
from cotrans.model.usage import quantised

# Smooth inverse frequency (Arora et al. 2017): a word weighs DAMPING / (DAMPING + its share).
DAMPING = 2e-4
ANCHOR_WORDS = 20_000
ROWS_AT_ONCE = 200_000


def shared_axes(first: Phrasebook, second: Phrasebook, dimensions: int) -> np.ndarray:
    """Return (dim, dimensions): the directions on which words and their translations agree most."""
    rows = first.lexicon.rows
    starts = first.lexicon.starts[: min(ANCHOR_WORDS, len(first.space)) + 1]
    words = np.flatnonzero(np.diff(starts))
    covariance = first.space.take(words).T @ second.space.take(rows.ids[starts[words]])
    return np.linalg.eigh(covariance + covariance.T)[1][:, ::-1][:, :dimensions]


def write_usage(folder: Path, book: Phrasebook, axes: np.ndarray) -> int:
    counts = book.vocabulary.counts[: len(book.space)]
    weights = (DAMPING / (DAMPING + counts / book.vocabulary.counts.sum())).astype(np.float32)
    reduced = book.space.vectors @ axes
    # What every sentence of a language shares says nothing of any.
    reduced -= np.average(reduced, axis=0, weights=weights * counts).astype(np.float32)
    every_word = np.arange(len(book.vocabulary))
    damped = take(reduced * weights[:, None], every_word)

    found = book.examples.arrays
    contents = _incidence(found.sentence_starts, found.sentence_words, len(damped))
    shares = 1 / (contents @ take(weights, every_word) + 2)
    sentences = contents @ damped
    sentences *= shares[:, None]
    words = contents.T @ sentences - damped * (contents.T @ shares)[:, None]
    pairs, places = _pair_vectors(book, sentences, shares, damped)
    save_arrays(
        folder,
        weights=weights,
        reduced=quantised(reduced),
        words=_in_parts(words),
        pairs=pairs,
        pair_places=places,
        preferences=_preferences(book, take(reduced, every_word)),
    )
    return len(pairs)


def _incidence(starts: np.ndarray, members: np.ndarray, size: int) -> csr_array:
    ones = np.ones(len(members), np.float32)
    return csr_array((ones, members, starts.astype(np.int32)), shape=(len(starts) - 1, size))


def _chunks(size: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, max(size, 1), ROWS_AT_ONCE)]


def _in_parts(vectors: np.ndarray) -> np.ndarray:
    return np.concatenate([quantised(vectors[chunk]) for chunk in _chunks(len(vectors))])


def _pair_vectors(
    book: Phrasebook, sentences: np.ndarray, shares: np.ndarray, damped: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return vectors and each pair's place in them. Pairs seen once share their sentence's."""
    starts, members = book.examples.arrays.pair_starts, book.examples.arrays.pair_sentences
    occurrences = _incidence(starts, members, len(sentences))
    several, once = np.flatnonzero(np.diff(starts) > 1), np.flatnonzero(np.diff(starts) == 1)
    parts = []
    for chunk in _chunks(len(several)):
        heads, dependents, _ = unpack(book.pairs.keys[several[chunk]])
        held = occurrences[several[chunk]]
        own = (damped[heads] + damped[dependents]) * (held @ shares)[:, None]
        parts.append(quantised(held @ sentences - own))
    shared, positions = np.unique(members[starts[once]], return_inverse=True)
    parts += [quantised(sentences[shared[chunk]]) for chunk in _chunks(len(shared))]
    places = np.full(len(starts) - 1, MISSING, np.int32)
    places[several], places[once] = np.arange(len(several)), len(several) + positions
    return np.concatenate(parts), places


def _preferences(book: Phrasebook, reduced: np.ndarray) -> np.ndarray:
    """Cover the slots of the words that have vectors, which are the first slots."""
    size = int(np.searchsorted(book.slots.keys, slot_key(len(book.space), 0, 0)))
    salient = _incidence(book.slots.starts, book.slots.collocates, len(reduced))[:size]
    return np.concatenate([quantised(salient[chunk] @ reduced) for chunk in _chunks(size)])
