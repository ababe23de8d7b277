"""What the similarity queries return."""

from dataclasses import dataclass, field

from cotrans.resolve.lexemes import Lexeme


@dataclass(slots=True)
class Similarity:
    word1: str
    word2: str
    similarity: float
    fallback: str | None = None  # what stood in for a word that has no vector of its own
    contexts: list[str] | None = None  # those that both words have, if they were asked for


@dataclass(slots=True)
class Neighbour:
    lemma: str
    pos: str
    similarity: float
    count: int
    confidence: float | None  # the lexicon's, for a translation that it has
    listed: bool  # in the seed dictionary
    contexts: list[str]
    opposite: bool | None = None  # an estimate, made only when contexts are asked for


@dataclass(slots=True)
class Similar:
    """`lemma` and `pos` say how the word was read; a term or an unknown word has neither."""

    word: str
    lemma: str | None
    pos: str | None
    fallback: str | None
    neighbours: list[Neighbour]
    other_readings: list[Lexeme] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)  # corrections of a misspelt text
