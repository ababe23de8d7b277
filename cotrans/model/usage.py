"""SIF vectors of the sentences in which words and pairs occur, in one space for both languages."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped
from cotrans.model.pairs import take
from cotrans.model.space import unit

# Components of a unit vector are rarely above a half.
SCALE = 200


def quantised(vectors: np.ndarray) -> np.ndarray:
    return np.rint(unit(vectors) * SCALE).clip(-127, 127).astype(np.int8)


def _restored(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return take(table, rows) * np.float32(1 / SCALE)


class UsageArrays(Arrays):
    """The vectors are int8: unit vectors times SCALE."""

    words = Mapped()
    pairs = Mapped()
    pair_places = Mapped()  # each pair's row of `pairs`, or MISSING; empty if those are by pair
    reduced = Mapped()
    topics = Mapped()
    preferences = Mapped()
    weights = Mapped()  # each word's smooth inverse frequency
    kin = Mapped()  # see `MonolingualModel.derivations`


class Usage:
    """Each method returns (n, dim) unit vectors, and zeros where there is none."""

    def __init__(self, folder: Path) -> None:
        self.arrays = UsageArrays(folder)

    def of_pairs(self, rows: np.ndarray) -> np.ndarray:
        """The frequency-damped mean of the words in a pair's sentences."""
        return _restored(self.arrays.pairs, self.places(rows))

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Return where these pairs' vectors are. In older models some pairs share one."""
        places = self.arrays.pair_places
        return np.where(rows == MISSING, MISSING, take(places, rows)) if len(places) else rows

    def of_words(self, words: np.ndarray) -> np.ndarray:
        """The same for a word's sentences."""
        return _restored(self.arrays.words, words)

    def reduced(self, words: np.ndarray) -> np.ndarray:
        """The words' own bilingual vectors, shortened. They compare with `preferences`."""
        return _restored(self.arrays.reduced, words)

    def topics(self, words: np.ndarray) -> np.ndarray:
        """What each word adds to a sentence's usage vector."""
        return _restored(self.arrays.topics, words)

    def preferences(self, slots: np.ndarray) -> np.ndarray:
        """The mean of a slot's salient collocates: the paper's selectional preference."""
        return _restored(self.arrays.preferences, slots)

    def of_text(self, words: np.ndarray) -> np.ndarray:
        """Return one (dim,) vector for some words, made as a sentence's is."""
        return unit(take(self.arrays.weights, words) @ self.topics(words))
