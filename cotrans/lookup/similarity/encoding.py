"""Find what a typed word or term stands for in the model."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.terms import LONGEST_TERM, linking_words, term_key
from cotrans.resolve.lexemes import ModelSpellings, resolve
from cotrans.resolve.spelling import tidy_query

MOST_CHARACTERS = 250
REMEMBERED = 100_000
NOUN_ODDS, CAPITAL_ODDS = 4.0, 0.3
_TOKEN = re.compile(r"\w+(?:[-.]\w+)*")


class EncodedText(NamedTuple):
    """`words` are ids in the text's language, and `borrowed` ids in the pair's other one."""

    text: str
    row: int  # of the whole text in `RetrofittedSpace`, or MISSING
    words: tuple[int, ...] = ()
    borrowed: tuple[int, ...] = ()
    unknown: tuple[str, ...] = ()


class TextEncoder:
    """Reads one language, and turns to the other for what its own corpus lacks."""

    def __init__(self, own: MonolingualModel, other: MonolingualModel) -> None:
        self.own, self.other = own, other
        self.read = lru_cache(REMEMBERED)(self._read)
        self._candidates = lru_cache(REMEMBERED)(self._find_candidates)
        self._word = lru_cache(REMEMBERED)(self._read_word)
        self._term_words = lru_cache(REMEMBERED)(self._find_term_words)
        self._spellings = {side: ModelSpellings(side) for side in (own, other)}
        self._links = linking_words(own.lang) | linking_words(other.lang)

    def _read(self, typed: str, tag: int | None = None) -> EncodedText:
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
        return EncodedText(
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

    def _read_word(self, text: str, tag: int | None = None) -> EncodedText:
        own, other = self.own, self.other
        found = self._candidates(own, text)
        words = tuple(word for word in found if tag is None or own.vocabulary.tags[word] == tag)
        if tag is not None:
            # With its part of speech, a lemma names one word: "found" is not "find".
            words = tuple(word for word in words if own.vocabulary.lemma(word) == text) or words
        for word in words:
            if (row := own.retrofitted.word_row(word)) != MISSING:
                return EncodedText(text, row, (word,))
        listed = [entry.target for entry in own.dictionary.lookup(text)]
        for spelling in [*listed, text] if tag is None else []:
            for word in self._candidates(other, spelling):
                if (row := other.retrofitted.word_row(word)) != MISSING:
                    return EncodedText(text, row, words[:1], (word,))
        return EncodedText(text, MISSING, words[:1], unknown=(text,))

    def _term(self, tokens: list[str]) -> int:
        """Names such as "Star Wars" are often a term in one corpus only."""
        for side in (self.own, self.other) if len(tokens) <= LONGEST_TERM else ():
            for words in product(*(self._term_words(side, token) for token in tokens)):
                if (row := side.retrofitted.term_row(term_key(words))) != MISSING:
                    return row
        return MISSING

    def _find_term_words(self, model: MonolingualModel, token: str) -> list[int]:
        """A term's key has the commonest reading of each of its lemmas."""
        vocabulary = model.vocabulary
        lemmas = dict.fromkeys(map(vocabulary.lemma, self._candidates(model, token)))
        return list(dict.fromkeys(vocabulary.readings(lemma)[0] for lemma in lemmas))

    def _find_candidates(self, model: MonolingualModel, text: str) -> list[int]:
        """Return the ids of the words that a text may be, likeliest first."""
        odds = {
            model.vocabulary.find(word.lemma, word.pos): match.odds * _pos_odds(word.pos, text)
            for match in resolve(self._spellings[model], text)
            for word in [match.lexeme]
        }
        return sorted(odds, key=odds.__getitem__, reverse=True)


def _pos_odds(pos: str, text: str) -> float:
    """The words that people compare are mostly nouns, and with a capital mostly names."""
    if text.islower():
        return NOUN_ODDS if pos == "NOUN" else 1
    return NOUN_ODDS if pos == "PROPN" else CAPITAL_ODDS * (NOUN_ODDS if pos == "NOUN" else 1)


def _tidy(typed: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise CotransError(
            f"{typed[:40]!r}... has more than {MOST_CHARACTERS} characters. Give a word or a term."
        )
    return tidy_query(typed.replace("_", " "))
