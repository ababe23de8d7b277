"""What `Translator` is asked, and what it answers."""

import dataclasses
from dataclasses import dataclass
from typing import Any, NamedTuple

PAPER_METHODS = ("ct", "ct-head", "ct-dep", "add", "mult", "corpus")
METHODS = ("best", *PAPER_METHODS)


class Request(NamedTuple):
    expression: str
    relation: str | None = None
    context: str | None = None
    pos: str | None = None  # of the head, when the caller knows it


@dataclass
class AlignedWords:
    """Source words, the target words that stand for them, and why those may."""

    source: str
    target: str
    by: str


@dataclass
class Candidate:
    """`head` and `dependent` are the lemmas of the top dependency.

    `count` is the whole answer's, unless `counted` names the words that it is for.
    """

    text: str
    relation: str | None
    head: str
    dependent: str | None
    score: float
    confidence: float | None = None
    count: int = 0
    example: str | None = None
    title: str | None = None
    origin: str = "corpus"
    reasons: dict[str, float] | None = None
    alignment: list[AlignedWords] = dataclasses.field(default_factory=list)
    counted: str | None = None
    # Guessed words that the corpus lacks.
    unattested: list[str] = dataclasses.field(default_factory=list)
    field: str | None = None  # where `count` and `example` are from, if not the general corpus


@dataclass
class Translation:
    expression: str
    candidates: list[Candidate] = dataclasses.field(default_factory=list)
    message: str | None = None
    suggestions: list[str] = dataclasses.field(default_factory=list)
    reading: dict[str, str | None] | None = None
    compositionality: float | None = None
    contexts: list[dict[str, Any]] | None = None
    # With no candidate: terms on the same subject.
    related: list[str] = dataclasses.field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        candidates = [
            vars(found) | {"alignment": [dict(vars(words)) for words in found.alignment]}
            for found in self.candidates
        ]
        return vars(self) | {"candidates": candidates}
