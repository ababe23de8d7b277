"""A language's corpus as the memory-mapped model holds it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from cotrans.lookup.corpus import Article, Collocates, Sentence, Slot
from cotrans.lookup.corpus.slot_rows import SlotRows
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import NO_RELATION, ROLES, SCORES, locate, slot_key, take, unpack
from cotrans.model.sentences import Sentences
from cotrans.resolve.lexemes import Lexeme, ModelSpellings

if TYPE_CHECKING:
    from cotrans.model.index import PositionalIndex

REMEMBERED = 20_000


class ModelCorpus(ModelSpellings):
    def __init__(self, model: MonolingualModel) -> None:
        super().__init__(model)
        self.number = lru_cache(REMEMBERED)(model.vocabulary.find)
        self._name = lru_cache(REMEMBERED)(
            lambda at: (model.vocabulary.lemma(at), model.vocabulary.pos(at))
        )
        self._slot_rows = SlotRows(model)
        self._forms = lru_cache(REMEMBERED)(self._read_forms)

    def pruned_counts(self, head: Lexeme, dependent: Lexeme) -> dict[str, int]:
        return self.model.pairs.pruned_counts(self._id(head), self._id(dependent))

    def with_lemma(self, lemma: str) -> list[Lexeme]:
        """Return the words that have just this lemma, commonest first."""
        return [self.lexeme(word) for word in self.model.vocabulary.lemmas.find_all(lemma)]

    def slots(self, word: Lexeme) -> dict[Slot, int]:
        slots, names, own = self.model.slots, self.model.pairs.relations, self._id(word)
        rows = slice(*slots.keys.searchsorted([slot_key(own, 0, 0), slot_key(own + 1, 0, 0)]))
        return {
            Slot(names[key >> 1 & NO_RELATION], ROLES[key & 1]): total
            for key, total in zip(
                slots.keys[rows].tolist(), slots.totals[rows].tolist(), strict=True
            )
        }

    def collocates(self, word: Lexeme, slot: Slot, min_count: int = 1) -> Collocates:
        pairs, role = self.model.pairs, ROLES.index(slot.role)
        rows = self._slot_rows.of(self._id(word), slot.relation, role)
        rows = rows[pairs.counts[rows] >= min_count]
        scores = pairs.scores[rows]
        order = np.argsort(-scores[:, 0], kind="stable")
        rows = rows[order]
        return Collocates(
            np.column_stack([pairs.counts[rows], scores[order]]),
            lambda at: self._name(unpack(int(pairs.keys[rows[at]]))[1 - role]),
            lambda at: pairs.surfaces[rows[at]],
        )

    @property
    def index(self) -> "PositionalIndex | None":
        return self.model.index

    def marginals(self, slot: Slot, collocates: list[tuple[str, str]]) -> tuple[np.ndarray, float]:
        """Return how often each word is at the slot's other end, and the relation's size."""
        slots, relation = self.model.slots, self.model.pairs.number(slot.relation)
        words = np.array([self.number(*name) for name in collocates], np.int64)
        rows = locate(slots.keys, slot_key(words, relation, 1 - ROLES.index(slot.role)))
        totals = take(slots.totals, np.where(words < 0, MISSING, rows))
        return totals, self.model.pairs.relation_totals[relation]

    def figures(self, word: Lexeme, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        pairs, own, other = self.model.pairs, self._id(word), self.number(lemma, pos)
        head, dependent = (own, other) if slot.role == "head" else (other, own)
        row = pairs.find(head, dependent, slot.relation)
        if row != MISSING:
            return [pairs.count(row), *pairs.scores[row].tolist()]
        count = pairs.pruned_counts(head, dependent).get(slot.relation)
        return [count, *[np.nan] * len(SCORES)] if count else None

    def with_word(self, word: Lexeme, skip: int) -> Iterator[Sentence]:
        own = self._id(word)
        return (self._sentence(at, own) for at in islice(self._sentences.holding(own), skip, None))

    def with_pair(
        self, head: Lexeme, dependent: Lexeme, relation: str, skip: int
    ) -> Iterator[Sentence]:
        words = self._id(head), self._id(dependent)
        chosen = self.model.examples.rows_of_pair(self.model.pairs.find(*words, relation))[skip:]
        return (self._sentence(at, *words) for at in chosen.tolist())

    def article(self, name: str) -> Article | None:
        found = self._sentences.article(name)
        return Article(*found) if found else None

    @property
    def _sentences(self) -> Sentences:
        return self.model.examples.sentences

    def _id(self, word: Lexeme) -> int:
        return self.number(word.lemma, word.pos)

    def _read_forms(self, word: int) -> frozenset[str]:
        return frozenset(form.text.lower() for form in self.model.forms.of(word))

    def _sentence(self, row: int, *words: int) -> Sentence:
        forms = tuple(map(self._forms, words))
        return Sentence(*self._sentences[row], self._sentences.article_of(row), forms)
