"""A field's commoner words and two-word terms, each with the words that stand around it."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cotrans.fields.corpus import FieldCorpus
from cotrans.model.arrays import MISSING
from cotrans.model.vocabulary import PROPN, TAGS
from cotrans.syntax.relations import family

LEAST_COUNT, MOST_UNITS, WINDOW = 4, 4000, 5


class FieldUnit(NamedTuple):
    text: str  # as a dictionary would cite it
    pos: str
    words: tuple[int, ...]  # its head, then its dependent if it has one


class FieldUnits:
    """`contexts` is (units, words): how often each word stands near each unit."""

    def __init__(self, corpus: FieldCorpus) -> None:
        self.corpus = corpus
        words, pairs = _words(corpus), _pairs(corpus)
        self.units = words[0] + pairs[0]
        owners, places = (
            np.append(words[1], pairs[1] + len(words[0])),
            np.append(words[2], pairs[2]),
        )
        self.counts = np.bincount(owners, minlength=len(self.units))
        self.contexts = self._contexts(owners, np.searchsorted(corpus.content, places))

    def _contexts(self, owners: np.ndarray, places: np.ndarray) -> csr_array:
        corpus = self.corpus
        words, sentences = corpus.tokens[corpus.content], corpus.sentence_of[corpus.content]
        own = np.array([(*unit.words, MISSING)[:2] for unit in self.units]).reshape(-1, 2)[owners]
        found = csr_array((len(self.units), len(corpus.words)), dtype=np.float32)
        for step in (*range(-WINDOW, 0), *range(1, WINDOW + 1)):
            near = (places + step).clip(0, len(words) - 1)
            kept = (sentences[near] == sentences[places]) & (words[near, None] != own).all(axis=1)
            weights = np.full(kept.sum(), abs(step) ** -0.5, np.float32)
            found += csr_array((weights, (owners[kept], words[near[kept]])), shape=found.shape)
        return found


def _commonest(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the commoner keys, and each element's place among them or MISSING."""
    distinct, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[:MOST_UNITS]
    kept = kept[counts[kept] >= LEAST_COUNT]
    numbers = np.full(len(distinct), MISSING)
    numbers[kept] = np.arange(len(kept))
    return distinct[kept], numbers[places]


def _words(corpus: FieldCorpus) -> tuple[list[FieldUnit], np.ndarray, np.ndarray]:
    """Return the units, and for each occurrence its unit and its token."""
    is_spelt = np.array([_is_lemma(word, corpus) for word in corpus.words], bool)
    places = corpus.content[is_spelt[corpus.tokens[corpus.content]]]
    tags = corpus.tags[places]
    keys, owners = _commonest(corpus.tokens[places].astype(np.int64) << 3 | tags)
    units = [FieldUnit(corpus.words[key >> 3], TAGS[key & 7], (key >> 3,)) for key in keys.tolist()]
    return units, owners[owners >= 0], places[owners >= 0]


def _is_lemma(word: str, corpus: FieldCorpus) -> bool:
    """A tagger leaves the plural of what it takes for a name."""
    return len(word) > 2 and word.isalpha() and not (word[-1] == "s" and word[:-1] in corpus.ids)


def _pairs(corpus: FieldCorpus) -> tuple[list[FieldUnit], np.ndarray, np.ndarray]:
    """The same for nouns with an adjacent modifier, each cited by its commonest singular."""
    found = corpus.dependencies
    kinds = np.array([family(name) in ("amod", "compound", "nmod") for name in found.names], bool)
    between = np.searchsorted(corpus.content, [found.heads, found.dependents])
    rows = np.flatnonzero(kinds[found.relations] & (np.abs(between[0] - between[1]) == 1))
    heads, dependents = (corpus.tokens[side[rows]].astype(np.int64) for side in found[:2])
    keys = heads << 32 | dependents
    # Two words of a name, such as "Health Organization", are no term.
    is_term = np.isin(keys, keys[corpus.tags[found.heads[rows]] != PROPN])
    rows, (keys, owners) = rows[is_term], _commonest(keys[is_term])
    rows, owners = rows[owners >= 0], owners[owners >= 0]
    wordings: list[dict[str, int]] = [{} for _ in keys]
    surfaces, forms = found.surfaces.take(rows), corpus.forms.take(found.heads[rows])
    for owner, surface, form in zip(owners, surfaces.to_pylist(), forms.to_pylist(), strict=True):
        is_singular = form == corpus.words[keys[owner] >> 32]
        text = surface.lower()
        wordings[owner][text] = wordings[owner].get(text, 0) + (1000 if is_singular else 1)
    units = [
        FieldUnit(max(own, key=own.__getitem__), "NOUN", (key >> 32, key & 0xFFFFFFFF))
        for key, own in zip(keys.tolist(), wordings, strict=True)
    ]
    return units, owners, found.heads[rows]
