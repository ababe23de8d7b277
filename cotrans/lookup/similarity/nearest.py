"""A word's nearest words: a thesaurus within a language, translations across two."""

from collections.abc import Sequence

import numpy as np

from cotrans.lookup.similarity.best import Best
from cotrans.lookup.similarity.encoding import EncodedText
from cotrans.lookup.similarity.plain import Dense, Sparse
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import Neighbours, highest

Method = Best | Dense | Sparse
# The full score is worked out for this many more words than were asked for.
SPARE_CANDIDATES = 60
LEAST_CONFIDENCE = 0.01
BELIEF_SHARE, LEAST_SIMILARITY = 0.7, 0.55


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
    """Rank by a mean of the similarity and the lexicon's verdict, which also weighs spelling."""
    lexicon = method.reader.own.lexicon
    found = lexicon.translations(reading.words[0] if len(reading.words) == 1 else MISSING)
    beliefs = np.where(found.listed, (1 + found.confidence) / 2, found.confidence)
    likely = (beliefs >= LEAST_CONFIDENCE) & (found.ids < target.retrofitted.words)
    if found.listed.any():
        # Beside a listed translation, a rare word is mostly a chance likeness of spelling.
        likely &= found.listed | (found.ids < target.retrofitted.core)
    guessed = found.ids[likely]
    words = np.concatenate([guessed, words[~np.isin(words, guessed)]])
    scores = method.rescore(reading, target, words)
    if len(guessed):
        beliefs = np.pad(beliefs[likely], (0, len(words) - len(guessed)))
        is_noise = (scores < LEAST_SIMILARITY) & (beliefs < beliefs.max())
        scores = np.where(
            is_noise, -np.inf, (1 - BELIEF_SHARE) * scores + BELIEF_SHARE * np.sqrt(beliefs)
        )
    places = highest(scores, top).ids
    return Neighbours(words[places], scores[places])
