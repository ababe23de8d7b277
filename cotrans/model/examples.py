"""The sentences in which a pair or a word occurs, and the morphosyntax of each pair."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped
from cotrans.model.pairs import PRUNED, take
from cotrans.model.storage import UnmappedFile, exists, map_array
from cotrans.model.texts import Texts

SHARE_STEPS = 255


class Example(NamedTuple):
    text: str
    title: str


class Morphosyntax(NamedTuple):
    """The share of a pair's occurrences in which its dependent is each of these."""

    first: float = 0.0
    adjacent: float = 0.0  # no content word stands between the two
    plural: float = 0.0
    definite: float = 0.0
    indefinite: float = 0.0
    marked: float = 0.0  # by a preposition
    under_plural: float = 0.0  # its head is plural
    under_reflexive: float = 0.0


class ExampleArrays(Arrays):
    pair_starts = Mapped()  # each pair's stretch of `pair_sentences`
    pair_sentences = Mapped()
    word_sentences = Mapped()  # each word's best sentence, or MISSING
    sentence_starts = Mapped()  # each sentence's stretch of `sentence_words`
    sentence_words = Mapped()  # the ids of its content words
    documents = Mapped()  # each sentence's document
    pair_habits = Mapped()  # (pairs, 8): `Morphosyntax`, in steps of 1 / SHARE_STEPS
    slot_habits = Mapped()  # (slots, 8): the same for a dependent with any head


class _UnmappedArray:
    def __init__(self, path: Path) -> None:
        mapped, self._file = map_array(path), UnmappedFile(path)
        self._header, self._type = self._file.size - mapped.nbytes, mapped.dtype

    def read(self, start: int, stop: int) -> list[int]:
        first, last = (self._header + at * self._type.itemsize for at in (start, stop))
        return np.frombuffer(self._file.read(first, last), self._type).tolist()


class Examples:
    """Sentences come best first: those of a middling length, in an order fixed by their ids."""

    def __init__(self, folder: Path) -> None:
        self.arrays = ExampleArrays(folder)
        self.is_pruned = exists(folder / PRUNED)
        self._texts, self._titles = Texts(folder / "texts"), Texts(folder / "titles")
        self._pair_sentences = _UnmappedArray(folder / "pair_sentences.npy")

    def of_pair(self, row: int, limit: int) -> list[Example]:
        if row == MISSING:
            return []
        start, stop = self.arrays.pair_starts[row : row + 2].tolist()
        sentences = self._pair_sentences.read(start, min(stop, start + limit))
        return [self.sentence(sentence) for sentence in sentences]

    def of_word(self, word: int) -> Example | None:
        sentence = int(self.arrays.word_sentences[word])
        return None if sentence == MISSING else self.sentence(sentence)

    def morphosyntax(self, row: int, dependent_slot: int) -> Morphosyntax:
        """Return how a pair is worded; for MISSING, how its dependent is in that relation."""
        if row != MISSING:
            shares = self.arrays.pair_habits[row]
        elif dependent_slot != MISSING:
            shares = self.arrays.slot_habits[dependent_slot]
        else:
            return Morphosyntax()
        return Morphosyntax(*(share / SHARE_STEPS for share in shares.tolist()))

    def all_morphosyntax(self, rows: np.ndarray) -> np.ndarray:
        """Return (n, 8) shares in the order of `Morphosyntax`, zero for MISSING."""
        return take(self.arrays.pair_habits, rows) * np.float32(1 / SHARE_STEPS)

    def sentence(self, row: int) -> Example:
        return Example(self._texts[row], self._titles[int(self.arrays.documents[row])])
