"""A word's nearest words: a thesaurus within a language, translations across two."""

from collections.abc import Sequence

import numpy as np

from cotrans.lookup.similarity.best import Best
from cotrans.lookup.similarity.encoding import EncodedText
from cotrans.lookup.similarity.plain import Dense, Sparse
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import Neighbours, highest

Method = Best | Dense | Sparse
# The full score is worked out for this many more words than were asked for.
SPARE_CANDIDATES = 60
LEAST_CONFIDENCE = 0.01


def nearest_words(
    method: Method, reading: EncodedText, target: MonolingualModel, top: int, tags: Sequence[int]
) -> Neighbours:
    """Rank the target's words, among those of these parts of speech."""
    words, scores = method.scan(reading, target, tags)
    across = target is not method.reader.own
    by_csls = across and isinstance(method, Dense)
    merits = 2 * scores - target.space.hubness[words] if by_csls else scores.copy()
    # Only a missing vector gives exactly zero.
    merits[scores == 0] = -np.inf
    if not across:
        merits[np.isin(words, _namesakes(reading, target))] = -np.inf
    if isinstance(method, Best):
        candidates = words[highest(merits, top + SPARE_CANDIDATES).ids]
        return (_translations if across else _thesaurus)(method, reading, target, candidates, top)
    places = highest(merits, top).ids
    return Neighbours(words[places], scores[places])


def _namesakes(reading: EncodedText, side: MonolingualModel) -> list[int]:
    """A word is no neighbour of itself, in any letter case or part of speech."""
    lemmas = [side.vocabulary.lemma(word) for word in reading.words[:1] if len(reading.words) == 1]
    return [word for text in (reading.text, *lemmas) for word in side.vocabulary.readings(text)]


def _thesaurus(
    method: Best, reading: EncodedText, side: MonolingualModel, words: np.ndarray, top: int
) -> Neighbours:
    """Let the language's own word2vec have half the say.

    `best` joins words that share a translation, also in another sense: "run" and "career".
    """
    scores, dense = method.rescore(reading, side, words), Dense(method.reader)
    if dense.fallback(reading) is None:
        scores = (scores + side.space.take(words) @ dense.vectors([reading])[0]) / 2
    places = highest(scores, top).ids
    return Neighbours(words[places], scores[places])


def _translations(
    method: Best, reading: EncodedText, target: MonolingualModel, words: np.ndarray, top: int
) -> Neighbours:
    """The lexicon's translations come first, in its order, since it also weighs spelling."""
    words = words[np.argsort(-method.rescore(reading, target, words), kind="stable")]
    if len(reading.words) == 1:
        found = method.reader.own.lexicon.translations(reading.words[0])
        likely = found.listed | (found.confidence >= LEAST_CONFIDENCE)
        first = found.ids[likely & (found.ids < target.retrofitted.words)]
        words = np.concatenate([first, words[~np.isin(words, first)]])
    return Neighbours(words[:top], method.rescore(reading, target, words[:top]))
