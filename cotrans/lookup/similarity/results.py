"""What the similarity queries return."""

from dataclasses import dataclass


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


@dataclass(slots=True)
class Similar:
    """`lemma` and `pos` say how the word was read; a term or an unknown word has neither."""

    word: str
    lemma: str | None
    pos: str | None
    fallback: str | None
    neighbours: list[Neighbour]
