"""All that the model knows of one language's words and how they combine."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, Arrays
from cotrans.model.examples import Example, Examples, Habits
from cotrans.model.forms import Forms
from cotrans.model.pairs import DEPENDENT, HEAD, Pairs, Slots, locate, slot_key, take
from cotrans.model.side import Side
from cotrans.model.usage import Usage


class Collocate(NamedTuple):
    lemma: str
    pos: str
    occurrences: int
    logdice: float
    surface: str
    row: int


class Phrasebook(Side):
    """A side with its pairs, forms, examples and usage vectors."""

    @classmethod
    def exported(cls, folder: Path, lang: str) -> "Phrasebook":
        return cls(folder.joinpath, folder.name, lang)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.own("pairs"))

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.own("pairs") / "slots", self.pairs)

    @cached_property
    def spellings(self) -> np.ndarray:
        return Arrays(self.own("pairs")).spellings

    @cached_property
    def forms(self) -> Forms:
        return Forms(self.own("examples") / "forms")

    @cached_property
    def examples(self) -> Examples:
        return Examples(self.own("examples"))

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.shared("usage"))

    @cached_property
    def kin(self) -> np.ndarray:
        """(words, 3) ids of relatives in other parts of speech, padded with MISSING."""
        return self.usage.arrays.kin

    @cached_property
    def size(self) -> float:
        """Content words in the corpus, in millions."""
        return float(self.vocabulary.counts.sum()) / 1e6

    def meant(self, words: np.ndarray) -> np.ndarray:
        """Return (n, dim) blended vectors, zero for MISSING and for words that have none."""
        known = (words >= 0) & (words < self.meanings.words)
        return self.meanings.vectors(self.meanings.first + words * known) * known[:, None]

    def density(self, words: np.ndarray) -> np.ndarray:
        """Return each word's mean cosine with its nearest words, or 0 if it has no vector."""
        return take(self.meanings.density[self.meanings.first :][: self.meanings.words], words)

    def slot_shares(self, words: np.ndarray, relation: str, role: int) -> np.ndarray:
        """Return the share of each word's occurrences in one role; a rare word's is damped."""
        slots = locate(self.slots.keys, slot_key(words, self.pairs.number(relation), role))
        return take(self.slots.totals, slots) / (self.vocabulary.counts[words] + 10)

    def habits(self, head: int, dependent: int, relation: str) -> Habits:
        row = self.pairs.find(head, dependent, relation)
        slot = self.slots.find(dependent, relation, DEPENDENT) if row == MISSING else MISSING
        return self.examples.habits(row, slot)

    def collocates(self, word: int, relation: str, role: int, limit: int = 50) -> list[Collocate]:
        """Return a word's salient collocates; `role` is its own, HEAD or DEPENDENT."""
        found, pairs = [], self.pairs
        for other in self.slots.salient(word, relation, role, limit).tolist():
            head, dependent = (word, other) if role == HEAD else (other, word)
            row = pairs.find(head, dependent, relation)
            if row != MISSING:
                name = self.vocabulary.lemma(other), self.vocabulary.pos(other)
                scores = pairs.count(row), float(pairs.logdice[row])
                found.append(Collocate(*name, *scores, pairs.surfaces[row], row))
        return found

    def sentences(self, head: int, dependent: int, relation: str, limit: int = 5) -> list[Example]:
        """Return sentences that hold a pair, each with its article's title."""
        return self.examples.of_pair(self.pairs.find(head, dependent, relation), limit)
