"""All that is needed to go from one language to the other, opened once."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import NO_RELATION
from cotrans.syntax.relations import FAMILIES, family, relation_names
from cotrans.translate.analysis.analyser import Analyser
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.candidates.many_to_one import ManyToOne
from cotrans.translate.candidates.words import WordCandidates
from cotrans.translate.field_usage import FieldDictionary, FieldUsage
from cotrans.translate.generation.inflection import Inflector
from cotrans.translate.grammar import target_relations
from cotrans.translate.phrase import LexicalUnit, Word

if TYPE_CHECKING:
    from cotrans.fields.storage import Field


class Direction:
    """`relations` are the target's: the corpus's under their own numbers, then any others."""

    def __init__(
        self, model_folder: Path, source: str, target: str, field: "Field | None" = None
    ) -> None:
        self.source, self.target = (
            MonolingualModel.exported(model_folder, lang) for lang in (source, target)
        )
        self.field = None
        if field:
            self.source.dictionary = own = FieldDictionary(
                self.source.dictionary, field.entries(source, target)
            )
            self.target.dictionary = FieldDictionary(
                self.target.dictionary, field.entries(target, source)
            )
            self.field = FieldUsage(field, source, target, own)
        self.source_terms, self.target_terms = (
            TermReader(Morphology(model)) for model in (self.source, self.target)
        )
        self.grammars = self.source_terms.grammar, self.target_terms.grammar
        self.inflector = Inflector(self.target_terms.morphology)
        cognates = CognateGuesser(self.source.dictionary, self.source.dictionary.digest)
        self.analyser = Analyser(self.source_terms, self.target_terms, cognates)
        self.words = WordCandidates(self.source_terms, self.target_terms, cognates, self.inflector)
        self.many_to_one = ManyToOne(self.words)
        possible = relation_names(list(self.grammars[1].prepositions))
        self.relations = list(dict.fromkeys([*self.target.pairs.relations, *possible]))
        self.families = np.full(NO_RELATION + 1, -1)
        self.families[: len(self.relations)] = [FAMILIES.index(family(n)) for n in self.relations]
        self.fits = lru_cache(None)(self._fits)

    @cached_property
    def no_context(self) -> np.ndarray:
        return self.source.usage.of_text(np.empty(0, int))

    def source_term(self, word: Word) -> LexicalUnit:
        """Return the term that a word's vectors and count come from."""
        if word.parts:
            head, dependent = word.parts
            row = self.source.pairs.find(head.id, dependent.id, dependent.relation)
            return LexicalUnit(
                word.lemma, word.pos, head.id, head.lemma, ids=(head.id, dependent.id), row=row
            )
        is_phrasal = word.id >= 0 and self.source_terms.of_word(word.id).lemma == word.lemma
        if " " in word.lemma and not is_phrasal and not word.is_name:
            return self.source_terms.read(word.lemma, word.pos)._replace(id=word.id)
        return LexicalUnit("", word.pos, word.id, word.lemma, ids=(word.id,))

    def _fits(self, relation: str, barred: frozenset[str]) -> np.ndarray:
        """Return a weight for each target relation's number; 0 where it cannot serve.

        `barred` has families of relations, and "other" for all but the close equivalents.
        """
        weights = np.zeros(NO_RELATION + 1, np.float32)
        found = target_relations(relation, *self.grammars, literally="other" in barred)
        for place, (name, weight) in enumerate(found.items()):
            if family(name) not in barred:
                weights[self.relations.index(name)] = weight - place * 1e-4
        return weights / max(weights.max(), 1e-9)
