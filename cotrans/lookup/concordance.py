"""Concordance lines for a word or a collocation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.lookup.checks import check_range
from cotrans.lookup.corpus import Corpus, NotFoundError, Sentence, Slot
from cotrans.lookup.corpus.relations import chosen_slots
from cotrans.lookup.corpus.typed import content_words, query_text, readings
from cotrans.lookup.marks import mark
from cotrans.resolve.lexemes import Lexeme

MOST_LINES, LAST_OFFSET = 10_000, 1_000_000


@dataclass
class Line:
    """`marks` are [start, end) in code points, in the text's order."""

    text: str
    marks: list[tuple[int, int]]
    title: str
    article: str


@dataclass
class Concordance:
    """`count` is the corpus's. The model keeps a capped number of sentences for a pair."""

    lang: str
    word: Lexeme
    collocate: Lexeme | None
    relation: str | None
    role: str | None
    count: int
    lines: list[Line]
    has_more: bool


class Link(NamedTuple):
    occurrences: int
    word: Lexeme
    collocate: Lexeme
    slot: Slot


def concordance(
    corpus: Corpus,
    typed: str,
    collocate: str | None = None,
    *,
    pos: str | None = None,
    collocate_pos: str | None = None,
    relation: str | None = None,
    role: str | None = None,
    top: int = 20,
    offset: int = 0,
) -> Concordance:
    """Without a relation, two words are taken in the one that links them most often."""
    check_range("top", top, 1, MOST_LINES)
    check_range("offset", offset, 0, LAST_OFFSET)
    if not collocate:
        typed, collocate = _split(corpus, query_text(typed))
    words = readings(corpus, typed, pos)
    if not collocate:
        if relation or role:
            raise CotransError("A relation links two words. Give the collocate too.")
        lines = word_lines(corpus, words[0], top + 1, offset)
        sought = words[0], None, None, None, words[0].count
        return Concordance(corpus.lang, *sought, lines[:top], len(lines) > top)
    others = readings(corpus, collocate, collocate_pos)
    totals = {slot: total for word in words for slot, total in corpus.slots(word).items()}
    for word, other in product(words, others):
        for own_role, ends in (("head", (word, other)), ("dependent", (other, word))):
            for name, count in corpus.pruned_counts(*ends).items():
                totals.setdefault(Slot(name, own_role), count)
    if not (link := commonest_link(corpus, words, others, chosen_slots(totals, relation, role))):
        how = f"as {relation}" if relation else "to each other"
        raise NotFoundError(
            f"The corpus never links {words[0].lemma!r} and {others[0].lemma!r} {how}."
        )
    lines = link_lines(corpus, link, top + 1, offset)
    linked = link.word, link.collocate, *link.slot, link.occurrences
    return Concordance(corpus.lang, *linked, lines[:top], len(lines) > top)


def word_lines(corpus: Corpus, word: Lexeme, top: int, offset: int = 0) -> list[Line]:
    return _marked(islice(corpus.with_word(word, offset), top), [word.lemma])


def link_lines(corpus: Corpus, link: Link, top: int, offset: int = 0) -> list[Line]:
    head, dependent = (link.word, link.collocate)[:: 1 if link.slot.role == "head" else -1]
    sentences = corpus.with_pair(head, dependent, link.slot.relation, offset)
    return _marked(islice(sentences, top), [head.lemma, dependent.lemma])


def commonest_link(
    corpus: Corpus, words: list[Lexeme], others: list[Lexeme], slots: list[Slot]
) -> Link | None:
    links = [
        Link(int(figures[0]), word, other, slot)
        for word, other, slot in product(words, others, slots)
        if (figures := corpus.figures(word, slot, other.lemma, other.pos)) is not None
    ]
    return max(links, key=lambda link: link.occurrences, default=None)


def _split(corpus: Corpus, text: str) -> tuple[str, str | None]:
    word, *others = content_words(corpus, text)
    if len(others) > 1:
        raise CotransError("Give one word, or two that combine, such as: make a decision.")
    return word, next(iter(others), None)


def _marked(sentences: Iterator[Sentence], lemmas: list[str]) -> list[Line]:
    return [
        Line(text, mark(text, forms, lemmas), title, article)
        for text, title, article, forms in sentences
    ]
