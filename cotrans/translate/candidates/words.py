"""The target terms that one source word may become. Each has a reason to mean the same.

A dictionary lists it; or it is built on what one lists; or both corpora show it clearly enough.
Being a neighbour in the vector space is no such reason.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import log1p

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.candidates.derived import Deriver
from cotrans.translate.candidates.equivalence import (
    FOR_SYNONYM,
    FOR_UNLISTED,
    MOST_CONTRAST,
    SPELT_ALIKE,
    Equivalence,
)
from cotrans.translate.candidates.listed import listed_options
from cotrans.translate.candidates.option import Lexical, Option, Query
from cotrans.translate.generation.inflection import Inflector
from cotrans.translate.phrase import LexicalUnit, Pin, word_class

MOST_OPTIONS = 16
# A negated adjective keeps the options that have this share of the best one's trust.
NEGATED_TRUST = 0.6
SURE_VERB_TRUST = 1.0


class WordCandidates:
    def __init__(
        self, source: TermReader, target: TermReader, cognates: CognateGuesser, inflector: Inflector
    ) -> None:
        self.source, self.target = source, target
        self.options = lru_cache(REMEMBERED)(self._options)
        self.suggested = lru_cache(4 * REMEMBERED)(self._suggested)
        self._equivalence = Equivalence(source, target)
        self._deriver = Deriver(source, target, self.options, cognates, inflector)

    def _options(self, query: Query) -> list[Option]:
        """Return a word's options, the most trusted first."""
        if query.pinned:
            return [self._pinned(query, place, pin) for place, pin in enumerate(query.pinned)]
        if query.catenative and (verb := self.target.grammar.catenative(query.catenative)[0]):
            return [self._by_grammar(query, verb)]
        if query.converse:
            return [self._by_grammar(query, query.converse)]
        if query.lemma in self.source.grammar.never and self.target.grammar.never:
            return [self._by_grammar(query, self.target.grammar.never[0])]
        if query.is_verbal:
            return self._of_participle(query._replace(is_verbal=False))
        # The corpus's pairs are not negated, and so say nothing for a doubtful sense.
        if query.is_negated:
            known = self.options(query._replace(is_negated=False))
            return [o for o in known if o.lexical.trust >= NEGATED_TRUST * known[0].lexical.trust]
        # "Gente" translates "people", but cannot be counted.
        if query.is_counted and (
            singular := self.source.grammar.section.collectives.get(query.form)
        ):
            return self.options(
                Query(self.source.model.vocabulary.find(singular, "NOUN"), singular, "NOUN")
            )
        ours, theirs = self.source.grammar.section.occasion, self.target.grammar.section.occasion
        if query.is_counted and query.lemma == ours and theirs:
            return [self._by_grammar(query, theirs)]
        found: dict[object, Option] = {}
        deriver, equivalence = self._deriver, self._equivalence

        def add(options: Iterable[Option]) -> list[Option]:
            for option in options:
                if (key := _key(option)) not in found or _is_plainer(option.term, found[key].term):
                    option = equivalence.weighed(query, option)
                    if self._admits(query, option):
                        found[key] = option
            return sorted(found.values(), key=lambda option: -option.lexical.trust)

        if query.is_modifier:
            known = self.options(query._replace(is_modifier=False))
            found |= {_key(option): option for option in known}
            add(listed_options(query, self.source, self.target))
            return add(deriver.across_classes(query, known))[:MOST_OPTIONS]
        is_listed = bool(add(listed_options(query, self.source, self.target)))
        if query.pos == "ADJ" or not is_listed:
            is_listed = bool(add(deriver.from_verb(query)))
        induced = (
            word for word, share in equivalence.confidences(query).items() if share >= FOR_SYNONYM
        )
        known = add(Option(self.target.of_word(word), "induced") for word in induced)
        if not is_listed and not any(map(_is_sure_cognate, known)):
            add(deriver.from_bare_verb(query))
            if len(add(deriver.with_prefix(query))) == len(known):
                add(deriver.same_spelling(query))
                add(deriver.cognate(query))
        return add([Option(self._copy(query.name), "copy")] if query.name else [])[:MOST_OPTIONS]

    def _by_grammar(self, query: Query, text: str) -> Option:
        """Weigh a word that the language's description gives, as if both dictionaries did."""
        option = Option(self.target.read(text, query.pos), "dictionary", Lexical(2, 1))
        return self._equivalence.weighed(query, option)

    def _of_participle(self, query: Query) -> list[Option]:
        """Leave out the senses that only the adjective has, unless the corpora favour them."""
        known = self.options(query)
        found = [each for each in known if each.lexical.confidence >= FOR_UNLISTED]
        found += (self._equivalence.weighed(query, each) for each in self._deriver.from_verb(query))
        distinct: dict[object, Option] = {}
        for option in found:
            distinct.setdefault(_key(option), option)
        return list(distinct.values()) or known

    def _admits(self, query: Query, option: Option) -> bool:
        if self._adds_degree(query, option):
            return False
        if option.kind != "dictionary" and self._equivalence.negates(query, option):
            return False
        if option.kind == "induced":
            return self._equivalence.admits(query, option)
        if option.kind == "dictionary":
            return not self._equivalence.belongs_to_opposite(query, option)
        # A participle means what its verb does, whatever its adjective is coordinated with.
        is_sure = option.term.is_participle and option.lexical.derived >= SURE_VERB_TRUST
        return (
            option.kind != "derivation" or is_sure or option.lexical.contrast <= 3 * MOST_CONTRAST
        )

    def may_mean(self, query: Query, option: Option) -> bool:
        """Tell whether nothing speaks against a word that a neighbour suggests."""
        # A verb or an adjective that no dictionary has may be a tagger's slip, as "slower" is.
        is_word = (
            option.lexical.back_entries
            or option.term.pos == "NOUN"
            or option.lexical.confidence
            or self.target.grammar.agreement
        )
        return bool(is_word) and not (
            self._equivalence.is_opposed(query, option)
            or self._equivalence.negates(query, option)
            or self._adds_degree(query, option)
        )

    def _adds_degree(self, query: Query, option: Option) -> bool:
        """A dictionary may list "mejor" under "good", beside "bueno"."""
        positive = self.target.grammar.section.comparatives.get(option.term.text)
        if (
            not positive
            or query.is_graded
            or query.lemma in self.source.grammar.section.comparatives
        ):
            return False
        return any(
            entry.target == positive for entry in self.source.morphology.entries(query.lemma)
        )

    def _suggested(self, query: Query, word: int, kind: str) -> Option:
        """Weigh a word that a neighbour, or the usage of a whole pair, suggests."""
        return self._equivalence.weighed(query, Option(self.target.of_word(word), kind))

    def _pinned(self, query: Query, place: int, pin: Pin) -> Option:
        term = self.target.read(pin.text, pin.pos)
        if term.text.lower() == pin.text.lower():
            term = term._replace(text=pin.text)
        if term.id == MISSING and pin.plural and term.lemma.endswith("s"):
            term = term._replace(plural=True)
        option = Option(term, "glossary", Lexical(2, 1, log1p(place)), pin.as_typed)
        option = self._equivalence.weighed(query, option)
        return option._replace(
            lexical=option.lexical._replace(confidence=1, trust=1.2 - 0.01 * place)
        )

    def _copy(self, name: str) -> LexicalUnit:
        word = self.target.model.vocabulary.find(name, "PROPN")
        return LexicalUnit(name, "PROPN", word, name, head=MISSING, ids=(word,))


def _key(option: Option) -> object:
    """A dictionary may list a word in both numbers, and the source's number decides."""
    term = option.term
    text = term.lemma if " " not in term.text and not option.as_typed else term.text
    return text.lower(), word_class(term.pos), term.reflexive


def _is_plainer(term: LexicalUnit, other: LexicalUnit) -> bool:
    return (other.plural and not term.plural) or (other.pos == "PROPN" and term.pos == "NOUN")


def _is_sure_cognate(option: Option) -> bool:
    return option.lexical.spelling >= SPELT_ALIKE and option.lexical.confidence >= FOR_UNLISTED
