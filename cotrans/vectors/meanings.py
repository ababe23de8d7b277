"""Make the space behind `best`, in which a word also draws on its translations' corpus."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, group_starts, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.retrofitted import quantised
from cotrans.model.space import unit
from cotrans.model.subwords import pieces
from cotrans.model.terms import term_words
from cotrans.vectors.density import densities
from cotrans.vectors.factor import times

# A vector from this many occurrences is half trusted.
HALF_TRUSTED_WORD, HALF_TRUSTED_TERM = 20, 5
# Even a common term keeps something of its words.
TERM_SHARE = 0.8
LEAST_WEIGHT, LEAST_SENSE_WEIGHT, LEAST_READING_SHARE = 0.05, 0.3, 0.1
SENSES = 5
MOST_PIECES = 200_000


class Blended(NamedTuple):
    """A language's blended rows, words and then terms, with each one's count."""

    side: MonolingualModel
    vectors: np.ndarray
    counts: np.ndarray
    terms: np.ndarray
    core: int

    @property
    def words(self) -> int:
        return len(self.vectors) - len(self.terms)

    def trusted(self) -> np.ndarray:
        counts = self.counts[: self.words, None].astype(np.float32)
        return self.vectors[: self.words] * (counts / (counts + HALF_TRUSTED_WORD))


def write_meanings(folder: Path, first: Blended, second: Blended) -> int:
    """Return the number of rows."""
    firsts = 0, len(first.vectors)
    tables, density, senses, cores = [], [], [], []
    for number, (own, other) in enumerate(((first, second), (second, first))):
        translations = _translation_weights(own, other)
        words = _merged(own, other, translations)
        vectors = np.concatenate([words, _terms(own, words)])
        tables.append(quantised(vectors))
        density.append(densities(vectors, words[: own.core]))
        senses.append(_senses(own, translations, firsts[number], firsts[1 - number]))
        cores.append(words[: own.core].copy())
        extent = np.array([firsts[number], own.core, own.words])
        save_arrays(folder / own.side.lang, extent=extent, terms=own.terms)
    table = np.concatenate(tables)
    save_arrays(folder, vectors=table, scales=1 / _lengths(table))
    save_arrays(folder, density=np.concatenate(density), senses=np.concatenate(senses))
    _write_pieces(folder, (first, second), np.concatenate(cores))
    return len(table)


def _lengths(table: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", table, table, dtype=np.float32)).clip(1)


def _translation_weights(own: Blended, other: Blended) -> csr_array:
    starts, found = own.side.lexicon.starts, own.side.lexicon.rows
    sources = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
    weights = np.where(found.listed, (1 + found.confidence) / 2, found.confidence)
    kept = (weights > LEAST_WEIGHT) & (sources < own.words) & (found.ids < other.words)
    return csr_array((weights[kept], (sources[kept], found.ids[kept])), (own.words, other.words))


def _merged(own: Blended, other: Blended, translations: csr_array) -> np.ndarray:
    borrowed = times(translations, other.trusted())
    borrowed /= np.sqrt(translations.sum(axis=1).clip(1))[:, None]
    borrowed += own.trusted()
    return unit(borrowed)


def _terms(own: Blended, words: np.ndarray) -> np.ndarray:
    """Lean each term's vector towards its words', the more the rarer it is."""
    parts = np.column_stack(term_words(own.terms))
    rows, places = np.nonzero((parts != MISSING) & (parts < own.words))
    ones = np.ones(len(rows), np.float32)
    composed = unit(
        times(csr_array((ones, (rows, parts[rows, places])), (len(parts), own.words)), words)
    )
    counts = own.counts[own.words :, None].astype(np.float32)
    share = TERM_SHARE * counts / (counts + HALF_TRUSTED_TERM)
    composed *= 1 - share
    composed += share * own.vectors[own.words :]
    return unit(composed)


def _senses(own: Blended, translations: csr_array, first: int, other_first: int) -> np.ndarray:
    readers, readings = _other_readings(own)
    listed = translations.tocoo()
    strong = listed.data > LEAST_SENSE_WEIGHT
    owners = np.concatenate([readers, listed.row[strong]])
    rows = np.concatenate([readings + first, listed.col[strong] + other_first])
    order = np.lexsort((-np.concatenate([np.ones(len(readers)), listed.data[strong]]), owners))
    owners, rows = owners[order], rows[order]
    places = np.arange(len(owners)) - group_starts(owners, 1)[owners] + 1
    senses = np.repeat(np.arange(len(own.vectors), dtype=np.int32)[:, None] + first, SENSES, axis=1)
    senses[owners[places < SENSES], places[places < SENSES]] = rows[places < SENSES]
    return senses


def _other_readings(own: Blended) -> tuple[np.ndarray, np.ndarray]:
    """Pair the core words that differ only in case or part of speech, unless one is far rarer."""
    vocabulary = own.side.vocabulary
    spellings = vocabulary.commonest_readings[: own.core]
    members = csr_array((np.ones(own.core), (np.arange(own.core), spellings)))
    words, others = (members @ members.T).tocoo().coords
    kept = (words != others) & (
        vocabulary.counts[others] > LEAST_READING_SHARE * vocabulary.counts[words]
    )
    return words[kept], others[kept]


def _write_pieces(folder: Path, languages: Sequence[Blended], vectors: np.ndarray) -> None:
    """Give each common piece of spelling the mean vector of the core words that have it."""
    lemmas = [own.side.vocabulary.lemma_column[: own.core].to_pylist() for own in languages]
    hashes, owners = pieces(lemmas[0] + lemmas[1])
    distinct, numbers, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:MOST_PIECES])
    shares = (1 / (counts[numbers] + 1)).astype(np.float32)
    means = times(
        csr_array((shares, (numbers, owners)), (len(distinct), len(vectors)))[kept], vectors
    )
    table = quantised(means)
    # A piece of words that agree in meaning has a longer mean, and so more say.
    scales = np.linalg.norm(means, axis=1) / _lengths(table)
    save_arrays(folder, piece_hashes=distinct[kept], pieces=table, piece_scales=scales)
