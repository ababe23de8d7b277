"""What a sketch or a concordance asks of one language, and how a typed word is found in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from cotrans.corpus.paragraphs import tidy_line
from cotrans.errors import CotransError
from cotrans.languages import describe
from cotrans.model.vocabulary import TAGS

FIGURES = ("count", "loglik", "ppmi", "logdice")
LONGEST_QUERY = 250
# A word typed as the corpus spells its lemma is seldom meant as a name, or as another's form.
OTHER_CASE_ODDS, INFLECTED_ODDS = 0.02, 0.2
LEAST_SHARE = 0.002


class NotFoundError(CotransError):
    """The corpus lacks what was asked for."""

    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or []


@dataclass(frozen=True, slots=True)
class Word:
    lemma: str
    pos: str
    count: int


class Slot(NamedTuple):
    """A relation, and the role that a word has in it: head or dependent."""

    relation: str
    role: str


class Collocates(NamedTuple):
    figures: np.ndarray  # (n, FIGURES)
    name: Callable[[int], tuple[str, str]]  # a row's lemma and pos
    surface: Callable[[int], str]


class Sentence(NamedTuple):
    text: str
    title: str
    article: str
    forms: tuple[frozenset[str], ...]  # for each word sought, its spellings in lower case


@dataclass
class Article:
    title: str
    sentences: list[str]


class Corpus(Protocol):
    """The model answers these in microseconds; the tables answer them before there is one."""

    lang: str

    def spelt(self, text: str) -> dict[Word, int]:
        """Return the words that a text in any letter case may be, with how often it is each."""

    def near(self, text: str) -> list[str]: ...

    def slots(self, word: Word) -> dict[Slot, int]:
        """Return how often the word fills each slot."""

    def salient(self, word: Word, slot: Slot) -> Collocates:
        """Return the slot's rows of `contexts`, in their order."""

    def figures(self, word: Word, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        """Return a pair's FIGURES, whether or not it is salient."""

    def with_word(self, word: Word, skip: int) -> Iterator[Sentence]: ...

    def with_pair(
        self, head: Word, dependent: Word, relation: str, skip: int
    ) -> Iterator[Sentence]: ...

    def article(self, name: str) -> Article | None: ...


def readings(corpus: Corpus, typed: str, pos: str | None = None) -> list[Word]:
    """Return the words that a typed one may be, likeliest first."""
    text, pos = query_text(typed), part_of_speech(pos)
    odds = {word: _odds(text, word) * seen for word, seen in corpus.spelt(text).items()}
    words = sorted(odds, key=lambda word: (-odds[word], word.lemma, word.pos))
    name = describe(corpus.lang)["language"]["name"]
    if not words:
        near = corpus.near(text.lower())
        advice = f"Did you mean {', '.join(near)}?" if near else "Give a noun, verb or adjective."
        raise NotFoundError(f"Not in the {name} corpus: {text!r}. {advice}", near)
    if pos is None:
        return [word for word in words if odds[word] >= LEAST_SHARE * odds[words[0]]]
    if not (found := [word for word in words if word.pos == pos]):
        others = ", ".join(dict.fromkeys(word.pos for word in words))
        raise NotFoundError(f"The {name} corpus has {text!r} as {others}, and never as {pos}.")
    # With its part of speech, a lemma names one word.
    return sorted(found, key=lambda word: word.lemma != text)


def query_text(typed: str) -> str:
    if len(typed) > LONGEST_QUERY:
        raise CotransError(f"Too long: a word has at most {LONGEST_QUERY} characters.")
    if not (text := tidy_line(typed).strip('"“”«»,;:!?¿¡ ').replace("’", "'")):
        raise CotransError("Give a word to look up.")
    return text


def part_of_speech(typed: str | None) -> str | None:
    return choice("part of speech", typed, TAGS) if typed else None


def choice(what: str, typed: str, choices: tuple[str, ...]) -> str:
    for known in choices:
        if known.lower() == typed.strip().lower():
            return known
    raise CotransError(f"Unknown {what} {typed[:40]!r}. Use one of: {', '.join(choices)}.")


def check_range(name: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise CotransError(f"{name} is {value}, and must be from {lowest} to {highest:,}.")


def _odds(text: str, word: Word) -> float:
    odds = 1.0 if word.lemma.lower() == text.lower() else INFLECTED_ODDS
    return odds * (OTHER_CASE_ODDS if word.pos == "PROPN" and text.islower() else 1.0)
