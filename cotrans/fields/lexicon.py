"""Learn a field's own translations from its texts in two languages, which need not be parallel.

A word and its translation stand among words that translate each other (Rapp 1999), and are about as
common. The general model adds its vectors and its dictionaries. Two units become an entry only if
each is the other's best match by a margin, since a wrong entry would change a meaning.
"""

from collections import Counter

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from cotrans.fields.comparison import FieldSide, context_vectors, known_translations
from cotrans.fields.corpus import FieldCorpus
from cotrans.model.lexicon import Listed
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.subwords import folded

# What each kind of evidence weighs, beside the cosine of the contexts.
VECTORS, TRANSLATED, SPELLING, FREQUENCY_GAP = 0.2, 0.06, 0.15, 0.02
HUB_NEIGHBOURS, NEAR = 5, 3
SPELT_ALIKE, COGNATE = 0.6, 0.74
# The least count, and lead over the next match, of a translation that the general model lacks.
COMMON_COUNT, LEAST_LEAD = 20, 0.06
# The same for a rarer pair, which must also have no word-for-word match.
RARE_COUNT, RARE_LEAD = 8, 0.1
# The least cosine, in the general model, of a pair and the word that translates it.
FUSED_COSINE = 0.4
Mutual = tuple[np.ndarray, np.ndarray, np.ndarray]
Matches = list[tuple[int, int]]  # places among the two sides' units


def induce_entries(corpora: list[FieldCorpus], models: list[MonolingualModel]) -> list[Listed]:
    """Return entries from the first language to the second. They hold in reverse too."""
    ours, theirs = map(FieldSide, corpora, models)
    if min(len(ours.units), len(theirs.units)) <= HUB_NEIGHBOURS:
        return []
    known = known_translations(ours, theirs)
    translated = _translated_parts(ours, theirs, known)
    spelling = _spelling(ours, theirs)
    scores = _scores(
        ours, theirs, known, TRANSLATED / 2 * translated.astype(np.float32) + SPELLING * spelling
    )
    orphans, is_key = (
        (ours.is_orphan(theirs), theirs.is_orphan(ours)),
        (ours.is_key(), theirs.is_key()),
    )
    mutual = _mutual(scores)
    words, senses = _words(mutual, ours, theirs, translated)
    pairs = _pairs(mutual, ours, theirs, translated)
    found = [
        *words,
        *pairs,
        *_cognates(scores, spelling, (orphans[0], orphans[1] & ~theirs.is_word_of(ours))),
        *_fused(scores, ours, theirs, orphans[1]),
        *((row, column) for column, row in _fused(scores.T, theirs, ours, orphans[0])),
    ]
    found = [(row, column) for row, column in found if is_key[0][row] and is_key[1][column]]
    return _modifiers(ours, theirs, pairs, known) + [
        Listed(ours.units[row].text, theirs.units[column].text, ours.units[row].pos)
        for row, column in dict.fromkeys(found + senses)
        if ours.pos[row] == theirs.pos[column] != "PROPN"
        # A field's texts quote the other language.
        and ours.units[row].text != theirs.units[column].text
    ]


def _words(
    mutual: Mutual, ours: FieldSide, theirs: FieldSide, translated: np.ndarray
) -> tuple[Matches, Matches]:
    """Choose among a word's known translations. The second list has the clear choices.

    Those hold even for a word that is common everywhere, as "cultivo" does for "culture".
    """
    rows, columns, leads = mutual
    is_common = np.minimum(ours.counts[rows], theirs.counts[columns]) >= COMMON_COUNT
    is_listed = [ours.lists(row, theirs, column) for row, column in zip(rows, columns, strict=True)]
    # The general model's own guesses include near misses, such as an opposite or a sister term.
    is_sure = is_listed | ~theirs.has_entry()[columns] | (is_common & ~ours.is_acronym()[rows])
    kept = ~ours.is_pair[rows] & (translated[rows, columns] == 2) & is_sure
    is_clear = kept & is_common & (leads >= LEAST_LEAD) & ((translated[rows] == 2).sum(axis=1) > 1)
    return _matches(rows, columns, kept), _matches(rows, columns, is_clear)


def _pairs(mutual: Mutual, ours: FieldSide, theirs: FieldSide, translated: np.ndarray) -> Matches:
    """Match pairs of which one word is translated: "wind farm" and "parque eólico".

    A pair whose two words are known needs no entry: its count in the field speaks for it.
    """
    rows, columns, leads = mutual
    counts = np.minimum(ours.counts[rows], theirs.counts[columns])
    is_literal = (translated[rows] == 2).any(axis=1) | (translated[:, columns] == 2).any(axis=0)
    kept = (counts >= COMMON_COUNT) & (leads >= LEAST_LEAD)
    kept |= (counts >= RARE_COUNT) & (leads >= RARE_LEAD) & ~is_literal
    return _matches(rows, columns, kept & (translated[rows, columns] == 1))


def _matches(rows: np.ndarray, columns: np.ndarray, kept: np.ndarray) -> Matches:
    return list(zip(rows[kept].tolist(), columns[kept].tolist(), strict=True))


def _scores(
    ours: FieldSide, theirs: FieldSide, known: csr_array, lexical: np.ndarray
) -> np.ndarray:
    first, second = context_vectors(ours, theirs, known)
    scores = lexical + first @ second.T
    scores += VECTORS * (ours.vectors() @ theirs.vectors().T)
    logs = [np.log(side.rates, dtype=np.float32) for side in (ours, theirs)]
    scores -= FREQUENCY_GAP * np.abs(logs[0][:, None] - logs[1])
    scores[ours.pos[:, None] != theirs.pos] = -1
    # As in CSLS: a unit that is near everything is the best match of too many.
    hubs = [_highest(each, HUB_NEIGHBOURS).mean(axis=1) for each in (scores, scores.T)]
    scores -= 0.5 * hubs[0][:, None]
    scores -= 0.5 * hubs[1]
    return scores


def _mutual(scores: np.ndarray) -> Mutual:
    """Return the rows and columns that are each other's best, and their lead over the next."""
    columns = scores.argmax(axis=1)
    rows = np.flatnonzero(scores.argmax(axis=0)[columns] == np.arange(len(scores)))
    columns = columns[rows]
    ahead, back = (_highest(each, 2).min(axis=1) for each in (scores[rows], scores[:, columns].T))
    return rows, columns, scores[rows, columns] - (ahead + back) / 2


def _modifiers(
    ours: FieldSide, theirs: FieldSide, pairs: Matches, known: csr_array
) -> list[Listed]:
    """ "Wind farm" and "wind energy" together teach that "wind" may be "eólico"."""
    seen = Counter(
        (int(ours.dependents[row]), int(theirs.dependents[column]))
        for row, column in pairs
        if known[ours.heads[row], theirs.heads[column]]
    )
    return [
        Listed(ours.corpus.words[first], theirs.corpus.words[second], "ADJ")
        for (first, second), count in seen.items()
        if count > 1
    ]


def _cognates(
    scores: np.ndarray, spelling: np.ndarray, orphans: tuple[np.ndarray, np.ndarray]
) -> Matches:
    """Match unlisted words that are spelt alike and are among each other's nearest."""
    rows, columns = np.nonzero(spelling >= COGNATE - SPELT_ALIKE)
    kept = orphans[0][rows] & orphans[1][columns]
    rows, columns = rows[kept], columns[kept]
    own = scores[rows, columns, None]
    kept = (
        np.maximum((scores[rows] > own).sum(axis=1), (scores.T[columns] > own).sum(axis=1)) < NEAR
    )
    return _matches(rows, columns, kept)


def _fused(
    scores: np.ndarray, ours: FieldSide, theirs: FieldSide, is_orphan: np.ndarray
) -> Matches:
    """Match pairs with words that no single word explains: "wind turbine" and "aerogenerador"."""
    pairs = np.flatnonzero(ours.is_pair & (ours.counts >= COMMON_COUNT))
    pairs = (
        pairs[[not ours.model.dictionary.lookup(ours.units[at].text) for at in pairs]]
        if len(pairs)
        else pairs
    )
    words = np.flatnonzero(is_orphan & (theirs.counts >= COMMON_COUNT))
    if min(len(pairs), len(words)) < 2:
        return []
    rows, columns, leads = _mutual(scores[pairs][:, words])
    rows, columns = pairs[rows], words[columns]
    # The pair's literal translation, and its head's, may come before the word.
    is_near = (scores[rows] > scores[rows, columns, None]).sum(axis=1) < NEAR
    is_alike = (ours.vectors()[rows] * theirs.vectors()[columns]).sum(axis=1) >= FUSED_COSINE
    is_first = scores[:, columns].argmax(axis=0) == rows
    kept = is_near & is_alike & is_first & (np.minimum(leads, scores[rows, columns]) >= LEAST_LEAD)
    return _matches(rows, columns, kept)


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    return np.partition(scores, -count, axis=1)[:, -count:]


def _translated_parts(ours: FieldSide, theirs: FieldSide, known: csr_array) -> np.ndarray:
    """Count the translated parts of each two units. A word never translates half of a pair."""
    parts = [
        known[first][:, second].toarray().astype(np.int8)
        for first, second in ((ours.heads, theirs.heads), (ours.dependents, theirs.dependents))
    ]
    return (parts[0] + parts[1]) * (ours.is_pair[:, None] == theirs.is_pair)


def _spelling(ours: FieldSide, theirs: FieldSide) -> np.ndarray:
    """Return how far past chance two single words are spelt alike, from 0 to 0.4."""
    texts = ([folded(each.text) for each in side.units] for side in (ours, theirs))
    alike = cdist(*texts, scorer=Indel.normalized_similarity, dtype=np.float32)
    return (alike - SPELT_ALIKE).clip(0) * ~(ours.is_pair[:, None] | theirs.is_pair)
