"""What the general corpus and the dictionaries say of a document's words and phrases."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.terms import LONGEST_TERM, term_key
from cotrans.terminology.acronyms import is_acronym
from cotrans.terminology.phrases import ARTICLE, NOUN, Phrase, Word

# Common nouns are often parts of names, so a word is a name only if it is hardly anything else.
NAME_RATIO = 10


class CorpusWord(NamedTuple):
    """`word` is the commonest reading that is no name, if there is one."""

    lemma: str
    word: int
    common: int
    as_name: int

    @property
    def total(self) -> int:
        return self.common + self.as_name

    @property
    def is_name(self) -> bool:
        return self.as_name > NAME_RATIO * self.common + 2


class CorpusPair(NamedTuple):
    occurrences: int = 0
    logdice: float = 0.0
    row: int = MISSING


class Reference:
    """Remembers its answers, so it lasts for one extraction."""

    def __init__(self, model: MonolingualModel) -> None:
        self.model = model
        self.size = model.size * 1e6
        self.word = lru_cache(None)(self._word)
        self._spelling = lru_cache(None)(self._key_part)
        self._readings = lru_cache(None)(model.vocabulary.readings)
        self._pair = lru_cache(None)(self._linked)

    def key(self, phrase: Phrase) -> str:
        """Variants share a key: "chord length", "Chord-Lengths" and "chordlength"."""
        return "".join(map(self._spelling, phrase))

    def pair(self, head: Word, dependent: Word, as_name: bool = False) -> CorpusPair:
        """Return the commonest dependency between two words."""
        return self._pair(self.word(head).lemma, self.word(dependent).lemma, as_name)

    def count(self, words: Sequence[Word]) -> int:
        """For more than two content words, this is the count of the rarest pair of neighbours."""
        if len(words) == 1:
            return self.word(words[0]).total
        return min(
            max(self.pair(a, b).occurrences, self.pair(b, a).occurrences)
            for a, b in pairwise(words)
        )

    def is_listed(self, text: str) -> bool:
        return bool(self.model.dictionary.lookup(text))

    def is_known_term(self, words: Sequence[Word]) -> bool:
        """Tell whether the model has these content words as a term, from a title or the text."""
        ids = [next(iter(self._readings(self.word(word).lemma)), MISSING) for word in words]
        if MISSING in ids or not 1 < len(ids) <= LONGEST_TERM:
            return False
        return self.model.retrofitted.term_row(term_key(ids)) != MISSING

    def vectors(self, words: Sequence[CorpusWord]) -> np.ndarray:
        """Return (n, dim) unit vectors. A word that has none gets one from its spelling."""
        vectors = self.model.retrofitted_vectors(np.array([each.word for each in words], np.int64))
        if lacking := np.flatnonzero(~vectors.any(axis=1)).tolist():
            vectors[lacking] = self.model.retrofitted.spelt([words[at].lemma for at in lacking])
        return vectors

    def _key_part(self, word: Word) -> str:
        return "" if word.tag == ARTICLE else self.word(word).lemma.replace("-", "")

    def _word(self, word: Word) -> CorpusWord:
        vocabulary, lemma = self.model.vocabulary, word.lemma
        if (
            word.tag == NOUN
            and not is_acronym(word.text)
            and vocabulary.find(lemma, "NOUN") == MISSING
        ):
            # The parser leaves "Exchangers" as it is, taking it for a name.
            forms = self.model.forms.readings(lemma)
            nouns = (form.word for form in forms if vocabulary.pos(form.word) == "NOUN")
            lemma = next(map(vocabulary.lemma, nouns), lemma)
        readings = self._readings(lemma)
        common = [each for each in readings if vocabulary.pos(each) != "PROPN"]
        total, own = (sum(int(vocabulary.counts[at]) for at in ids) for ids in (readings, common))
        if "-" in lemma and not total:
            # The corpus has a word with hyphens as its parts.
            *_, dependent, head = lemma.split("-")
            own = total = max(
                self._pair(*pair, False).occurrences
                for pair in ((head, dependent), (dependent, head))
            )
        first = [*common, *readings, MISSING][0]
        if is_acronym(word.text):
            first = next((at for at in readings if vocabulary.lemma(at).isupper()), MISSING)
            own = total = 0 if first == MISSING else int(vocabulary.counts[first])
        return CorpusWord(lemma, first, own, total - own)

    def _linked(self, head: str, dependent: str, as_name: bool) -> CorpusPair:
        pairs, vocabulary = self.model.pairs, self.model.vocabulary
        heads, dependents = (
            [at for at in self._readings(lemma) if (vocabulary.pos(at) == "PROPN") == as_name][:2]
            for lemma in (head, dependent)
        )
        rows = (row for ids in product(heads, dependents) for row in pairs.between(*ids))
        if (row := max(rows, key=pairs.count, default=MISSING)) == MISSING:
            # A capped or packed model keeps only the counts of its rarer pairs.
            pruned = (pairs.pruned_counts(*ids).values() for ids in product(heads, dependents))
            return CorpusPair(max(chain.from_iterable(pruned), default=0))
        return CorpusPair(pairs.count(row), float(pairs.logdice[row]), row)
