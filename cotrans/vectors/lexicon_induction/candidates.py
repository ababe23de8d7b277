"""Pairs of words that may be translations, and their features."""

import numba
import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.vocabulary import PROPN, TAGS
from cotrans.vectors import seed
from cotrans.vectors.alignment import search_groups
from cotrans.vectors.cca import JointVectors, frequency_gap
from cotrans.vectors.lexicon_induction import cognates
from cotrans.vectors.neighbours import hubness, nearest_within

NEIGHBOURS = 16
LEAST_SIMILARITY = 0.55


class Candidates:
    """`pairs` is (n, 2) ids in order: neighbours by meaning or spelling, from either side."""

    def __init__(self, source: JointVectors, target: JointVectors, listed: np.ndarray) -> None:
        self.sides = source, target
        self.spellings = [
            cognates.spellings(side.vocabulary.lemma_column[: side.words].to_pylist())
            for side in self.sides
        ]
        cores = [side.vectors[: side.core] for side in self.sides]
        groups = (
            search_groups(source.vocabulary, cores[0]),
            search_groups(target.vocabulary, cores[1]),
        )
        forward, backward = nearest_within(cores[0], cores[1], groups, NEIGHBOURS)
        self.hubness = hubness(forward), hubness(backward)
        found = [
            listed,
            _as_pairs(forward.ids),
            _as_pairs(backward.ids)[:, ::-1],
            *self._spelt_alike(),
        ]
        self.pairs = seed.distinct(np.concatenate(found))

    def _spelt_alike(self) -> list[np.ndarray]:
        found = []
        for tag in range(len(TAGS)):
            left, right = (np.flatnonzero(s.vocabulary.tags[: s.words] == tag) for s in self.sides)
            if len(left) and len(right):
                mine, theirs = self.spellings[0][left], self.spellings[1][right]
                forward, backward = cognates.alike(mine, theirs), cognates.alike(theirs, mine)
                places = seed.distinct(
                    np.concatenate([_as_pairs(forward), _as_pairs(backward)[:, ::-1]])
                )
                # Names are so many that a similar spelling is usually another name.
                least = 1 if tag == PROPN else LEAST_SIMILARITY
                places = places[cognates.compare(mine, theirs, places).edits >= least]
                found.append(np.column_stack([left[places[:, 0]], right[places[:, 1]]]))
        return found

    def features(self, training: np.ndarray) -> np.ndarray:
        """Return (n, features). `training` pairs show which suffixes correspond."""
        source, target = self.sides
        cosine = paired_dots(source.vectors, target.vectors, *self.pairs.T)
        similarity = cognates.compare(self.spellings[0], self.spellings[1], self.pairs)
        known = cognates.compare(self.spellings[0], self.spellings[1], training)
        counts = [
            side.vocabulary.counts[words]
            for side, words in zip(self.sides, self.pairs.T, strict=True)
        ]
        columns = [
            cosine,
            *(self._hubness(side) for side in (0, 1)),
            *(margin(cosine, words) for words in self.pairs.T),
            similarity.edits,
            similarity.prefix,
            np.log1p(_times_seen(similarity.endings, known.endings)) * (similarity.prefix > 0.4),
            np.log(np.minimum(*counts)),
            abs(frequency_gap(source.vocabulary, target.vocabulary, self.pairs)),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)

    def _hubness(self, side: int) -> np.ndarray:
        known = self.hubness[side]
        every = np.full(self.sides[side].words, np.median(known[known > 0]))
        every[np.flatnonzero(known)] = known[known != 0]
        return every[self.pairs[:, side]]


def _as_pairs(ids: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(ids != MISSING)
    return np.column_stack([rows, ids[rows, columns]])


def _times_seen(values: np.ndarray, seen: np.ndarray) -> np.ndarray:
    distinct, counts = np.unique(seen, return_counts=True)
    places = np.searchsorted(distinct, values).clip(max=len(distinct) - 1)
    return np.where(distinct[places] == values, counts[places], 0)


def margin(scores: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Return how far each score is ahead of the best other one for its word."""
    best, second = np.full((2, words.max() + 1), np.percentile(scores[::7], 1), scores.dtype)
    np.maximum.at(best, words, scores)
    is_best = scores == best[words]
    np.maximum.at(second, words[~is_best], scores[~is_best])
    return scores - np.where(is_best, second[words], best[words])


@numba.njit(cache=True, nogil=True, fastmath=True)
def paired_dots(
    left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    dots = np.empty(len(rows), np.float32)
    for n in range(len(rows)):
        dot = np.float32(0)
        for axis in range(left.shape[1]):
            dot += left[rows[n], axis] * right[columns[n], axis]
        dots[n] = dot
    return dots
