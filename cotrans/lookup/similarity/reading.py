"""Find what a typed word or term stands for in the model."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.text import tidy_line
from cotrans.languages import accented
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.terms import LONGEST_TERM, linking_words, term_key
from cotrans.model.vocabulary import NOUN, PROPN

MOST_CHARACTERS = 250
REMEMBERED = 100_000
# People type a word as a dictionary gives it, most often a noun, and a name with its capital.
INFLECTED_ODDS, NOUN_ODDS, WRONG_CASE_ODDS, CAPITAL_ODDS = 0.2, 4.0, 0.02, 0.3
UNACCENTED_ODDS, SLIP_WEIGHT = 0.05, 20
_TOKEN = re.compile(r"\w+(?:[-.]\w+)*")


class Reading(NamedTuple):
    """`words` are ids in the text's language, and `borrowed` ids in the pair's other one."""

    text: str
    row: int  # of the whole text in `RetrofittedSpace`, or MISSING
    words: tuple[int, ...] = ()
    borrowed: tuple[int, ...] = ()
    unknown: tuple[str, ...] = ()


class Reader:
    """Reads one language, and turns to the other for what its own corpus lacks."""

    def __init__(self, own: MonolingualModel, other: MonolingualModel) -> None:
        self.own, self.other = own, other
        self.read = lru_cache(REMEMBERED)(self._read)
        self._candidates = lru_cache(REMEMBERED)(_candidates)
        self._links = linking_words(own.lang) | linking_words(other.lang)

    def _read(self, typed: str, tag: int | None = None) -> Reading:
        """`tag`, a place in TAGS, keeps a single word to one part of speech."""
        text = _tidy(typed)
        whole = self._word(text, tag)
        if whole.row != MISSING:
            return whole
        tokens = self._tokens(text)
        if tokens == [text] or not tokens:
            return whole
        if len(tokens) == 1:
            return self._word(tokens[0], tag)._replace(text=text)
        parts = [self._word(token) for token in tokens]
        return Reading(
            text,
            self._term(tokens),
            tuple(word for part in parts for word in part.words),
            tuple(word for part in parts for word in part.borrowed),
            tuple(word for part in parts for word in part.unknown),
        )

    def _tokens(self, text: str) -> list[str]:
        tokens: list[str] = []
        for token in _TOKEN.findall(text):
            is_whole = "-" not in token or self._word(token).row != MISSING
            tokens += [token] if is_whole else token.split("-")
        return [token for token in tokens if token.lower() not in self._links] or tokens

    def _word(self, text: str, tag: int | None = None) -> Reading:
        own, other = self.own, self.other
        found = self._candidates(own, text)
        words = tuple(word for word in found if tag is None or own.vocabulary.tags[word] == tag)
        for word in words:
            if (row := own.retrofitted.word_row(word)) != MISSING:
                return Reading(text, row, (word,))
        listed = [entry.target for entry in own.dictionary.lookup(text)]
        for spelling in [*listed, text] if tag is None else []:
            for word in self._candidates(other, spelling):
                if (row := other.retrofitted.word_row(word)) != MISSING:
                    return Reading(text, row, words[:1], (word,))
        return Reading(text, MISSING, words[:1], unknown=(text,))

    def _term(self, tokens: list[str]) -> int:
        """Names such as "Star Wars" are often a term in one corpus only."""
        for side in (self.own, self.other) if len(tokens) <= LONGEST_TERM else ():
            vocabulary = side.vocabulary
            options = (
                dict.fromkeys(
                    vocabulary.readings(vocabulary.lemma(word))[0]
                    for word in self._candidates(side, token)
                )
                for token in tokens
            )
            for words in product(*options):
                if (row := side.retrofitted.term_row(term_key(words))) != MISSING:
                    return row
        return MISSING


def _candidates(side: MonolingualModel, text: str) -> list[int]:
    """Return the words that a lemma or an inflected form may be, likeliest first."""
    weights = _weights(side, text)
    # A spelling that lacks its accent is in a large corpus too, as a slip.
    if max(weights.values(), default=0) < SLIP_WEIGHT:
        for spelling in accented(text, side.lang):
            found = _weights(side, spelling)
            weights = {word: UNACCENTED_ODDS * found[word] for word in found} | weights
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _weights(side: MonolingualModel, text: str) -> dict[int, float]:
    counts, tags = side.vocabulary.counts.data, side.vocabulary.tags.data
    weights: dict[int, float] = {}
    for form in side.forms.readings(text):
        weights[form.word] = weights.get(form.word, 0) + INFLECTED_ODDS * form.occurrences
    weights |= {word: counts[word] for word in side.vocabulary.readings(text)}
    for word in weights:
        if tags[word] == PROPN:
            weights[word] *= WRONG_CASE_ODDS if text.islower() else NOUN_ODDS
        else:
            weights[word] *= NOUN_ODDS if tags[word] == NOUN else 1
            weights[word] *= 1 if text.islower() else CAPITAL_ODDS
    return weights


def _tidy(typed: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise CotransError(
            f"{typed[:40]!r}... has more than {MOST_CHARACTERS} characters. Give a word or a term."
        )
    return tidy_line(typed.replace("_", " ").replace("’", "'"))
