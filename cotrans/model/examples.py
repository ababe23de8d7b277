"""The sentences in which a pair or a word occurs, and the morphosyntax of each pair."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped
from cotrans.model.pairs import take
from cotrans.model.sentences import Example, Sentences

SHARE_STEPS = 255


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
    pair_habits = Mapped()  # (pairs, 8): `Morphosyntax`, in steps of 1 / SHARE_STEPS
    slot_habits = Mapped()  # (slots, 8): the same for a dependent with any head


class Examples:
    """Sentences come best first: those of a middling length, in an order fixed by their ids."""

    def __init__(self, folder: Path, sentences: Sentences) -> None:
        self.arrays, self.sentences = ExampleArrays(folder), sentences

    def rows_of_pair(self, row: int) -> np.ndarray:
        start, stop = (0, 0) if row == MISSING else self.arrays.pair_starts[row : row + 2].tolist()
        return self.arrays.pair_sentences[start:stop]

    def of_pair(self, row: int, limit: int) -> Iterator[Example]:
        return map(self.sentences.__getitem__, self.rows_of_pair(row)[:limit].tolist())

    def of_word(self, word: int) -> Example | None:
        sentence = int(self.arrays.word_sentences[word])
        return None if sentence == MISSING else self.sentences[sentence]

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
