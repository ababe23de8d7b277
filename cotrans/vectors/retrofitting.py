"""Retrofit the joint space to the lexicon: move each word towards its translations."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, ranks_in_groups, save_arrays
from cotrans.model.space import unit
from cotrans.model.subwords import pieces
from cotrans.model.terms import term_words
from cotrans.vectors.cca import JointVectors
from cotrans.vectors.density import densities

# A vector weighs count / (count + this), since a rare one is noisy.
WORD_PRIOR_COUNT, TERM_PRIOR_COUNT = 20, 5
# The most that a term's own vector weighs against its words'.
TERM_SHARE = 0.8
LEAST_WEIGHT, LEAST_SENSE_WEIGHT, LEAST_READING_SHARE = 0.05, 0.3, 0.1
SENSES = 5
MOST_PIECES = 200_000


def write_retrofitted(folder: Path, first: JointVectors, second: JointVectors) -> int:
    """Save what `RetrofittedSpace` reads, and return the number of rows."""
    firsts = 0, len(first.vectors)
    tables, density, senses, cores = [], [], [], []
    for number, (own, other) in enumerate(((first, second), (second, first))):
        translations = _translation_weights(own, other)
        words = _retrofit(own, other, translations)
        vectors = np.concatenate([words, _terms(own, words)])
        tables.append(_quantised(vectors))
        density.append(densities(vectors, words[: own.core]))
        senses.append(_senses(own, translations, firsts[number], firsts[1 - number]))
        cores.append(words[: own.core].copy())
        extent = np.array([firsts[number], own.core, own.words])
        save_arrays(folder / own.model.lang, extent=extent, terms=own.terms)
    table = np.concatenate(tables)
    save_arrays(folder, vectors=table, scales=1 / _lengths(table))
    save_arrays(folder, density=np.concatenate(density), senses=np.concatenate(senses))
    _write_pieces(folder, (first, second), np.concatenate(cores))
    return len(table)


def _quantised(vectors: np.ndarray) -> np.ndarray:
    """Scale each row to fill the range of int8."""
    peaks = np.maximum(vectors.max(axis=1), -vectors.min(axis=1)).clip(1e-12)
    return np.rint(vectors * (127 / peaks)[:, None]).astype(np.int8)


def _weighted_words(own: JointVectors) -> np.ndarray:
    counts = own.counts[: own.words, None].astype(np.float32)
    return own.vectors[: own.words] * (counts / (counts + WORD_PRIOR_COUNT))


def _lengths(table: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", table, table, dtype=np.float32)).clip(1)


def _translation_weights(own: JointVectors, other: JointVectors) -> csr_array:
    starts, found = own.model.lexicon.starts, own.model.lexicon.rows
    sources = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
    weights = np.where(found.listed, (1 + found.confidence) / 2, found.confidence)
    kept = (weights > LEAST_WEIGHT) & (sources < own.words) & (found.ids < other.words)
    return csr_array((weights[kept], (sources[kept], found.ids[kept])), (own.words, other.words))


def _retrofit(own: JointVectors, other: JointVectors, translations: csr_array) -> np.ndarray:
    summed = translations @ _weighted_words(other)
    summed /= np.sqrt(translations.sum(axis=1).clip(1))[:, None]
    summed += _weighted_words(own)
    return unit(summed)


def _terms(own: JointVectors, words: np.ndarray) -> np.ndarray:
    """Interpolate each term's vector with the mean of its words', more so if it is rare."""
    parts = np.column_stack(term_words(own.terms))
    rows, places = np.nonzero((parts != MISSING) & (parts < own.words))
    ones = np.ones(len(rows), np.float32)
    composed = unit(csr_array((ones, (rows, parts[rows, places])), (len(parts), own.words)) @ words)
    counts = own.counts[own.words :, None].astype(np.float32)
    share = TERM_SHARE * counts / (counts + TERM_PRIOR_COUNT)
    composed *= 1 - share
    composed += share * own.vectors[own.words :]
    return unit(composed)


def _senses(own: JointVectors, translations: csr_array, first: int, other_first: int) -> np.ndarray:
    readers, readings = _other_readings(own)
    listed = translations.tocoo()
    strong = listed.data > LEAST_SENSE_WEIGHT
    owners = np.concatenate([readers, listed.row[strong]])
    rows = np.concatenate([readings + first, listed.col[strong] + other_first])
    order = np.lexsort((-np.concatenate([np.ones(len(readers)), listed.data[strong]]), owners))
    owners, rows = owners[order], rows[order]
    places = ranks_in_groups(owners) + 1
    senses = np.repeat(np.arange(len(own.vectors), dtype=np.int32)[:, None] + first, SENSES, axis=1)
    senses[owners[places < SENSES], places[places < SENSES]] = rows[places < SENSES]
    return senses


def _other_readings(own: JointVectors) -> tuple[np.ndarray, np.ndarray]:
    """Pair the core words that differ only in case or part of speech, unless one is far rarer."""
    vocabulary = own.vocabulary
    spellings = vocabulary.commonest_readings[: own.core]
    members = csr_array((np.ones(own.core), (np.arange(own.core), spellings)))
    words, others = (members @ members.T).tocoo().coords
    kept = (words != others) & (
        vocabulary.counts[others] > LEAST_READING_SHARE * vocabulary.counts[words]
    )
    return words[kept], others[kept]


def _write_pieces(folder: Path, languages: Sequence[JointVectors], vectors: np.ndarray) -> None:
    """Give each common character n-gram the mean vector of the core words that have it."""
    lemmas = [own.vocabulary.lemma_column[: own.core].to_pylist() for own in languages]
    hashes, owners = pieces(lemmas[0] + lemmas[1])
    distinct, numbers, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_PIECES])
    shares = (1 / (counts[numbers] + 1)).astype(np.float32)
    means = csr_array((shares, (numbers, owners)), (len(distinct), len(vectors)))[kept] @ vectors
    table = _quantised(means)
    # An n-gram whose words agree in meaning has a longer mean, and so weighs more.
    scales = np.linalg.norm(means, axis=1) / _lengths(table)
    save_arrays(folder, piece_hashes=distinct[kept], pieces=table, piece_scales=scales)
