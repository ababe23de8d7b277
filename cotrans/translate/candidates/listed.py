"""A word's options in the dictionaries, under any of the headwords that it may have."""

from collections import Counter
from collections.abc import Iterator
from math import log1p

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.lexicon import Listed
from cotrans.resolve.spelling import regional_variants
from cotrans.translate.analysis.terms import TermReader
from cotrans.translate.candidates.option import Lexical, Option, Query
from cotrans.translate.phrase import word_class

SAME_WORD_COSINE = 0.5


def listed_options(query: Query, source: TermReader, target: TermReader) -> Iterator[Option]:
    """Yield the entries under the word's own part of speech first."""
    ours = word_class(query.pos)
    for headword, as_typed in _headwords(query, source):
        entries = _same_case(query, source.morphology.entries(headword))
        agreeing = Counter(entry.target.lower() for entry in entries)
        own = [entry for entry in entries if word_class(entry.pos or ours) == ours]
        for place, entry in enumerate(own + [entry for entry in entries if entry not in own]):
            is_own = place < len(own)
            lexical = Lexical(min(agreeing[entry.target.lower()], 2), is_own, log1p(place))
            for pos in [entry.pos or query.pos] if is_own else _other_tags(query, entry, target):
                yield Option(target.read(entry.target, pos), "dictionary", lexical, as_typed)


def _headwords(query: Query, source: TermReader) -> list[tuple[str, bool]]:
    """Return the headwords to look a word up under, and whether each is its typed form."""
    grammar, lemma = source.grammar, query.lemma
    found = [(lemma, query.form == lemma.lower())]
    if query.reflexive:
        verb, space, rest = lemma.partition(" ")
        found.insert(0, (verb + grammar.reflexive + space + rest, False))
    # Dictionaries list feminine adjectives too, which need inflecting all the same.
    elif query.form not in ("", lemma.lower()) and not (query.pos == "ADJ" and grammar.agreement):
        found.append((query.form, True))
    if singular := grammar.section.collectives.get(query.form):
        found.append((singular, False))
    if "." in lemma:
        found.append((lemma.replace(".", ""), False))
    variants = regional_variants(lemma.lower(), grammar.lang)
    return found + [(text, False) for text in variants if _is_same_word(query, text, source)]


def _is_same_word(query: Query, variant: str, source: TermReader) -> bool:
    """The rules for "colour" and "color" would also take "tour" for "tor"."""
    model = source.model
    words = np.array([query.id, model.vocabulary.find(variant, query.pos)])
    if words[1] == MISSING or not (vectors := model.space.take(words)).any(axis=1).all():
        return len(variant) > 6
    return bool(vectors[0] @ vectors[1] >= SAME_WORD_COSINE)


def _same_case(query: Query, entries: list[Listed]) -> list[Listed]:
    """A name takes a name's entries, and "aids" is not "AIDS"."""
    is_acronym = query.lemma[1:].isupper()
    entries = [entry for entry in entries if entry.source[1:].isupper() == is_acronym]
    if query.name:
        return [entry for entry in entries if not entry.source.islower()]
    return [entry for entry in entries if entry.pos != "PROPN"] or entries


def _other_tags(query: Query, entry: Listed, target: TermReader) -> list[str]:
    """Dictionaries mix up nouns and adjectives, and a modifier may be either."""
    if {word_class(entry.pos), word_class(query.pos)} != {"NOUN", "ADJ"} or " " in query.lemma:
        return []
    readings = target.morphology.readings(entry.target.lower())[:1]
    is_ours = any(word_class(each.pos) == word_class(query.pos) for each in readings)
    return [query.pos] * is_ours + [entry.pos] * query.is_modifier
