"""The sketch difference: which collocates go with one of two near-synonyms, and which with both."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, product, zip_longest
from typing import Any

from cotrans.errors import CotransError
from cotrans.lookup.corpus import FIGURES, Corpus, NotFoundError, Slot
from cotrans.lookup.corpus.relations import chosen_slots, first_groups, heading
from cotrans.lookup.sketch import check_sizes, strongest, usual_min_count
from cotrans.lookup.sketch.headwords import Headword, headwords
from cotrans.resolve.lexemes import Lexeme

LOGDICE = FIGURES.index("logdice")


@dataclass
class Contrast:
    """Each pair of figures is the first word's, then the second's. An unseen pair has no score."""

    collocate: str
    collocate_pos: str
    counts: list[int]
    logdice: list[float | None]
    lean: float  # from 1, only with the first word, to -1, only with the second


@dataclass
class ContrastGroup:
    relation: str
    role: str
    heading: str
    contrasts: list[Contrast]
    has_more: bool


@dataclass
class Difference:
    lang: str
    words: list[Lexeme]
    min_count: int
    groups: list[ContrastGroup]
    has_more: bool

    def rows(self) -> Iterator[dict[str, Any]]:
        words = {"lang": self.lang, "lemmas": [word.lemma for word in self.words]}
        for group in self.groups:
            slot = words | {
                "pos": self.words[0].pos,
                "relation": group.relation,
                "role": group.role,
            }
            yield from (slot | vars(contrast) for contrast in group.contrasts)


def sketch_difference(
    corpus: Corpus,
    first: str,
    second: str,
    *,
    pos: str | None = None,
    relation: str | None = None,
    role: str | None = None,
    top: int = 10,
    groups: int | None = None,
    min_count: int | None = None,
) -> Difference:
    """Take each word's best collocates in turn, `top` in all, and order them by their lean."""
    check_sizes(top, groups)
    sides = [{each.word: each for each in headwords(corpus, text, pos)} for text in (first, second)]
    words = _comparable(list(sides[0]), list(sides[1]))[0]
    pair = [side[word] for side, word in zip(sides, words, strict=True)]
    totals = Counter(pair[0].slots()) + Counter(pair[1].slots())
    least = min(map(usual_min_count, words)) if min_count is None else min_count
    group_for = partial(_group, pair, top, least)
    found = first_groups(chosen_slots(totals, relation, role), groups, group_for)
    return Difference(corpus.lang, words, least, *found)


def _comparable(firsts: list[Lexeme], seconds: list[Lexeme]) -> list[list[Lexeme]]:
    """Return the pairs of readings that have one part of speech, likeliest first."""
    alike = [[a, b] for a, b in product(firsts, seconds) if a.pos == b.pos]
    if not alike:
        a, b = firsts[0], seconds[0]
        raise NotFoundError(
            f"{a.lemma!r} is {a.pos} and {b.lemma!r} is {b.pos}. "
            "Give two of the same part of speech."
        )
    if alike[0][0] == alike[0][1]:
        raise CotransError(f"Both words are {alike[0][0].lemma!r}. Give two different ones.")
    # "Light" is likelier a noun and "dark" an adjective, and then the counts decide.
    return sorted(
        (pair for pair in alike if pair[0] != pair[1]),
        key=lambda pair: (
            firsts.index(pair[0]) + seconds.index(pair[1]),
            -pair[0].count * pair[1].count,
        ),
    )


def _group(words: list[Headword], top: int, min_count: int, slot: Slot) -> ContrastGroup | None:
    best = []
    for word in words:
        collocates = word.collocates(slot, min_count)
        # One more than is shown tells whether there are more.
        places = strongest(collocates, LOGDICE)[: top + 1].tolist()
        best.append([collocates.name(place) for place in places])
    in_turn = list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*best)))))
    found = [_contrast(words, slot, *name) for name in in_turn[:top]]
    found.sort(key=lambda row: (-row.lean, row.counts[1] - row.counts[0]))
    return ContrastGroup(*slot, heading(slot, "~"), found, len(in_turn) > top) if found else None


def _contrast(words: list[Headword], slot: Slot, lemma: str, pos: str) -> Contrast:
    figures = [word.figures(slot, lemma, pos) for word in words]
    counts = [0 if found is None else int(found[0]) for found in figures]
    # A pack keeps no score for a pair that it has pruned.
    known = [math.nan if found is None else float(found[LOGDICE]) for found in figures]
    scores = [None if math.isnan(score) else round(score, 3) for score in known]
    first, second = (0.0 if score is None else 2**score for score in scores)
    return Contrast(lemma, pos, counts, scores, round((first - second) / (first + second), 3))
