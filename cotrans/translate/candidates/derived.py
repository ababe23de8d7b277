"""Options built from another word's: participles, derivatives, prefixed words, cognates."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Prefix

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import REMEMBERED, Reading
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.candidates.equivalence import plain
from cotrans.translate.candidates.option import Lexical, Option, Query
from cotrans.translate.generation.inflection import Inflector
from cotrans.translate.phrase import LexicalUnit, word_class

# A derivative comes from one of the best few translations, and is itself a word in fair use.
BASES, LEAST_BASE_TRUST, LEAST_COUNT = 4, 0.4, 5
# The least cosine of a word and its derivative, and of a word and a base that may stand for it.
RELATIVE_COSINE, BARE_VERB_COSINE = 0.3, 0.55
# A capitalised word needs a learned ending this long to be taken for anything but a name.
NAME_ENDING = 5
# A word that both corpora write is the same word if neither has it this many times as often.
SAME_RATE = 8
# A cognate that the corpus lacks needs an ending that has a cognate this often.
UNATTESTED_SHARE = 0.72


class Deriver:
    def __init__(
        self,
        source: TermReader,
        target: TermReader,
        options: Callable[[Query], list[Option]],
        cognates: CognateGuesser,
        inflector: Inflector,
    ) -> None:
        self.source, self.target, self.options = source, target, options
        self.cognates, self.inflector = cognates, inflector
        self._relatives = lru_cache(REMEMBERED)(_relatives)

    def _bases(self, query: Query) -> list[Option]:
        """Return the best one-word translations of the word that ours is built on."""
        found = [
            each
            for each in self.options(query)
            if " " not in each.term.text and each.kind != "copy"
        ]
        return [each for each in found[:BASES] if each.lexical.trust >= LEAST_BASE_TRUST]

    def from_verb(self, query: Query) -> Iterator[Option]:
        """Translate "preserved" and "forecasting" by the participles and nouns of their verbs'."""
        morphology, grammar = self.source.morphology, self.target.grammar
        is_active = query.lemma.endswith("ing") and self.source.grammar.modifiers_first
        if query.pos != "ADJ" and not (query.pos == "NOUN" and is_active):
            return
        for verb in filter(morphology.is_participle, morphology.readings(query.lemma.lower())):
            for base in self._bases(Query(verb.id, verb.lemma, "VERB")):
                if not is_active:
                    text = self.inflector.verb(base.term.id, base.term.lemma, "participle", "")
                    word = self.target.model.vocabulary.find(text, "ADJ")
                    yield _derived(
                        LexicalUnit(text, "ADJ", word, text, ids=(word,), is_participle=True), base
                    )
                    continue
                ending = "active_adjective" if query.pos == "ADJ" else "action_noun"
                for text in grammar.all_regular(ending, base.term.lemma):
                    word = self.target.model.vocabulary.find(text, query.pos)
                    if (
                        word != MISSING
                        and _cosine(self.target, word, base.term.id) >= RELATIVE_COSINE
                    ):
                        yield _derived(self.target.of_word(word), base)
            noun = morphology.of_class(verb.lemma, "NOUN") if query.pos == "NOUN" else None
            if (
                noun
                and _is_base(noun, query)
                and _cosine(self.source, noun.id, query.id) >= BARE_VERB_COSINE
            ):
                yield from (_derived(base.term, base) for base in self._bases(Query(*noun[:3])))

    def from_bare_verb(self, query: Query) -> Iterator[Option]:
        """A particle may add nothing, as in "open up". The corpus shows whether it does."""
        verb, _, particle = query.lemma.partition(" ")
        grammar = self.source.grammar
        # After a linking verb it is the predicate: "keep off" is not "keep".
        is_idle = (
            particle in grammar.particles and verb not in grammar.section.linking_verbs.split()
        )
        if query.pos == "VERB" and is_idle:
            word = self.source.model.vocabulary.find(verb, "VERB")
            if _cosine(self.source, word, query.id) >= BARE_VERB_COSINE:
                yield from (
                    _derived(base.term, base) for base in self._bases(Query(word, verb, "VERB"))
                )

    def across_classes(self, query: Query, known: list[Option]) -> Iterator[Option]:
        """Cross between noun and adjective, on either side: "salario" and "salarial"."""
        found = [
            _derived(self.target.of_word(word), base)
            for base in known[:BASES]
            if base.lexical.trust >= LEAST_BASE_TRUST and " " not in base.term.text
            for word in self._relatives(self.target, base.term.id)
        ]
        for word in self._relatives(self.source, query.id):
            term = self.source.of_word(word)
            bases = self._bases(
                Query(word, term.lemma, term.pos, name=term.lemma * (term.pos == "PROPN"))
            )
            found += [_derived(base.term, base) for base in bases[:2]]
        return (option for option in found if word_class(option.term.pos) != word_class(query.pos))

    def with_prefix(self, query: Query) -> Iterator[Option]:
        """Translate "microchemistry" as "micro" and what "chemistry" becomes."""
        for prefix, rest in self.source.morphology.prefixed(query.lemma.lower()):
            ours = self.target.grammar.section.prefixes.get(prefix, "").split()[:1]
            reading = self.source.morphology.of_class(rest, query.pos)
            if not (reading and ours and _is_base(reading, query)):
                continue
            for base in self._bases(Query(*reading[:3]))[:2]:
                text = self.target.grammar.regular("prefixed", f"{ours[0]}+{base.term.text}")
                found = self.target.read(text.replace("+", ""), base.term.pos)
                yield _derived(found._replace(base=base.term.id), base)

    def same_spelling(self, query: Query) -> Iterator[Option]:
        """Keep a rare word that the other corpus writes too, as it does most names of peoples."""
        model, morphology = self.target.model, self.source.morphology
        for word in model.vocabulary.readings(query.lemma)[:1] if not query.name else []:
            rate = model.vocabulary.counts[word] / model.size
            if (
                1 / SAME_RATE
                < rate / (morphology.count(query.id) / self.source.model.size)
                < SAME_RATE
            ):
                term = self.target.of_word(word)
                if term.pos == query.pos:
                    yield Option(term, "cognate")

    def cognate(self, query: Query) -> Iterator[Option]:
        lemma, pos = query.lemma.lower(), word_class(query.pos)
        ending = self.cognates.ending(lemma) if lemma.isalpha() else None
        if not ending or pos not in ending.tags:
            return
        text = self.cognates.respell(lemma, pos)
        attested = self.target.morphology.of_class(text, pos)
        is_learned = ending.cognate_share >= UNATTESTED_SHARE and (
            not query.name or ending.length >= NAME_ENDING
        )
        if is_learned or (attested and attested.pos != "PROPN"):
            term = self.target.read(attested.spelling if attested else text, pos)
            yield Option(term, "cognate", Lexical(derived=ending.cognate_share))


def share_stem(first: str, second: str) -> bool:
    stems = plain(first), plain(second)
    return Prefix.similarity(*stems) >= max(0.6 * min(map(len, stems)), 3)


def _is_base(reading: Reading, query: Query) -> bool:
    """A tagger may give a form as its own lemma, and a word derived from itself would never end."""
    return len(reading.lemma) < len(query.lemma)


def _derived(term: LexicalUnit, base: Option) -> Option:
    return Option(term, "derivation", Lexical(derived=base.lexical.trust))


def _cosine(reader: TermReader, first: int, second: int) -> float:
    ours, theirs = reader.model.usage.reduced(np.array([first, second]))
    return float(ours @ theirs)


def _relatives(reader: TermReader, word: int) -> list[int]:
    """Return the words of the other class, noun or adjective, that share a word's stem."""
    if word == MISSING:
        return []
    own, found = reader.of_word(word), []
    for other in reader.model.derivations[word].tolist():
        term = reader.of_word(other) if other != MISSING else own
        if {word_class(term.pos), word_class(own.pos)} != {"NOUN", "ADJ"}:
            continue
        shares_stem = share_stem(term.lemma, own.lemma)
        is_word = term.pos != "PROPN" or any(
            e.pos == "PROPN" for e in reader.morphology.entries(term.lemma)
        )
        is_used = reader.morphology.count(other) >= LEAST_COUNT
        if shares_stem and is_word and is_used and _cosine(reader, word, other) >= RELATIVE_COSINE:
            found.append(other)
    return found
