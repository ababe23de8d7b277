"""Many analyses as arrays, so that one NumPy call serves them all."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import HEAD, NO_RELATION, locate, pair_key, take
from cotrans.model.space import unit
from cotrans.syntax.relations import FAMILIES, family
from cotrans.translate.columns import table_of
from cotrans.translate.direction import Direction
from cotrans.translate.phrase import (
    CONJUNCT,
    LABEL,
    NOT,
    NOUN_MODIFIERS,
    QUANTITY,
    Analysis,
    LexicalUnit,
    Phrase,
    Word,
    is_counted,
    ranked_relation,
)

TERM_WORDS, TERM_COUNT = 3, 3


class TermVectors:
    """Counts and vectors for words and multiword terms of one language, a row for each term."""

    def __init__(self, model: MonolingualModel, terms: Sequence[LexicalUnit]) -> None:
        self.model = model
        table = table_of(map(_numbers, terms), TERM_WORDS + 3, np.int64)
        self.ids, self.rows, self.lengths = table[:, :3].T
        self.parts = table[:, 3:]
        self.multiword = np.flatnonzero(self.lengths > 1)
        own = take(model.vocabulary.counts, self.ids)
        self.counts = np.where(self.lengths > 1, take(model.pairs.counts, self.rows), own)

    @cached_property
    def word2vec(self) -> np.ndarray:
        return self._summed(self.model.space.take)

    @cached_property
    def reduced(self) -> np.ndarray:
        return self._summed(self.model.usage.reduced)

    @cached_property
    def usage(self) -> np.ndarray:
        found, at = self._summed(self.model.usage.of_words), self.multiword
        weights = np.sqrt(self.counts[at], dtype=np.float32)[:, None]
        found[at] = unit(0.5 * found[at] + weights * self.model.usage.of_pairs(self.rows[at]))
        return found

    def _summed(self, vectors_of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        found, at = vectors_of(self.parts[:, 0]), self.multiword
        if len(at):
            parts = vectors_of(self.parts[at].ravel()).reshape(len(at), TERM_WORDS, -1)
            found[at] = unit(parts.sum(axis=1))
        return found


def _numbers(term: LexicalUnit) -> tuple[int, ...]:
    parts = (*term.ids, MISSING, MISSING, MISSING)[:TERM_WORDS]
    return term.id, term.row, term.text.count(" ") + 1, *parts


class PhraseBatch:
    """Nodes are the analyses' words that need translating, end to end.

    A link joins two nodes in a counted relation; `lone` are the nodes that have none. `fits` is
    (links, relations): how well each of `direction.relations` can stand for a link's own.
    """

    def __init__(self, direction: Direction, analyses: Sequence[Analysis]) -> None:
        self.direction, self.source, self.target = direction, direction.source, direction.target
        self.analyses = analyses
        self.places = [
            (number, place)
            for number, analysis in enumerate(analyses)
            for place, word in enumerate(analysis.phrase)
            if not word.literal
        ]
        self.nodes = [analyses[number].phrase[place] for number, place in self.places]
        self.analysis_of = np.array([number for number, _ in self.places], np.int64)
        self.terms = TermVectors(self.source, list(map(direction.source_term, self.nodes)))
        self.words = self.terms.ids
        self.is_adjective = self.of_nodes(lambda word: word.pos == "ADJ")
        self._read_links()
        self.degrees = np.bincount(
            np.append(self.heads, self.dependents), minlength=len(self.nodes)
        )
        self.lone = np.flatnonzero(self.degrees == 0)
        keys = pair_key(self.words[self.heads], self.words[self.dependents], self.relations)
        self.rows = locate(self.source.pairs.keys, keys)
        self.counts = take(self.source.pairs.counts, self.rows)

    def _read_links(self) -> None:
        numbers = {place: node for node, place in enumerate(self.places)}
        links, fits, self.is_modifier = [], [], [False] * len(self.nodes)
        for node, (number, place) in enumerate(self.places):
            phrase = self.analyses[number].phrase
            word = own = phrase[place]
            while word.relation == CONJUNCT and own.pos == "ADJ":
                word = phrase[word.head]  # Coordinated adjectives share their noun.
            head = numbers.get((number, word.head))
            if head is not None and is_counted(word.relation):
                barred = _barred(
                    phrase, place, word is not own, self.direction.grammars[1].modifiers_first
                )
                name = ranked_relation(phrase, word)
                if self._is_free_complement(phrase, word):
                    barred |= {"other", "amod", "compound"}
                fits.append(self.direction.fits(name, barred))
                self.is_modifier[node] = family(
                    word.relation
                ) in NOUN_MODIFIERS and barred.isdisjoint(["amod", "nmod"])
                relation = self.source.pairs.number(name)
                links.append((head, node, relation, FAMILIES.index(family(name))))
        table = np.array(links, np.int64).reshape(-1, 4)
        self.heads, self.dependents, self.relations, self.families = table.T
        self.fits = np.array(fits, np.float32).reshape(-1, NO_RELATION + 1)

    def _is_free_complement(self, phrase: Phrase, word: Word) -> bool:
        """Only a term may lose its "to": "heart attack", but "carta al banco" is no "bank card"."""
        kind, _, preposition = word.relation.partition(":")
        if kind != "nmod" or self.direction.grammars[0].prepositions[preposition][0] != "to":
            return False
        pairs = self.source.pairs
        return pairs.count(pairs.find(phrase[word.head].id, word.id, word.relation)) < TERM_COUNT

    def end(self, role: int) -> np.ndarray:
        return self.heads if role == HEAD else self.dependents

    def of_nodes(self, test: Callable[[Word], object]) -> np.ndarray:
        return np.array([bool(test(word)) for word in self.nodes], bool)

    @cached_property
    def pair_usage(self) -> np.ndarray:
        return self.source.usage.of_pairs(self.rows)

    @cached_property
    def link_usage(self) -> np.ndarray:
        """A pair's usage vector, leaning on its words' where it was seldom or never seen."""
        parts = self.terms.usage[self.heads] + self.terms.usage[self.dependents]
        return unit(self.pair_usage * np.sqrt(self.counts, dtype=np.float32)[:, None] + 0.3 * parts)


def _barred(phrase: Phrase, place: int, is_conjunct: bool, modifiers_first: bool) -> frozenset[str]:
    """Return the families of relations that would lose something that a dependent carries."""
    word, head = phrase[place], phrase[phrase[place].head]
    children = {family(other.relation) for other in phrase if other.head == place}
    barred: set[str] = set()
    if word.pos == "ADJ":
        if children or word.is_graded or word.before or is_conjunct or word.pinned:
            barred |= {"nmod", "compound"}
        if not modifiers_first:
            barred.add("compound")
    elif word.relation == "nsubj":
        barred.add("obl")
    elif word.relation.startswith("obl"):
        has_object = any(other.head == word.head and other.relation == "vobj" for other in phrase)
        is_passive = head.features.get("Form") == "participle"
        barred |= {"vobj"} if has_object or is_passive or head.pos != "VERB" else set()
        barred |= {"other"} if is_passive or head.pos != "VERB" else set()
    else:
        is_specific = word.possessor or set(word.determiners) - {"the"}
        if children or is_specific or word.pinned or NOT in word.before or " " in word.lemma:
            barred.add("amod")
        simple = {"amod", "compound", CONJUNCT, QUANTITY, LABEL} if modifiers_first else {LABEL}
        if is_specific or children - simple:
            barred.add("compound")
        if word.relation.startswith("nmod") and (is_specific or word.is_name):
            barred.add("other")
    return frozenset(barred)
