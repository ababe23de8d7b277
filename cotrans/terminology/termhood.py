"""Score how likely each candidate is to be a term of the documents' field.

The score rests on the log-odds of a logistic regression, which benchmarks/fit_termhood.py fits to
Wikipedia articles. THRESHOLD and FREQUENCY were chosen on ACTER.
"""

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.terminology.candidates import Candidate, content_words, head_of
from cotrans.terminology.headwords import Headword
from cotrans.terminology.phrases import ARTICLE, LINK, Phrase, PhraseCounts
from cotrans.terminology.reference import Reference
from cotrans.terminology.word_features import Features, WordFeatures
from cotrans.translate.grammar import grammar_of

WEIGHTS = Path(__file__).with_name("termhood.json")
# `--all` lists what scores this much.
THRESHOLD = -1.0
# Of two likely terms, a glossary needs the commoner one first. This weighs its log C-value.
FREQUENCY = 0.5


class NamedCandidate(NamedTuple):
    """`is_defined` says that the text gives it as an acronym's long form, or the reverse."""

    candidate: Candidate
    headword: Headword
    is_defined: bool


def termhood(
    named: Sequence[NamedCandidate], counts: PhraseCounts, reference: Reference
) -> np.ndarray:
    scores = np.zeros(len(named))
    for kind, (places, features) in features_by_kind(named, counts, reference).items():
        scores[places] = sum(weight * features[name] for name, weight in _weights()[kind].items())
    return scores + FREQUENCY * np.log([_c_value(each) for each in named])


def _c_value(named: NamedCandidate) -> float:
    """Frantzi's C-value: a count that longer terms do not explain, weighted by length."""
    candidate, headword, _ = named
    return candidate.own_count * math.log2(1 + len(headword.phrase))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))


def features_by_kind(
    named: Sequence[NamedCandidate], counts: PhraseCounts, reference: Reference
) -> dict[str, tuple[list[int], Features]]:
    """Return the places and the features of the single words, and those of the phrases."""
    if not named:
        return {}
    words, found = WordFeatures(counts, reference), {}
    for kind, describe in (("word", _word_features), ("phrase", _phrase_features)):
        is_phrase = kind == "phrase"
        places = [at for at, e in enumerate(named) if (len(e.headword.phrase) > 1) == is_phrase]
        if own := [named[at] for at in places]:
            shared = _shared_features(own, counts, reference)
            found[kind] = places, shared | describe(own, words, reference)
    return found


def _shared_features(
    named: list[NamedCandidate], counts: PhraseCounts, reference: Reference
) -> Features:
    count, free, own = np.array(
        [(each.count, each.free, each.own_count) for each, _, _ in named], float
    ).T
    return {
        "bias": np.ones(len(named)),
        "text_size": np.full(len(named), np.log(counts.content_words + 1)),
        "count": np.log(own),
        "once": count == 1,
        "free": free / count,
        "defined": np.array([each.is_defined for each in named]),
        "name": np.array([each.headword.name_likeness for each in named]),
        "listed": np.array([reference.is_listed(each.headword.text) for each in named]),
    }


def _word_features(named: list[NamedCandidate], words: WordFeatures, _: Reference) -> Features:
    rows = [words.row(each.headword.phrase[0]) for each in named]
    return {name: column[rows] for name, column in words.columns.items()}


def _phrase_features(
    named: list[NamedCandidate], words: WordFeatures, reference: Reference
) -> Features:
    """The words' own features, and unithood: how far the words make one unit."""
    modifiers_first = grammar_of(reference.model.lang).modifiers_first
    phrases = [each.headword.phrase for each in named]
    contents = list(map(content_words, phrases))
    sizes = np.array(list(map(len, contents)))
    rows = np.array([words.row(word) for own in contents for word in own])
    starts = np.cumsum(sizes) - sizes
    heads = [words.row(phrase[head_of(phrase, modifiers_first)]) for phrase in phrases]
    found = {}
    for name, column in words.columns.items():
        values = column.astype(float)
        found[f"head_{name}"] = values[heads]
        others = np.add.reduceat(values[rows], starts) - values[heads]
        found[f"modifiers_{name}"] = others / (sizes - 1)
    count = np.array([each.candidate.count for each in named])
    rarest = np.minimum.reduceat(words.occurrences[rows], starts)
    return found | {
        "cohesion": np.minimum(count / (rarest + 1), 1),
        "known_term": np.array(list(map(reference.is_known_term, contents))),
        "length": np.log(sizes),
        "preposition": np.array([_has(LINK, phrase) * modifiers_first for phrase in phrases]),
        "article": np.array([_has(ARTICLE, phrase) for phrase in phrases]),
    }


def _has(tag: str, phrase: Phrase) -> bool:
    return any(word.tag == tag for word in phrase)
