"""A word sketch: its collocates, relation by relation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from cotrans.lookup.attestation import Attestation
from cotrans.lookup.checks import check_range, choice
from cotrans.lookup.concordance import Line
from cotrans.lookup.corpus import FIGURES, Collocates, Corpus, Slot
from cotrans.lookup.corpus.relations import chosen_slots, first_groups, heading
from cotrans.lookup.corpus.typed import readings
from cotrans.lookup.sketch.headwords import MultiwordHeadword, headwords
from cotrans.resolve.lexemes import Lexeme

MOST_SHOWN = 1_000_000


@dataclass
class Equivalent:
    """A collocation's best translation, with the evidence in both corpora."""

    expression: str
    text: str
    relation: str | None
    head: str
    dependent: str | None
    confidence: float | None
    count: int
    origin: str
    source_example: Line | None
    example: Line | None
    counted: str | None = None
    concordance: Attestation | None = None


@dataclass
class Collocation:
    collocate: str
    collocate_pos: str
    surface: str
    count: int
    loglik: float
    ppmi: float
    logdice: float
    translation: Equivalent | None = None


@dataclass
class Group:
    """`count` is how often the word fills the slot, and `size` how many collocates it has."""

    relation: str
    role: str
    heading: str
    count: int
    size: int
    collocations: list[Collocation]


@dataclass
class Sketch:
    lang: str
    word: Lexeme
    other_readings: list[Lexeme]
    min_count: int
    groups: list[Group]
    has_more: bool
    sort: str = "logdice"
    offset: int = 0
    to: str | None = None  # the language of the translations

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield a flat row for each collocation, with the columns of `contexts`."""
        word = {"lang": self.lang, "lemma": self.word.lemma, "pos": self.word.pos}
        for group in self.groups:
            slot = word | {"relation": group.relation, "role": group.role}
            for rank, found in enumerate(group.collocations, self.offset + 1):
                yield slot | {"rank": rank} | vars(found)


def word_sketch(
    corpus: Corpus,
    typed: str,
    *,
    pos: str | None = None,
    relation: str | None = None,
    role: str | None = None,
    sort: str = "logdice",
    top: int = 10,
    offset: int = 0,
    groups: int | None = None,
    min_count: int | None = None,
) -> Sketch:
    """Keep the `top` collocates by `sort`, in the `groups` relations that the word fills most."""
    check_sizes(top, groups)
    check_range("offset", offset, 0, MOST_SHOWN)
    column = FIGURES.index(choice("score", sort, FIGURES))
    headword = headwords(corpus, typed, pos)[0]
    word, totals = headword.word, headword.slots()
    least = usual_min_count(word) if min_count is None else min_count

    def group_for(slot: Slot) -> Group | None:
        collocates = headword.collocates(slot, least)
        if not len(order := strongest(collocates, column)):
            return None
        shown = _collocations(collocates, order[offset : offset + top])
        return Group(*slot, heading(slot, word.lemma), totals[slot], len(order), shown)

    is_one_word = not isinstance(headword, MultiwordHeadword)
    others = [other for other in readings(corpus, typed) if other != word] if is_one_word else []
    found = first_groups(chosen_slots(totals, relation, role), groups, group_for)
    return Sketch(corpus.lang, word, others, least, *found, FIGURES[column], offset)


def usual_min_count(word: Lexeme) -> int:
    """A rare collocate scores high on one chance meeting, and a common word has many of those."""
    return 1 if word.count < 200 else 2 if word.count < 2_000 else 3


def check_sizes(top: int, groups: int | None) -> None:
    check_range("top", top, 1, MOST_SHOWN)
    if groups is not None:
        check_range("groups", groups, 1, MOST_SHOWN)


def strongest(collocates: Collocates, column: int) -> np.ndarray:
    """Order the rows by one figure. Ties go by log-likelihood."""
    return np.argsort(-collocates.figures[:, column].astype(np.float32), kind="stable")


def _collocations(collocates: Collocates, places: np.ndarray) -> list[Collocation]:
    figures = collocates.figures[places].round(3).tolist()
    return [
        Collocation(*collocates.name(place), collocates.surface(place), int(count), *scores)
        for place, (count, *scores) in zip(places.tolist(), figures, strict=True)
    ]
