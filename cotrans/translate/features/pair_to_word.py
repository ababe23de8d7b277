"""The evidence that a pair in one language means what one word does in the other."""

from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import ROLES, take
from cotrans.model.spelling import containment
from cotrans.model.vocabulary import VERB
from cotrans.translate.candidates.affixes import shared_edges
from cotrans.translate.candidates.words import Lookup, look_up
from cotrans.translate.columns import Features, behind, dots, highest_of
from cotrans.translate.features.words import BACK, log_rate, rivals_among
from cotrans.translate.grammar import grammar_of

STEMS = 3


class Matches(NamedTuple):
    """Pairs beside words, in the order of their questions."""

    questions: np.ndarray
    pair_model: MonolingualModel
    rows: np.ndarray
    word_model: MonolingualModel
    words: np.ndarray


def weigh_matches(matches: Matches) -> Features:
    questions, pair_model, rows, word_model, words = matches
    pair_usage, usage = pair_model.usage.of_pairs(rows), word_model.usage.of_words(words)
    company, counts = dots(pair_usage, usage), pair_model.pairs.counts[rows]
    rate = log_rate(word_model, word_model.vocabulary.counts[words])
    surplus = rate - log_rate(pair_model, counts)
    features = {
        "pair_usage.cosine": company,
        "pair_usage.behind": behind(company, questions),
        "pair_usage.topic": dots(pair_usage, word_model.usage.topics(words)),
        "count.log": np.log1p(counts),
        "frequency.word": rate,
        "frequency.surplus": surplus,
        "frequency.gap": np.abs(surplus - 1),
        "structure.verb": word_model.vocabulary.tags[words] == VERB,
        # A language that compounds freely has two words for many a single one.
        "structure.compounding": np.full(len(words), grammar_of(pair_model.lang).modifiers_first),
        "word_vectors.hubness": take(word_model.space.hubness, words),
        "word_vectors.density": word_model.density(words),
    }
    back = look_up(word_model, words, BACK)
    elsewhere = np.ones(len(back.ids), bool)
    for role, part in zip(ROLES, pair_model.pairs.unpacked(rows), strict=False):
        returns = back.ids == part[back.owners]
        elsewhere &= ~returns
        own = _of_part(matches, part) | {
            "pair_usage.word": dots(pair_model.usage.of_words(part), pair_usage),
            "back_translation.trust": highest_of(back.trust * returns, back.owners, len(words)),
            "frequency.share": np.log((counts + 0.5) / pair_model.vocabulary.counts[part]),
        }
        features |= {f"{name}.{role}": column for name, column in own.items()}
    others = Lookup(*(column[elsewhere] for column in back))
    return features | _of_rivals(matches, others, pair_usage, usage)


def _of_part(matches: Matches, part: np.ndarray) -> Features:
    """Is the word a translation of one of the pair's words, or built on one?"""
    questions, pair_model, _, word_model, words = matches
    stems, size = look_up(pair_model, part, STEMS), len(words)
    owners, spellings = stems.owners, word_model.spellings[words]
    plain = stems.ids == words[owners]
    starts, ends = shared_edges(word_model, words[owners], stems.ids)
    derived = containment(word_model.spellings[stems.ids], spellings[owners])
    cosine = dots(pair_model.usage.reduced(part), word_model.usage.reduced(words))
    return {
        "word_vectors.cosine": cosine,
        "word_vectors.behind": behind(cosine, questions),
        "lexicon.trust": highest_of(stems.trust * plain, owners, size),
        "spelling.copy": (pair_model.spellings[part] == spellings).all(axis=1),
        "spelling.contains": containment(pair_model.spellings[part], spellings),
        "spelling.derived": highest_of(derived, owners, size),
        "spelling.start": highest_of(starts, owners, size),
        "spelling.end": highest_of(ends, owners, size),
    }


def _of_rivals(
    matches: Matches, others: Lookup, pair_usage: np.ndarray, usage: np.ndarray
) -> Features:
    """Does a single word of the pair's language explain the word better, or mean the same?"""
    _, pair_model, _, word_model, words = matches
    rivals = rivals_among(others, len(words))
    rival_usage, known = pair_model.usage.of_words(rivals), rivals != MISSING
    surplus = log_rate(word_model, word_model.vocabulary.counts[words])
    surplus -= log_rate(pair_model, pair_model.vocabulary.counts[rivals])
    return {
        "back_translation.elsewhere": highest_of(others.confidence, others.owners, len(words)),
        "lexicon.listed_elsewhere": highest_of(others.listed, others.owners, len(words)),
        "rival_source.usage": dots(rival_usage - pair_usage, usage) * known,
        "rival_source.synonymy": dots(rival_usage, pair_usage),
        "rival_source.surplus": surplus * known,
    }
