"""What a concordance returns."""

from dataclasses import dataclass

from cotrans.resolve.lexemes import Lexeme


@dataclass
class Line:
    """`marks` are [start, end) in code points, in the text's order."""

    text: str
    marks: list[tuple[int, int]]
    title: str
    article: str


@dataclass
class Pair:
    """The arguments with which `concordance` gives a pair's lines, and how many those are."""

    word: str
    pos: str
    collocate: str
    collocate_pos: str
    relation: str
    role: str
    count: int


@dataclass
class Concordance:
    """`kind` is word, pair, phrase or cql. For the last two, `word` holds the query and no pos.

    `count` is the corpus's, and `total` what the filters and the sample leave of it: None without
    an index. `linked` is a phrase's two content words as a pair, in any wording.
    """

    lang: str
    word: Lexeme
    collocate: Lexeme | None
    relation: str | None
    role: str | None
    count: int
    lines: list[Line]
    has_more: bool
    kind: str = "word"
    total: int | None = None
    linked: Pair | None = None
    note: str | None = None
