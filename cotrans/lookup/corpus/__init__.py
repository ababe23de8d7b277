"""What a sketch asks of one language. The model answers, or else the tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from cotrans.errors import CotransError
from cotrans.resolve.lexemes import Lexeme, Spellings

FIGURES = ("count", "loglik", "ppmi", "logdice")


class NotFoundError(CotransError):
    """The corpus lacks what was asked for."""

    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or []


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


class Corpus(Spellings, Protocol):
    """The model answers these in microseconds; the tables answer them before there is one."""

    def pruned_counts(self, head: Lexeme, dependent: Lexeme) -> dict[str, int]:
        """Return counts by relation, for the pairs of which a pack keeps nothing else."""

    def slots(self, word: Lexeme) -> dict[Slot, int]:
        """Return how often the word fills each slot."""

    def collocates(self, word: Lexeme, slot: Slot, min_count: int = 1) -> Collocates:
        """Return the slot's collocates that are this common, by falling log-likelihood."""

    def figures(self, word: Lexeme, slot: Slot, lemma: str, pos: str) -> list[float] | None:
        """Return a pair's FIGURES."""
