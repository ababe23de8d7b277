"""Where words and multiword terms occur in a stream."""

from typing import NamedTuple

import numba
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING
from cotrans.model.terms import LONGEST_TERM, linking_words, term_key, term_words
from cotrans.model.vocabulary import ADJ, NOUN, PROPN, Vocabulary
from cotrans.vectors.stream import JOINED, Stream

# More occurrences than this add time, and little else.
MOST_OCCURRENCES = 2000
LEAST_TERM_COUNT = 3
NGRAMS_AT_ONCE = 1 << 22
# In nats. "Large house" is below it, and is understood as well from its two words.
LEAST_ASSOCIATION = 3.0


class Occurrences(NamedTuple):
    """Row r (a word or term) is at places[starts[r]:starts[r + 1]], and has lengths[r] words."""

    starts: np.ndarray
    places: np.ndarray
    lengths: np.ndarray

    def rows(self, first: int, stop: int) -> "Occurrences":
        return Occurrences(self.starts[first : stop + 1], self.places, self.lengths[first:stop])


def without_links(stream: Stream, vocabulary: Vocabulary, lang: str) -> Stream:
    """Drop the "de" that a tagger makes a proper noun in "Río de Janeiro"."""
    is_link = np.zeros(len(vocabulary), bool)
    is_link[[word for link in linking_words(lang) for word in vocabulary.readings(link)]] = True
    kept = ~(is_link & (vocabulary.tags == PROPN))[stream.words] | (stream.borders != JOINED)
    return Stream(stream.words[kept], stream.borders[kept], stream.core)


def find_occurrences(
    stream: Stream, vocabulary: Vocabulary, words: int, most_terms: int
) -> tuple[Occurrences, np.ndarray, np.ndarray]:
    """Return rows for the first ids and then for the terms; the terms' keys; each row's count."""
    ngrams = [_ngrams(stream, vocabulary, length) for length in range(2, LONGEST_TERM + 1)]
    keys = _strongest(ngrams, most_terms)
    rows, places, lengths = [], [], np.ones(words + len(keys), np.int8)
    for length, ngram in enumerate(ngrams, 2):
        terms = pc.index_in(ngram.keys, pa.array(keys)).fill_null(MISSING).to_numpy()
        rows.append(terms[terms != MISSING])
        places.append(ngram.places[terms != MISSING])
        lengths[words + rows[-1]] = length
    del ngrams, ngram, terms
    word_starts, word_places, word_counts = _index(stream.words, words)
    term_starts, chosen, term_counts = _index(np.concatenate(rows), len(keys))
    starts = np.append(word_starts, word_starts[-1] + term_starts[1:])
    kept = np.append(word_places, np.concatenate(places)[chosen])
    return Occurrences(starts, kept, lengths), keys, np.append(word_counts, term_counts)


class _Ngrams(NamedTuple):
    """The n-grams of nouns and adjectives of one length, and those that may be terms."""

    places: np.ndarray
    keys: np.ndarray
    candidates: np.ndarray
    strengths: np.ndarray


def _ngrams(stream: Stream, vocabulary: Vocabulary, length: int) -> _Ngrams:
    commonest_reading = vocabulary.commonest_readings
    nominal = np.isin(vocabulary.tags, (NOUN, PROPN, ADJ))[stream.words]
    continues = nominal & (stream.borders == JOINED)
    begins = nominal.copy()
    for step in range(1, length):
        begins[:-step] &= continues[step:]
        begins[-step:] = False
    places = np.flatnonzero(begins).astype(np.int32)
    del nominal, continues, begins
    keys = np.empty(len(places), np.int64)
    for first in range(0, len(places), NGRAMS_AT_ONCE):
        own = places[first : first + NGRAMS_AT_ONCE]
        parts = (commonest_reading[stream.words[own + step]] for step in range(length))
        keys[first : first + len(own)] = term_key(part.astype(np.int64) for part in parts)
    distinct, counts = _repeated(np.sort(keys))
    shares = np.bincount(commonest_reading, vocabulary.counts) / vocabulary.counts.sum()
    chance = np.prod([shares[part] for part in term_words(distinct, length)], axis=0)
    association = np.log(counts / len(stream.words) / chance) / (length - 1)
    strong = association >= LEAST_ASSOCIATION
    return _Ngrams(places, keys, distinct[strong], (counts * association)[strong])


def _repeated(ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted keys that occur LEAST_TERM_COUNT times or more, and their counts."""
    later = ordered[LEAST_TERM_COUNT - 1 :]
    is_first = later == ordered[: len(later)]
    is_first[1:] &= ordered[1 : len(later)] != ordered[: len(later)][:-1]
    firsts = np.flatnonzero(is_first)
    return ordered[firsts], ordered.searchsorted(ordered[firsts], "right") - firsts


def _strongest(ngrams: list[_Ngrams], limit: int) -> np.ndarray:
    candidates = np.concatenate([ngram.candidates for ngram in ngrams])
    strengths = np.concatenate([ngram.strengths for ngram in ngrams])
    return np.sort(candidates[np.argsort(-strengths, kind="stable")[:limit]])


@numba.njit(cache=True, nogil=True)
def _index(rows: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Group the places of the rows below `size`. A common row keeps an evenly spread sample."""
    counts = np.zeros(size, np.int64)
    for row in rows:
        if row < size:
            counts[row] += 1
    starts = np.zeros(size + 1, np.int64)
    starts[1:] = np.cumsum(np.minimum(counts, MOST_OCCURRENCES))
    kept, seen = np.empty(starts[-1], np.int32), np.zeros(size, np.int64)
    for at, row in enumerate(rows):
        if row < size:
            slot = seen[row] * (starts[row + 1] - starts[row]) // counts[row]
            kept[starts[row] + slot] = at
            seen[row] += 1
    return starts, kept, counts
