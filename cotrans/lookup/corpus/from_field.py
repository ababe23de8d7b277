"""A field's texts as a corpus to sketch. They are few enough to count and score when opened."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from cotrans.lookup.corpus import Collocates, Slot
from cotrans.lookup.corpus.association import association
from cotrans.model.pairs import ROLES
from cotrans.model.vocabulary import TAGS
from cotrans.resolve.lexemes import COMMON_WORDS, Lexeme

if TYPE_CHECKING:
    from cotrans.fields.corpus import FieldCorpus
    from cotrans.model.index import PositionalIndex


class FieldSketches:
    """A word is a lemma's number times 8, plus its tag."""

    def __init__(self, corpus: "FieldCorpus") -> None:
        self.corpus, self.lang, found = corpus, corpus.lang, corpus.dependencies
        lemmas = corpus.column("lemmas").flatten().dictionary_encode()
        self._lemmas: list[str] = lemmas.dictionary.to_pylist()
        self._numbers = {lemma: number for number, lemma in enumerate(self._lemmas)}
        self._tokens = lemmas.indices.to_numpy().astype(np.int64) * 8 + corpus.tags % 8
        self._counts = np.bincount(self._tokens, minlength=8 * len(self._lemmas))
        heads, dependents = self._tokens[found.heads], self._tokens[found.dependents]
        keys = heads << 36 | dependents << 9 | found.relations
        _, firsts, self._owners, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self._ends, self._relations = (heads[firsts], dependents[firsts]), found.relations[firsts]
        first, second = (_totals(end << 9 | self._relations, counts) for end in self._ends)
        self._figures = association(counts, first, second, _totals(self._relations, counts))

    def spelt(self, text: str) -> dict[Lexeme, int]:
        corpus, lower = self.corpus, text.lower()
        is_form = corpus.is_form(lower)
        seen = Counter(self._tokens[is_form & (corpus.tags >= 0)].tolist())
        lemmas = self._tokens[(corpus.tokens == corpus.find(lower)) & (corpus.tags >= 0)]
        return {self._lexeme(word): seen[word] or 1 for word in {*seen, *lemmas.tolist()}}

    @cached_property
    def common_spellings(self) -> list[str]:
        common = np.argsort(-self.corpus.counts, kind="stable")[:COMMON_WORDS]
        return [self.corpus.words[word] for word in common.tolist() if self.corpus.counts[word]]

    def pruned_counts(self, head: Lexeme, dependent: Lexeme) -> dict[str, int]:
        return {}

    def slots(self, word: Lexeme) -> dict[Slot, int]:
        totals, names = Counter[Slot](), self.corpus.dependencies.names
        for role, end in zip(ROLES, self._ends, strict=True):
            for row in np.flatnonzero(end == self._id(word.lemma, word.pos)).tolist():
                totals[Slot(names[self._relations[row]], role)] += int(self._figures[row, 0])
        return totals

    def collocates(self, word: Lexeme, slot: Slot, min_count: int = 1) -> Collocates:
        rows, others = self._rows(word, slot), self._ends[1 - ROLES.index(slot.role)]
        rows = rows[self._figures[rows, 0] >= min_count]
        rows = rows[np.argsort(-self._figures[rows, 1], kind="stable")]
        return Collocates(
            self._figures[rows],
            lambda at: self._name(int(others[rows[at]])),
            lambda at: self._surface(rows[at]),
        )

    def figures(self, word: Lexeme, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        rows, others = self._rows(word, slot), self._ends[1 - ROLES.index(slot.role)]
        return next(iter(self._figures[rows[others[rows] == self._id(lemma, pos)]].tolist()), None)

    @cached_property
    def index(self) -> "PositionalIndex":
        from cotrans.lookup.concordance.field_index import field_index

        return field_index(self.corpus)

    def marginals(self, slot: Slot, collocates: list[tuple[str, str]]) -> tuple[np.ndarray, float]:
        """Return how often each word is at the slot's other end, and the relation's size."""
        counts = self._figures[:, 0] * self._is_in(slot.relation)[self._relations]
        totals = np.bincount(self._ends[1 - ROLES.index(slot.role)], counts, len(self._counts))
        return totals[[self._id(*name) for name in collocates]], counts.sum()

    def _is_in(self, relation: str) -> np.ndarray:
        return np.array([name == relation for name in self.corpus.dependencies.names], bool)

    def _rows(self, word: Lexeme, slot: Slot) -> np.ndarray:
        rows = np.flatnonzero(self._ends[ROLES.index(slot.role)] == self._id(word.lemma, word.pos))
        return rows[self._is_in(slot.relation)[self._relations[rows]]]

    def _surface(self, row: int) -> str:
        surfaces = self.corpus.dependencies.surfaces.filter(self._owners == row)
        return str(Counter(surfaces.to_pylist()).most_common(1)[0][0])

    def _id(self, lemma: str, pos: str) -> int:
        return self._numbers.get(lemma, -1) * 8 + TAGS.index(pos)

    def _name(self, word: int) -> tuple[str, str]:
        return self._lemmas[word // 8], TAGS[word % 8]

    def _lexeme(self, word: int) -> Lexeme:
        return Lexeme(*self._name(word), int(self._counts[word]))


def _totals(groups: np.ndarray, counts: np.ndarray) -> np.ndarray:
    places = np.unique(groups, return_inverse=True)[1]
    return np.bincount(places, counts)[places]
