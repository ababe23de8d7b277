"""What a check answers."""

from dataclasses import dataclass, field

USUAL, DOUBTFUL, UNKNOWN = "usual", "doubtful", "unknown"


@dataclass
class Suggestion:
    """`text` can stand in the expression's place, unless `is_inflected` is false.

    `count` and `example` are the corpus's for the lemmas `head` and `dependent`, in any wording.
    """

    text: str
    count: int
    head: str
    dependent: str | None = None
    relation: str | None = None
    example: str | None = None
    is_inflected: bool = True


@dataclass
class Judgement:
    """A word pair or a forbidden term.

    `expression` is paragraph[start:end], and `marks` are its own words' places in the paragraph.
    Paragraphs count from 1. `reason` is calque, support verb, preposition, forbidden, approved
    or field.
    """

    expression: str
    paragraph: int
    start: int
    end: int
    marks: list[tuple[int, int]]
    verdict: str
    count: int
    head: str
    dependent: str | None = None
    relation: str | None = None
    reason: str | None = None
    suggestions: list[Suggestion] = field(default_factory=list)


@dataclass
class CheckedDraft:
    """A document's paragraphs as they were read, and its pairs in the order of the text."""

    name: str
    paragraphs: list[str]
    pairs: list[Judgement]

    @property
    def doubtful(self) -> list[Judgement]:
        return [pair for pair in self.pairs if pair.verdict == DOUBTFUL]
