"""Mend a dictionary that lists a feminine noun under its masculine: "sister" as "hermano"."""

from functools import lru_cache

import numpy as np

from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import NOUN
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.grammar import grammar_of

# Differences of cosines: of the word to the two nouns, and then less that of another word.
LEAST_LEANING, MARGIN = -0.05, 0.1
# "Puerto" and "puerta" are no such twins.
LEAST_LIKENESS = 0.5


@lru_cache(REMEMBERED)
def feminine_twins(source: MonolingualModel, target: MonolingualModel, word: int) -> dict[int, int]:
    """Map each of a word's listed translations that stands for a feminine noun to that noun."""
    grammar, vocabulary = grammar_of(target.lang), target.vocabulary
    if word < 0 or not grammar.agreement or source.vocabulary.tags[word] != NOUN:
        return {}
    found, twins = source.lexicon.translations(word), {}
    induced = {vocabulary.lemma(own): own for own in found.ids[~found.listed][:4].tolist()}
    for listed in found.ids[found.listed].tolist():
        lemma = vocabulary.lemma(listed)
        for spelling in grammar.all_regular("feminine_twin", lemma):
            twin = induced.get(spelling)
            if twin is not None and _prefers(source, target, word, twin, listed):
                twins[listed] = twin
    return twins


def _prefers(
    source: MonolingualModel, target: MonolingualModel, word: int, twin: int, listed: int
) -> bool:
    """The twin translates back, and draws the word more than "brother", which shares the entry."""
    if word not in target.lexicon.translations(twin).ids[:2]:
        return False
    back = target.lexicon.translations(listed)
    ours = source.usage.word2vec(np.append(word, back.ids[back.listed]))
    feminine, masculine = target.usage.word2vec(np.array([twin, listed]))
    leanings = ours @ (feminine - masculine)
    leans = leanings[0] > max(leanings.min() + MARGIN, LEAST_LEANING)
    return bool(leans and leanings[0] + feminine @ masculine > LEAST_LIKENESS)
