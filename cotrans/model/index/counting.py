"""Find many plain phrases in all shards at once, by binary search of one bigram of each."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import spans
from cotrans.model.index.shard import Shard, folded, order_shift, text_hash

REMEMBERED_WORDS = 50_000
# A search stops this near to a bound, since every hit is compared anyway.
SLACK = 4
ANY = -1


class _Word(NamedTuple):
    hash: int
    occurrences: int
    stretches: np.ndarray  # (types, 3): a shard, and the start and stop of the type's postings


class Found(NamedTuple):
    """One element for each occurrence."""

    phrases: np.ndarray
    shards: np.ndarray
    positions: np.ndarray  # of the first word, in the shard


class PhraseFinder:
    def __init__(
        self, shards: Sequence[Shard], columns: Mapping[str, np.ndarray], split_words: set[str]
    ) -> None:
        """`columns` hold all the shards. The parser divides `split_words`, such as "cannot"."""
        self._shards, self._split_words = shards, split_words
        self._tokens, self._postings = columns["tokens"], columns["postings"]
        self._hashes = columns["form_hashes"]
        sizes = [(len(shard.tokens), len(shard.type_tags)) for shard in shards]
        self._shifts = np.array([order_shift(*size) for size in sizes], np.int32)
        self._first_tokens, self._first_types = np.cumsum([(0, 0), *sizes], axis=0).T
        self._word = lru_cache(REMEMBERED_WORDS)(self._look_up)

    def plain_words(self, phrase: str) -> list[str]:
        """Return a phrase's words if each is sure to be one token, and otherwise none."""
        words = folded(phrase).split()
        is_plain = all(map(str.isalpha, words)) and self._split_words.isdisjoint(words)
        return words if is_plain else []

    def counts(self, phrases: Sequence[list[str]]) -> np.ndarray:
        longer = [words if len(words) > 1 else [] for words in phrases]
        single = [self._word(words[0]).occurrences if len(words) == 1 else 0 for words in phrases]
        return np.bincount(self.find(longer).phrases, minlength=len(phrases)) + np.array(
            single, int
        )

    def find(self, phrases: Sequence[list[str]]) -> Found:
        """Return the occurrences of the phrases that have two words or more."""
        hashes = np.full((len(phrases), max([2, *map(len, phrases)])), ANY, np.int32)
        anchors, stretches = np.zeros(len(phrases), int), []
        for number, phrase in enumerate(phrases):
            words = list(map(self._word, phrase))
            counts = [word.occurrences for word in words]
            if len(words) < 2 or not all(counts):
                stretches.append(_NO_STRETCHES)
                continue
            hashes[number, : len(words)] = [word.hash for word in words]
            anchors[number] = anchor = min(counts.index(min(counts)), len(words) - 2)
            stretches.append(words[anchor].stretches)
        owners = np.repeat(np.arange(len(phrases)), [len(each) for each in stretches])
        shards, starts, stops = np.concatenate([_NO_STRETCHES, *stretches]).T
        starts, stops = self._narrow(shards, starts, stops, hashes[owners, anchors[owners] + 1])
        owners, shards = np.repeat(owners, stops - starts), np.repeat(shards, stops - starts)
        found = Found(owners, shards, self._postings[spans(starts, stops)] - anchors[owners])
        # A boundary's hash is no word's, so a match stays within its sentence and its shard.
        for place, wanted in enumerate(hashes.T):
            own = wanted[found.phrases]
            holds = (own == ANY) | (self._hashes_at(found.shards, found.positions + place) == own)
            found = Found(*(column[holds] for column in found))
        return found

    def _narrow(
        self, shards: np.ndarray, starts: np.ndarray, stops: np.ndarray, following: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Cut each stretch of postings down to about those that a form with this hash follows."""
        shifts = self._shifts[shards]
        # Both ends are sought together: the first key that is not less, and the first greater.
        keys = np.concatenate([following >> shifts, (following >> shifts) + 1])
        shards, shifts, lows, highs = (np.tile(each, 2) for each in (shards, shifts, starts, stops))
        wide = np.flatnonzero(highs - lows > SLACK)
        while len(wide):
            middles = (lows[wide] + highs[wide]) >> 1
            found = self._hashes_at(shards[wide], self._postings[middles] + 1) >> shifts[wide]
            is_before = found < keys[wide]
            lows[wide[is_before]] = middles[is_before] + 1
            highs[wide[~is_before]] = middles[~is_before]
            wide = wide[highs[wide] - lows[wide] > SLACK]
        return lows[: len(starts)], highs[len(starts) :]

    def _hashes_at(self, shards: np.ndarray, positions: np.ndarray) -> np.ndarray:
        types = self._tokens.take(self._first_tokens[shards] + positions, mode="clip")
        return self._hashes.take(self._first_types[shards] + types, mode="clip")

    def _look_up(self, word: str) -> _Word:
        rows = [
            (number, first + start, first + stop)
            for number, (shard, first) in enumerate(
                zip(self._shards, self._first_tokens.tolist(), strict=False)
            )
            for start, stop in map(shard.stretch_of, shard.forms.rows_of(word, folded))
        ]
        count = sum(stop - start for _, start, stop in rows)
        return _Word(text_hash(word), count, np.array(rows, np.int64).reshape(-1, 3))


_NO_STRETCHES = np.empty((0, 3), np.int64)
