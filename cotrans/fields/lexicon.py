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

from cotrans.fields.corpus import FieldCorpus
from cotrans.fields.units import FieldUnits
from cotrans.model.arrays import MISSING
from cotrans.model.lexicon import Listed
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import take
from cotrans.model.space import unit
from cotrans.model.subwords import folded

# What each kind of evidence weighs, beside the cosine of the contexts.
VECTORS, TRANSLATED, SPELLING, FREQUENCY_GAP = 0.2, 0.06, 0.15, 0.02
HUB_NEIGHBOURS, NEAR, LEAST_CONFIDENCE = 5, 3, 0.3
SPELT_ALIKE, COGNATE = 0.6, 0.74
# Both units are this many times commoner in the field than in the general corpus.
LEAST_KEYNESS = 3
# The least count, and lead over the next match, of a translation that the general model lacks.
COMMON_COUNT, LEAST_LEAD = 20, 0.06
# A listed translation explains a word if it is no rarer than this in the other language's texts.
EXPLAINING_SHARE = 0.2


class _Side:
    def __init__(self, corpus: FieldCorpus, model: MonolingualModel) -> None:
        self.corpus, self.model, self.found = corpus, model, FieldUnits(corpus)
        self.units, self.counts = self.found.units, self.found.counts
        self.heads, self.dependents = (
            np.array([each.words[end] for each in self.units], np.int64) for end in (0, -1)
        )
        self.is_pair = np.array([len(each.words) > 1 for each in self.units], bool)
        self.pos = np.array([each.pos for each in self.units])
        self.ids = np.array([[*model.vocabulary.readings(w), MISSING][0] for w in corpus.words])
        self.rates = self.counts / corpus.size

    def vectors(self) -> np.ndarray:
        vectors = self.model.retrofitted_vectors(self.ids)
        return unit(vectors[self.heads] + vectors[self.dependents])

    def is_key(self) -> np.ndarray:
        model, heads, dependents = self.model, self.ids[self.heads], self.ids[self.dependents]
        general = take(model.vocabulary.counts, heads)
        for at in np.flatnonzero(self.is_pair).tolist():
            general[at] = sum(
                map(model.pairs.count, model.pairs.between(heads[at], dependents[at]))
            )
        return self.rates >= LEAST_KEYNESS * general / model.size

    def is_orphan(self, other: "_Side") -> np.ndarray:
        """Mark the words whose listed translations the other language's texts hardly use."""
        found = ~self.is_pair
        for at in np.flatnonzero(found).tolist():
            text = self.units[at].text
            listed = {text, *(entry.target for entry in self.model.dictionary.lookup(text))}
            words = np.array([other.corpus.find(text) for text in listed], np.int64)
            rate = take(other.corpus.counts, words).sum() / other.corpus.size
            found[at] = rate < EXPLAINING_SHARE * self.rates[at]
        return found

    def translations(self, other: "_Side") -> csr_array:
        """Return (our words, their words): 1 where the general model has a translation."""
        model, cells = self.model, set()
        for word in np.flatnonzero(self.corpus.counts > 1).tolist():
            lemma = self.corpus.words[word]
            texts = [entry.target for entry in model.dictionary.lookup(lemma)]
            for own in model.vocabulary.readings(lemma)[:2]:
                found = model.lexicon.translations(own)
                sure = found.ids[found.confidence >= LEAST_CONFIDENCE].tolist()
                texts += map(other.model.vocabulary.lemma, sure)
            cells |= {(word, theirs) for theirs in map(other.corpus.find, texts) if theirs >= 0}
        rows, columns = np.array(sorted(cells), np.int64).reshape(-1, 2).T
        shape = len(self.corpus.words), len(other.corpus.words)
        return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def induce_entries(corpora: list[FieldCorpus], models: list[MonolingualModel]) -> list[Listed]:
    """Return entries from the first language to the second. They hold in reverse too."""
    ours, theirs = map(_Side, corpora, models)
    if min(len(ours.units), len(theirs.units)) <= HUB_NEIGHBOURS:
        return []
    known = (ours.translations(theirs) + theirs.translations(ours).T).astype(bool)
    translated = _translated_parts(ours, theirs, known)
    spelling = _spelling(ours, theirs)
    scores = _scores(
        ours, theirs, known, TRANSLATED / 2 * translated.astype(np.float32) + SPELLING * spelling
    )
    rows, columns, leads = _mutual(scores)
    parts, is_pair = translated[rows, columns], ours.is_pair[rows]
    is_common = np.minimum(ours.counts[rows], theirs.counts[columns]) >= COMMON_COUNT
    orphans = ours.is_orphan(theirs), theirs.is_orphan(ours)
    is_new = is_pair & (parts == 1) & is_common & (leads >= LEAST_LEAD)
    # A pair whose two words are known needs no entry: its count in the field speaks for it.
    kept = (~is_pair & (parts == 2)) | is_new
    found = [
        *zip(rows[kept], columns[kept], strict=True),
        *_cognates(scores, spelling, orphans),
        *_fused(scores, ours, theirs, orphans[1]),
        *((row, column) for column, row in _fused(scores.T, theirs, ours, orphans[0])),
    ]
    is_key = ours.is_key(), theirs.is_key()
    return _modifiers(ours, theirs, rows[is_new], columns[is_new], known) + [
        Listed(ours.units[row].text, theirs.units[column].text, ours.units[row].pos)
        for row, column in dict.fromkeys(found)
        if is_key[0][row] and is_key[1][column] and ours.pos[row] == theirs.pos[column] != "PROPN"
        # A field's texts quote the other language.
        if ours.units[row].text != theirs.units[column].text
    ]


def _scores(ours: _Side, theirs: _Side, known: csr_array, lexical: np.ndarray) -> np.ndarray:
    scores = lexical + _context_cosines(ours, theirs, known)
    scores += VECTORS * (ours.vectors() @ theirs.vectors().T)
    logs = [np.log(side.rates, dtype=np.float32) for side in (ours, theirs)]
    scores -= FREQUENCY_GAP * np.abs(logs[0][:, None] - logs[1])
    scores[ours.pos[:, None] != theirs.pos] = -1
    # As in CSLS: a unit that is near everything is the best match of too many.
    hubs = [_highest(each, HUB_NEIGHBOURS).mean(axis=1) for each in (scores, scores.T)]
    scores -= 0.5 * hubs[0][:, None]
    scores -= 0.5 * hubs[1]
    return scores


def _mutual(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the rows and columns that are each other's best, and their lead over the next."""
    columns = scores.argmax(axis=1)
    rows = np.flatnonzero(scores.argmax(axis=0)[columns] == np.arange(len(scores)))
    columns = columns[rows]
    ahead, back = (_highest(each, 2).min(axis=1) for each in (scores[rows], scores[:, columns].T))
    return rows, columns, scores[rows, columns] - (ahead + back) / 2


def _modifiers(
    ours: _Side, theirs: _Side, rows: np.ndarray, columns: np.ndarray, known: csr_array
) -> list[Listed]:
    """ "Wind farm" and "wind energy" together teach that "wind" may be "eólico"."""
    seen = Counter(
        (int(ours.dependents[row]), int(theirs.dependents[column]))
        for row, column in zip(rows, columns, strict=True)
        if known[ours.heads[row], theirs.heads[column]]
    )
    return [
        Listed(ours.corpus.words[first], theirs.corpus.words[second], "ADJ")
        for (first, second), count in seen.items()
        if count > 1
    ]


def _cognates(
    scores: np.ndarray, spelling: np.ndarray, orphans: tuple[np.ndarray, np.ndarray]
) -> list[tuple[int, int]]:
    """Match unlisted words that are spelt alike and are among each other's nearest."""
    rows, columns = np.nonzero(spelling >= COGNATE - SPELT_ALIKE)
    kept = orphans[0][rows] & orphans[1][columns]
    rows, columns = rows[kept], columns[kept]
    own = scores[rows, columns, None]
    kept = (
        np.maximum((scores[rows] > own).sum(axis=1), (scores.T[columns] > own).sum(axis=1)) < NEAR
    )
    return list(zip(rows[kept], columns[kept], strict=True))


def _fused(
    scores: np.ndarray, ours: _Side, theirs: _Side, is_orphan: np.ndarray
) -> list[tuple[int, int]]:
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
    kept = is_near & (leads >= LEAST_LEAD) & (scores[rows, columns] > 0)
    return list(zip(rows[kept], columns[kept], strict=True))


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    return np.partition(scores, -count, axis=1)[:, -count:]


def _translated_parts(ours: _Side, theirs: _Side, known: csr_array) -> np.ndarray:
    """Count the translated parts of each two units. A word never translates half of a pair."""
    parts = [
        known[first][:, second].toarray().astype(np.int8)
        for first, second in ((ours.heads, theirs.heads), (ours.dependents, theirs.dependents))
    ]
    return (parts[0] + parts[1]) * (ours.is_pair[:, None] == theirs.is_pair)


def _context_cosines(ours: _Side, theirs: _Side, known: csr_array) -> np.ndarray:
    """Compare contexts in the second language's words, favouring the field's commoner senses."""
    shares = known * np.sqrt(theirs.corpus.counts, dtype=np.float32)
    shares = csr_array(shares / (shares.sum(axis=1)[:, None] + np.float32(1e-9)))
    shared = np.flatnonzero((shares.sum(axis=0) > 0.2) & (theirs.corpus.counts > 2))
    shared = shared[np.argsort(-theirs.corpus.counts[shared])[:3000]]
    first, second = (ours.found.contexts @ shares)[:, shared], theirs.found.contexts[:, shared]
    return _associations(first.toarray()) @ _associations(second.toarray()).T


def _associations(counts: np.ndarray) -> np.ndarray:
    """Return unit rows of PPMI with a smoothed context distribution, leaning on higher counts."""
    columns = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1, keepdims=True) * (columns / max(columns.sum(), 1e-9))
    return unit(np.log(np.maximum(counts / (expected + 1e-9), 1)) * counts**0.25)


def _spelling(ours: _Side, theirs: _Side) -> np.ndarray:
    """Return how far past chance two single words are spelt alike, from 0 to 0.4."""
    texts = ([folded(each.text) for each in side.units] for side in (ours, theirs))
    alike = cdist(*texts, scorer=Indel.normalized_similarity, dtype=np.float32)
    return (alike - SPELT_ALIKE).clip(0) * ~(ours.is_pair[:, None] | theirs.is_pair)
