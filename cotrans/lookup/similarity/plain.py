"""The methods that are one cosine: `dense` on word2vec's vectors, `citius` on shared contexts."""

import math
from collections.abc import Sequence

import numpy as np

from cotrans.lookup.similarity.encoding import EncodedText, TextEncoder
from cotrans.model.citius import Profile, mean_profile
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import Neighbours, dots, unit


class Plain:
    """A term is the mean of its words; a word with no vector takes the dictionary's for it."""

    neutral: float

    def __init__(self, reader: TextEncoder) -> None:
        self.reader = reader

    def has(self, side: MonolingualModel, word: int) -> bool:
        raise NotImplementedError

    def parts(self, reading: EncodedText) -> list[tuple[MonolingualModel, int]]:
        own, other = self.reader.own, self.reader.other
        parts: list[tuple[MonolingualModel, int]] = []
        borrowed = list(reading.borrowed)
        for word in reading.words:
            if self.has(own, word):
                parts.append((own, word))
            else:
                found = own.lexicon.translations(word)
                borrowed += found.ids[found.listed][:1].tolist()
        return parts + [(other, word) for word in borrowed if self.has(other, word)]

    def fallback(self, reading: EncodedText) -> str | None:
        parts, words = self.parts(reading), len(reading.words) + len(reading.unknown)
        if not parts:
            return f"{reading.text!r} has no vector"
        if len(parts) == 1 and words <= 1 and parts[0][0] is self.reader.own:
            return None
        lemmas = (f"{side.vocabulary.lemma(word)} ({side.lang})" for side, word in parts)
        return f"{reading.text!r} is read as {' + '.join(lemmas)}"


class Dense(Plain):
    neutral = 0.2

    def has(self, side: MonolingualModel, word: int) -> bool:
        vectors = side.space.vectors
        return word < len(vectors) and bool(vectors.item(word, 0) or vectors[word].any())

    def vectors(self, readings: Sequence[EncodedText]) -> np.ndarray:
        sums = np.zeros((len(readings), self.reader.own.space.vectors.shape[1]), np.float32)
        for place, reading in enumerate(readings):
            for side, word in self.parts(reading):
                sums[place] += side.space.vectors[word]
        return unit(sums)

    def compare(
        self, mine: Sequence[EncodedText], other: "Dense", theirs: Sequence[EncodedText]
    ) -> np.ndarray:
        left, right = self.vectors(mine), other.vectors(theirs)
        known = left.any(axis=1) & right.any(axis=1)
        return np.where(known, np.einsum("ij,ij->i", left, right), self.neutral)

    def scan(self, reading: EncodedText, side: MonolingualModel, tags: Sequence[int]) -> Neighbours:
        """Score a side's words of these parts of speech, in the order of their ids."""
        words = side.vocabulary.tagged(tags, len(side.space))
        return Neighbours(words, dots(side.space.vectors, words, self.vectors([reading])[0]))


class Sparse(Plain):
    """Gives a cosine's square root, since the cosines of sparse vectors crowd near zero."""

    neutral = 0.25

    def has(self, side: MonolingualModel, word: int) -> bool:
        return side.citius.has(word)

    def profile(self, reading: EncodedText) -> Profile:
        return mean_profile([side.citius.profile(word) for side, word in self.parts(reading)])

    def compare(
        self, mine: Sequence[EncodedText], other: "Sparse", theirs: Sequence[EncodedText]
    ) -> np.ndarray:
        pairs = zip(map(self.profile, mine), map(other.profile, theirs), strict=True)
        return np.array(
            [
                math.sqrt(left.overlap(right).weights.sum())
                if len(left.contexts) and len(right.contexts)
                else self.neutral
                for left, right in pairs
            ]
        )

    def scan(self, reading: EncodedText, side: MonolingualModel, tags: Sequence[int]) -> Neighbours:
        words = side.vocabulary.tagged(tags, len(side.citius))
        return Neighbours(words, np.sqrt(side.citius.cosines(self.profile(reading))[words]))
