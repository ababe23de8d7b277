"""Search a language's common words, or its terms, for those that are used like a query."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import take, unpack
from cotrans.model.space import unit
from cotrans.model.vocabulary import NOUN, PROPN
from cotrans.translate.grammar import grammar_of

SEARCHED, FEWEST_OCCURRENCES = 24_576, 4
# The search uses the strongest axes of each kind of vector, and keeps the best of each shelf.
USAGE_AXES, VECTOR_AXES, SHELVES = 64, 32, 64


class Shelves(NamedTuple):
    ids: np.ndarray  # words, or rows of pairs
    table: np.ndarray  # (dim, ids)

    def nearest(self, usage: np.ndarray, vectors: np.ndarray, limit: int) -> np.ndarray:
        """Return (queries, limit) ids, which may be MISSING in a small corpus."""
        scores = _joined(usage, vectors) @ self.table
        best = scores.reshape(len(scores), SHELVES, -1).argmax(axis=2)
        best += np.arange(SHELVES) * (len(self.ids) // SHELVES)
        order = np.argsort(-np.take_along_axis(scores, best, 1), axis=1)[:, :limit]
        return self.ids[np.take_along_axis(best, order, 1)]


def common_words(model: MonolingualModel, tag: int) -> np.ndarray:
    return model.vocabulary.tagged([tag], model.vocabulary.seen_at_least(FEWEST_OCCURRENCES))[
        :SEARCHED
    ]


@lru_cache(8)
def word_shelves(model: MonolingualModel, tag: int) -> Shelves:
    words = _dealt(common_words(model, tag))
    return Shelves(words, _joined(model.usage.of_words(words), model.usage.reduced(words)).T)


@lru_cache(4)
def term_shelves(model: MonolingualModel) -> Shelves:
    """Shelve the commonest and most closely bound pairs of a noun and its modifier."""
    pairs, tags = model.pairs, model.vocabulary.tags
    rows = np.flatnonzero(pairs.counts >= FEWEST_OCCURRENCES)
    heads, dependents, numbers = pairs.unpacked(rows)
    common = (tags[heads] == NOUN) & (tags[dependents] != PROPN)
    rows = rows[np.isin(numbers, noun_relations(model)) & common]
    rows = _dealt(rows[np.argsort(-pairs.logdice[rows] - np.log2(pairs.counts[rows]))])
    first, second = map(model.usage.reduced, unpack(take(pairs.keys, rows))[:2])
    vectors = _joined(model.usage.of_pairs(rows), first + second) * (rows != MISSING)[:, None]
    return Shelves(rows, vectors.T)


def noun_relations(model: MonolingualModel) -> np.ndarray:
    names = ["amod", *grammar_of(model.lang).noun_links]
    return np.array([model.pairs.number(name) for name in names])


def _dealt(ids: np.ndarray) -> np.ndarray:
    """Pad the first ids to fill the shelves, and deal them out so that each has every rank."""
    ids = ids[:SEARCHED]
    return (
        np.append(ids, np.full(SHELVES - len(ids) % SHELVES, MISSING))
        .reshape(-1, SHELVES)
        .T.ravel()
    )


def _joined(usage: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.hstack([unit(usage[:, :USAGE_AXES]), 0.5 * unit(vectors[:, :VECTOR_AXES])])
