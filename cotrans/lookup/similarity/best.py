"""The method `best`: cosines in the blended space, over senses, and relative to the crowd."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cotrans.lookup.similarity.encoding import EncodedText, TextEncoder
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import Neighbours, unit

SENSE_SHARE = 0.6
# Two words may share a translation in senses that neither often has: "rain" and "barrage".
SHARED_SENSE_WEIGHT = 0.8
# A vector that was put together lies farther from its neighbours than a learnt one.
COMPOSED_DENSITY = 0.5
# The leads over a word's nearest neighbours that score 0 and 1.
LEAST_LEAD, MOST_LEAD = -0.8, 0.3
SPELT_WEIGHT = 0.7


class Points(NamedTuple):
    """(n, senses, dim) unit vectors, each text's own first; and (n,) densities."""

    senses: np.ndarray
    density: np.ndarray


def closeness(left: Points, right: Points) -> np.ndarray:
    """Score aligned rows; either side may be a single row."""
    cosines = left.senses @ right.senses.transpose(0, 2, 1)
    cosines[:, 1:, 1:] *= SHARED_SENSE_WEIGHT
    cosine = (1 - SENSE_SHARE) * cosines[:, 0, 0] + SENSE_SHARE * cosines.max(axis=(1, 2))
    # All chemicals are close to each other, and nothing is close to a word of many uses.
    lead = cosine - np.minimum(left.density, right.density)
    score = ((lead - LEAST_LEAD) / (MOST_LEAD - LEAST_LEAD)).clip(0, 1)
    # However crowded its region, a word is wholly like itself.
    return score + (1 - score) * cosine.clip(0, 1) ** 32


@lru_cache(2)
def _scanned(side: MonolingualModel, tags: tuple[int, ...], vector: bytes) -> Neighbours:
    """Remembered, since a word's opposites are sought by the scan that finds its neighbours."""
    words = side.vocabulary.tagged(tags, side.retrofitted.core)
    return Neighbours(words, side.retrofitted.cosines(words, np.frombuffer(vector, np.float32)))


class Best:
    def __init__(self, reader: TextEncoder) -> None:
        self.reader = reader
        self.table = reader.own.retrofitted

    def compare(
        self, mine: Sequence[EncodedText], other: "Best", theirs: Sequence[EncodedText]
    ) -> np.ndarray:
        return closeness(self.points(mine), other.points(theirs))

    def scan(self, reading: EncodedText, side: MonolingualModel, tags: Sequence[int]) -> Neighbours:
        """Give a side's common words their cosine, which is enough to choose the candidates."""
        vector = self.points([reading]).senses[0, 0]
        return _scanned(side, tuple(tags), vector.tobytes())

    def rescore(
        self, reading: EncodedText, side: MonolingualModel, words: np.ndarray
    ) -> np.ndarray:
        return closeness(self.points([reading]), self._stored(side.retrofitted.first + words))

    def points(self, readings: Sequence[EncodedText]) -> Points:
        rows = np.array([reading.row for reading in readings])
        points = self._stored(rows)
        if lacking := np.flatnonzero(rows == MISSING).tolist():
            points.senses[lacking] = self._composed([readings[n] for n in lacking])[:, None]
            points.density[lacking] = COMPOSED_DENSITY
        return points

    def _stored(self, rows: np.ndarray) -> Points:
        return Points(self.table.vectors(self.table.senses[rows]), self.table.density[rows])

    def _composed(self, readings: Sequence[EncodedText]) -> np.ndarray:
        own, other = self.table, self.reader.other.retrofitted
        known = [
            (place, row)
            for place, reading in enumerate(readings)
            for row in (*map(own.word_row, reading.words), *map(other.word_row, reading.borrowed))
            if row != MISSING
        ]
        places, rows = np.array(known, np.int64).reshape(-1, 2).T
        sums = SPELT_WEIGHT * own.spelt([" ".join(reading.unknown) for reading in readings])
        np.add.at(sums, places, own.vectors(rows))
        return unit(sums)

    def fallback(self, reading: EncodedText) -> str | None:
        other = self.reader.other
        if reading.unknown and reading.row == MISSING:
            return f"{' '.join(reading.unknown)!r} is unknown, and is guessed from its spelling"
        if reading.row == MISSING:
            return f"{reading.text!r} is not a term of the corpus, and is read as its words"
        if not self.table.owns(reading.row):
            return f"{reading.text!r} is too rare, and is read in the {other.lang} corpus"
        return None
