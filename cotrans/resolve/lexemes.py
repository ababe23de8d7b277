"""Find the words that a typed one may be: inflected, in any letter case, or spelt another way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from cotrans.model.monolingual import MonolingualModel
from cotrans.resolve.spelling import accented, regional_variants

# People mostly type a word as a dictionary gives it, and a name with its capital.
INFLECTED_ODDS, LOWER_CASE_NAME_ODDS, RESPELT_ODDS = 0.2, 0.02, 0.05
# Corrections are sought among the forms of this many words.
COMMON_WORDS = 20_000


@dataclass(frozen=True, slots=True)
class Lexeme:
    lemma: str
    pos: str
    count: int


class Match(NamedTuple):
    """`spelling` is the typed text as the corpus writes it; `odds` is on the scale of a count."""

    lexeme: Lexeme
    spelling: str
    odds: float


class Spellings(Protocol):
    """What the resolver needs of a corpus."""

    lang: str

    def spelt(self, text: str) -> dict[Lexeme, int]:
        """Return the words that are written so in any letter case, with how often each is."""

    @property
    def common_spellings(self) -> Sequence[str]:
        """Common words in lower case, commonest first."""


def resolve(corpus: Spellings, text: str) -> list[Match]:
    """Return the words that a typed one may be, likeliest first."""
    found = _matches(corpus, text, 1.0)
    # A large corpus also has "decision", as a slip for "decisión", so the accent is always tried.
    for spelling in accented(text, corpus.lang):
        found += _matches(corpus, spelling, RESPELT_ODDS)
    if not found:
        twice = (two for one in accented(text, corpus.lang) for two in accented(one, corpus.lang))
        for spelling in dict.fromkeys([*regional_variants(text.lower(), corpus.lang), *twice]):
            found += _matches(corpus, spelling, RESPELT_ODDS)
    found.sort(key=lambda match: (-match.odds, match.lexeme.lemma, match.lexeme.pos))
    best: dict[Lexeme, Match] = {}
    for match in found:
        best.setdefault(match.lexeme, match)
    return list(best.values())


def _matches(corpus: Spellings, spelling: str, odds: float) -> list[Match]:
    return [
        Match(lexeme, spelling, odds * seen * _prior(spelling, lexeme))
        for lexeme, seen in (corpus.spelt(spelling) or _phrasal_verbs(corpus, spelling)).items()
    ]


def _phrasal_verbs(corpus: Spellings, text: str) -> dict[Lexeme, int]:
    """The corpus keeps "gave" as a form of "give up", without the particle."""
    form, _, particle = text.lower().partition(" ")
    found = corpus.spelt(form) if particle and " " not in particle else {}
    return {word: seen for word, seen in found.items() if word.lemma.endswith(f" {particle}")}


def _prior(text: str, lexeme: Lexeme) -> float:
    odds = 1.0 if lexeme.lemma.lower() == text.lower() else INFLECTED_ODDS
    return odds * (LOWER_CASE_NAME_ODDS if lexeme.pos == "PROPN" and text.islower() else 1.0)


class ModelSpellings:
    """The `Spellings` of a memory-mapped model."""

    def __init__(self, model: MonolingualModel) -> None:
        self.model, self.lang = model, model.lang
        self.forms = lru_cache(1000)(lambda text: model.forms.readings(text))

    def spelt(self, text: str) -> dict[Lexeme, int]:
        vocabulary, seen = self.model.vocabulary, self.model.forms.occurrences(text)
        for word in vocabulary.readings(text):
            seen[word] = int(vocabulary.counts[word])
        return {self.lexeme(word): times for word, times in seen.items()} if seen else {}

    def lexeme(self, word: int) -> Lexeme:
        vocabulary = self.model.vocabulary
        return Lexeme(vocabulary.lemma(word), vocabulary.pos(word), int(vocabulary.counts[word]))

    @cached_property
    def common_spellings(self) -> list[str]:
        seen = Counter[str]()
        for word in range(min(COMMON_WORDS, len(self.model.vocabulary))):
            forms = self.model.forms.of(word)
            for form in forms[:12]:
                # A form that is a thousandth of its word is a slip in the corpus.
                if 1000 * form.occurrences >= forms[0].occurrences:
                    seen[form.text.lower()] += form.occurrences
        return [text for text, _ in seen.most_common()]
