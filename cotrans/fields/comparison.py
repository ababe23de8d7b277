"""Compare a field's words and terms by their contexts, in one language or across two."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from cotrans.fields.corpus import FieldCorpus
from cotrans.fields.units import FieldUnits
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import take
from cotrans.model.space import unit

CONTEXT_WORDS, LEAST_CONFIDENCE = 3000, 0.3
# A key unit is this many times commoner in the field than in the general corpus.
LEAST_KEYNESS = 3
# A listed translation explains a word if it is no rarer than this in the other language's texts.
EXPLAINING_SHARE = 0.2


class FieldSide:
    """One language's units, with what the general model knows of their words."""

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

    @cached_property
    def _entries(self) -> list[list[str]]:
        """The dictionaries' translations of each single word."""
        lookup = self.model.dictionary.lookup
        return [
            [] if is_pair else [entry.target for entry in lookup(each.text)]
            for each, is_pair in zip(self.units, self.is_pair, strict=True)
        ]

    def has_entry(self) -> np.ndarray:
        return np.array(list(map(bool, self._entries)), bool)

    def lists(self, own: int, other: "FieldSide", theirs: int) -> bool:
        return other.units[theirs].text in self._entries[own]

    def is_acronym(self) -> np.ndarray:
        lemma = self.model.vocabulary.lemma
        return np.array(
            [word >= 0 and lemma(word).isupper() for word in self.ids[self.heads]], bool
        )

    def is_word_of(self, other: "FieldSide") -> np.ndarray:
        """Mark the words that the other language spells the same, and so has already."""
        readings = other.model.vocabulary.readings
        return np.array([bool(readings(each.text)) for each in self.units], bool)

    def is_orphan(self, other: "FieldSide") -> np.ndarray:
        """Mark the words whose listed translations the other language's texts hardly use."""
        found = ~self.is_pair
        for at in np.flatnonzero(found).tolist():
            listed = {self.units[at].text, *self._entries[at]}
            words = np.array([other.corpus.find(text) for text in listed], np.int64)
            rate = take(other.corpus.counts, words).sum() / other.corpus.size
            found[at] = rate < EXPLAINING_SHARE * self.rates[at]
        return found

    def translations(self, other: "FieldSide") -> csr_array:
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


def known_translations(ours: FieldSide, theirs: FieldSide) -> csr_array:
    if ours.corpus.lang == theirs.corpus.lang:
        return eye_array(len(ours.corpus.words), dtype=bool, format="csr")
    return (ours.translations(theirs) + theirs.translations(ours).T).astype(bool)


def context_vectors(
    ours: FieldSide, theirs: FieldSide, known: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """Return both sides' contexts in the second one's words, by the field's commoner senses."""
    shares = known * np.sqrt(theirs.corpus.counts, dtype=np.float32)
    shares = csr_array(shares / (shares.sum(axis=1)[:, None] + np.float32(1e-9)))
    shared = np.flatnonzero((shares.sum(axis=0) > 0.2) & (theirs.corpus.counts > 2))
    shared = shared[np.argsort(-theirs.corpus.counts[shared])[:CONTEXT_WORDS]]
    first, second = (ours.found.contexts @ shares)[:, shared], theirs.found.contexts[:, shared]
    return _associations(first.toarray()), _associations(second.toarray())


def _associations(counts: np.ndarray) -> np.ndarray:
    """Return unit rows of PPMI with a smoothed context distribution, leaning on higher counts."""
    columns = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1, keepdims=True) * (columns / max(columns.sum(), 1e-9))
    return unit(np.log(np.maximum(counts / (expected + 1e-9), 1)) * counts**0.25)
