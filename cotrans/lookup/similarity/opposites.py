"""Estimate which of a word's neighbours are its opposites, which vectors take for synonyms.

An opposite is very near, shares no dictionary translation with the word, and either has a negative
prefix or is coordinated with it in both corpora: "rural and urban", "rural y urbano".
"""

from collections.abc import Iterable
from itertools import islice, product
from math import sqrt

from cotrans.languages import describe
from cotrans.lookup.similarity.best import Best
from cotrans.lookup.similarity.encoding import EncodedText, TextEncoder
from cotrans.lookup.similarity.nearest import nearest_words
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import NOUN, PROPN

CANDIDATES = 20
# The least similarity and contrast. Nouns stand in lists with their co-hyponyms, and need more.
THRESHOLDS, NOUN_THRESHOLDS = (0.65, 0.035), (0.8, 0.1)
SURE = 0.3


def opposites(
    reader: TextEncoder, word: int, target: MonolingualModel, neighbours: list[int]
) -> list[bool]:
    """Tell for each neighbour whether it, or its likeliest translation, is the word's opposite."""
    own, other = reader.own, reader.other
    ours, meant = _opposites_of(own, other, word), _sure_translations(own, word)[:1]
    theirs = {each for translation in meant for each in _opposites_of(other, own, translation)}
    if target is not own:
        ours, theirs = theirs, ours
    found = {
        each
        for each in neighbours
        if each in ours or (theirs and not theirs.isdisjoint(_sure_translations(target, each)[:1]))
    }
    if target is own:
        found -= _synonyms(own, word, found)
    else:
        found -= {*meant, *_listed(own, word)}
    return [each in found for each in neighbours]


def is_crossed(own: MonolingualModel, other: MonolingualModel, word: int, offered: int) -> bool:
    """Tell whether an induced translation is the listed one of a word that this is set against.

    "Pequeño" is listed for "small". The corpora have "large and small" and "grande y pequeño".
    """
    least = (NOUN_THRESHOLDS if own.vocabulary.tags[word] == NOUN else THRESHOLDS)[1]
    ours, theirs = (
        max((side.coordination.strength(one, each) for each in _listed(across, another)), default=0)
        for side, one, across, another in ((own, word, other, offered), (other, offered, own, word))
    )
    return sqrt(ours * theirs) >= least


def _listed(side: MonolingualModel, word: int) -> list[int]:
    found = side.lexicon.translations(word)
    return found.ids[found.listed].tolist()


def _opposites_of(own: MonolingualModel, other: MonolingualModel, word: int) -> set[int]:
    tag, row = int(own.vocabulary.tags[word]), own.retrofitted.word_row(word)
    if tag == PROPN or row == MISSING:
        return set()
    reading = EncodedText(own.vocabulary.lemma(word), row, (word,))
    near = nearest_words(Best(TextEncoder(own, other)), reading, own, CANDIDATES, [tag])
    similarity, contrast = NOUN_THRESHOLDS if tag == NOUN else THRESHOLDS
    close = set(near.ids[near.scores >= similarity].tolist())
    negated = {each for each in near.ids.tolist() if _differ_by_negation(own, word, each)}
    synonyms = _synonyms(own, word, close | negated)
    rivals = [each for each in near.ids.tolist() if each not in synonyms]
    negated -= synonyms
    # Only the nearest counts: further ones are companions, as "dry" is of "hot".
    nearest = (
        each
        for each in rivals
        if each in negated or (each in close and _contrast(own, other, word, each) >= contrast)
    )
    return negated.union(islice(nearest, 1))


def _contrast(own: MonolingualModel, other: MonolingualModel, first: int, second: int) -> float:
    """Return the geometric mean of the two meanings' coordination in the two corpora."""
    translated = product(*(_sure_translations(own, word) for word in (first, second)))
    there = max((other.coordination.strength(*pair) for pair in translated), default=0)
    return sqrt(own.coordination.strength(first, second) * there)


def _differ_by_negation(side: MonolingualModel, first: int, second: int) -> bool:
    shorter, longer = sorted(map(side.vocabulary.lemma, (first, second)), key=len)
    prefixes = describe(side.lang).get("translate", {}).get("opposite_prefixes", ())
    return any(prefix + shorter == longer for prefix in prefixes)


def _synonyms(side: MonolingualModel, word: int, others: Iterable[int]) -> set[int]:
    """Return those of the others that share a listed translation with the word."""

    def listed(own: int) -> set[str]:
        return {entry.target for entry in side.dictionary.lookup(side.vocabulary.lemma(own))}

    ours = listed(word)
    return {each for each in others if not ours.isdisjoint(listed(each))}


def _sure_translations(side: MonolingualModel, word: int) -> list[int]:
    """Return a word's likeliest translation, and then any others that are sure."""
    found = side.lexicon.translations(word)
    ranked = sorted(zip(found.confidence.tolist(), found.ids.tolist(), strict=True), reverse=True)
    return [each for at, (confidence, each) in enumerate(ranked) if not at or confidence >= SURE]
