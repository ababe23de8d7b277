"""A batch of source phrases as arrays, so that one NumPy call serves them all."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD, NO_RELATION, locate, pair_key, slot_key, take
from cotrans.model.space import unit
from cotrans.translate.columns import Features
from cotrans.translate.generation.inflection import tense_of
from cotrans.translate.grammar import POSSIBLE, grammar_of, target_relations
from cotrans.translate.phrase import Phrase, Word, family, root_of

FAMILIES = ("amod", "compound", "nmod", "vobj", "obl", "nsubj", "advmod")
AMOD, COMPOUND, NMOD, VOBJ, OBL, NSUBJ, ADVMOD = range(len(FAMILIES))
SEARCHED_RELATIONS = 3


class Proposals(NamedTuple):
    """Target words or pairs, in the order of the questions that they answer."""

    questions: np.ndarray
    heads: np.ndarray
    dependents: np.ndarray  # MISSING for one word
    relations: np.ndarray
    rows: np.ndarray
    features: Features


class Direction:
    """Two phrasebooks, and which target relations may stand for each source relation."""

    def __init__(self, source: MonolingualModel, target: MonolingualModel) -> None:
        self.source, self.target = source, target
        self.grammars = grammar_of(source.lang), grammar_of(target.lang)
        self.families = np.full(NO_RELATION + 1, MISSING)
        for number, name in enumerate(target.pairs.relations):
            self.families[number] = FAMILIES.index(family(name))
        self.agent = target.pairs.number(self.grammars[1].agent)
        self._fits: dict[str, np.ndarray] = {}

    def is_agent(self, head: Word, relation: str) -> bool:
        """The doer of a passive stays one, whatever else the target's verb takes."""
        passive = relation == self.grammars[0].agent and tense_of(head.features) == "participle"
        return passive and self.agent != NO_RELATION

    def fits(self, relation: str) -> np.ndarray:
        """Return a weight for each target relation's number; 0 where it cannot serve."""
        if relation not in self._fits:
            weights = np.zeros(NO_RELATION + 1, np.float32)
            for place, (name, weight) in enumerate(
                target_relations(relation, *self.grammars).items()
            ):
                weights[self.target.pairs.number(name)] = weight - place * 1e-4
            weights[NO_RELATION] = 0
            self._fits[relation] = weights
        return self._fits[relation]


class PhraseBatch:
    """Nodes are the phrases' words, end to end. A question is a link, or a node with none.

    Links are the first questions. `heads`, `dependents` and `lone` hold node numbers.
    """

    def __init__(self, direction: Direction, phrases: Sequence[Phrase]) -> None:
        self.direction, self.source, self.target = direction, direction.source, direction.target
        self.offsets = np.cumsum([0, *map(len, phrases)]).tolist()
        nodes = [word for phrase in phrases for word in phrase]
        self.words = np.array([word.id for word in nodes], np.int64)
        self.pins = np.array([_pin(word) for word in nodes], np.int64)
        self.phrase_of = np.repeat(np.arange(len(phrases)), np.diff(self.offsets))
        self.alone = np.diff(self.offsets)[self.phrase_of] == 1
        links = [
            (offset + word.head, offset + place, word.relation)
            for offset, phrase in zip(self.offsets, phrases, strict=False)
            for place, word in enumerate(phrase)
            if word.relation and MISSING not in (word.id, phrase[word.head].id)
        ]
        self.heads, self.dependents = np.array([link[:2] for link in links], int).reshape(-1, 2).T
        names = [link[2] for link in links]
        agents = [direction.is_agent(nodes[head], relation) for head, _, relation in links]
        self.relations = np.array([self.source.pairs.number(name) for name in names], np.int64)
        self.families = np.array([FAMILIES.index(family(name)) for name in names], int)
        # "Come back" is counted as a verb and its adverb more often than as a phrasal verb.
        particles = [nodes[link[1]].lemma in direction.grammars[0].particles for link in links]
        self.particles = (self.families == ADVMOD) & np.array(particles, bool)
        self.fits = np.array([direction.fits(name) for name in names]).reshape(-1, NO_RELATION + 1)
        self._keep_one_object()
        self.fits[agents] = np.arange(NO_RELATION + 1) == direction.agent
        self.degrees = np.bincount(np.append(self.heads, self.dependents), minlength=len(nodes))
        self.lone = np.flatnonzero((self.degrees == 0) & (self.words != MISSING))
        self.questions = len(links) + len(self.lone)
        self.question_nodes = np.append(self.heads, self.lone)
        keys = pair_key(self.words[self.heads], self.words[self.dependents], self.relations)
        self.rows = locate(self.source.pairs.keys, keys)
        self.counts = take(self.source.pairs.counts, self.rows)

    def _keep_one_object(self) -> None:
        objects = self.target.pairs.number("vobj")
        second = (self.families == OBL) & np.isin(self.heads, self.heads[self.families == VOBJ])
        self.fits[second, objects] = 0

    def end(self, role: int) -> np.ndarray:
        return self.heads if role == HEAD else self.dependents

    @cached_property
    def searched(self) -> np.ndarray:
        """(links, few): the target relations in which collocates are looked for."""
        best = np.argsort(-self.fits, axis=1)[:, :SEARCHED_RELATIONS]
        return np.where(np.take_along_axis(self.fits, best, 1) > POSSIBLE, best, NO_RELATION)

    @cached_property
    def slots(self) -> list[np.ndarray]:
        """By role, the source slot of each link's word."""
        keys = (slot_key(self.words[self.end(role)], self.relations, role) for role in range(2))
        return [locate(self.source.slots.keys, wanted) for wanted in keys]

    @cached_property
    def preferences(self) -> list[np.ndarray]:
        """By role, what each link's word expects of the other."""
        return [self.source.usage.preferences(slots) for slots in self.slots]

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.source.usage.reduced(self.words)

    @cached_property
    def senses(self) -> np.ndarray:
        """Each node's vector, contextualised by all its neighbours."""
        expected = np.zeros_like(self.vectors)
        np.add.at(expected, self.heads, self.preferences[DEPENDENT])
        np.add.at(expected, self.dependents, self.preferences[HEAD])
        return unit(self.vectors + 0.6 * unit(expected))

    @cached_property
    def word_usage(self) -> np.ndarray:
        return self.source.usage.of_words(self.words)

    @cached_property
    def pair_usage(self) -> np.ndarray:
        return self.source.usage.of_pairs(self.rows)

    @cached_property
    def link_usage(self) -> np.ndarray:
        """A pair's usage, leaning on its words' where it was seldom or never seen."""
        parts = self.word_usage[self.heads] + self.word_usage[self.dependents]
        return unit(self.pair_usage * np.sqrt(self.counts, dtype=np.float32)[:, None] + 0.3 * parts)


def _pin(word: Word) -> int:
    return word.given.words[root_of(word.given.words)].id if word.given and word.given.words else -1
