"""What a concordance is asked, and the pair that a typed phrase may stand for."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cotrans.languages import describe
from cotrans.lookup.corpus import Corpus, NotFoundError, Slot
from cotrans.lookup.corpus.typed import content_words
from cotrans.model.terms import linking_words
from cotrans.resolve.lexemes import Lexeme


@dataclass(frozen=True)
class Request:
    """`word`, `containing` and `without` may each be a word, a phrase or a CQL query."""

    word: str
    collocate: str | None = None
    pos: str | None = None
    collocate_pos: str | None = None
    relation: str | None = None
    role: str | None = None
    top: int = 20
    offset: int = 0
    sort: str = "best"
    sample: int | None = None
    seed: int = 0
    containing: str | None = None
    without: str | None = None


class Link(NamedTuple):
    occurrences: int
    word: Lexeme
    collocate: Lexeme
    slot: Slot


class TypedPair(NamedTuple):
    word: str
    collocate: str
    prepositions: frozenset[str] = frozenset()

    def allows(self, slot: Slot) -> bool:
        """A typed preposition is kept: "die from cancer" is not "die of cancer"."""
        return self.prepositions <= {slot.relation.partition(":")[2]}


def typed_pair(corpus: Corpus, text: str) -> TypedPair | None:
    """Split a phrase that has just two content words."""
    words = content_words(corpus, text)
    if len(words) != 2:
        return None
    syntax = describe(corpus.lang)["syntax"]
    own = " ".join(words).lower().split()
    typed = set(re.findall(r"\w+'?", text.lower().removeprefix("to "))).difference(own)
    links = (typed & linking_words(corpus.lang)).difference(syntax.get("articles", ()))
    contractions = syntax.get("contractions", {})
    return TypedPair(words[0], words[1], frozenset(contractions.get(each, each) for each in links))


def never_linked(word: Lexeme, other: Lexeme, pair: TypedPair, relation: str | None) -> Exception:
    how = f"as {relation}" if relation else "to each other"
    by = f" by {', '.join(map(repr, sorted(pair.prepositions)))}" if pair.prepositions else ""
    return NotFoundError(f"The corpus never links {word.lemma!r} and {other.lemma!r} {how}{by}.")
