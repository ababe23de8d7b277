"""What one corpus says of a word pair, and what the other says of its literal translation."""

from functools import lru_cache
from math import log
from typing import Any, NamedTuple

from cotrans.check.sentences import is_modifier
from cotrans.model.arrays import MISSING
from cotrans.model.pairs import DEPENDENT, HEAD, locate, pair_key, take
from cotrans.model.subwords import folded
from cotrans.syntax.relations import family
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.candidates.option import Query
from cotrans.translate.direction import Direction

# A pair with this count, and twice what chance would give, is never doubted.
WELL_ATTESTED, WELL_ASSOCIATED = 10, log(2)


class Pair(NamedTuple):
    """Two word ids in a relation."""

    head: int
    dependent: int
    relation: str

    @property
    def collocate(self) -> int:
        return self.dependent if is_modifier(self.relation) else self.head

    @property
    def base(self) -> int:
        return self.head if is_modifier(self.relation) else self.dependent

    @property
    def base_role(self) -> int:
        return HEAD if is_modifier(self.relation) else DEPENDENT

    def with_words(self, collocate: Any, base: Any) -> "Pair":
        """Return other ids, or arrays of them, in the same relation."""
        head, dependent = (base, collocate) if is_modifier(self.relation) else (collocate, base)
        return Pair(head, dependent, self.relation)


class Usage:
    """One language's counts, and its words' translations."""

    def __init__(self, direction: Direction) -> None:
        self.model, self.grammar = direction.source, direction.grammars[0]
        self._options = direction.words.options
        self.translations = lru_cache(REMEMBERED)(self._translations)
        self.complements = lru_cache(REMEMBERED)(self._complements)
        self.stem = lru_cache(REMEMBERED)(self._stem)
        self.total = lru_cache(4 * REMEMBERED)(self.model.slots.total)

    def row(self, pair: Pair) -> int:
        return MISSING if MISSING in pair[:2] else self.model.pairs.find(*pair)

    def count(self, pair: Pair) -> int:
        return self.model.pairs.count(self.row(pair))

    def counts(self, grid: Pair) -> list[list[int]]:
        """Return the counts of a pair whose words are a column and a row of ids."""
        pairs = self.model.pairs
        keys = pair_key(grid.head, grid.dependent, pairs.number(grid.relation))
        return take(pairs.counts, locate(pairs.keys, keys.ravel())).reshape(keys.shape).tolist()

    def count_in_any_relation(self, pair: Pair) -> int:
        rows = self.model.pairs.between(pair.head, pair.dependent)
        return int(self.model.pairs.counts[rows.start : rows.stop].sum())

    def log_lift(self, pair: Pair) -> float:
        """Return the log of a pair's count over what chance would give, both smoothed."""
        pairs = self.model.pairs
        chance = self.total(pair.head, pair.relation, HEAD) * self.total(
            pair.dependent, pair.relation, DEPENDENT
        )
        expected = chance and chance / int(pairs.relation_totals[pairs.number(pair.relation)])
        return log_ratio(self.count(pair), expected)

    def log_share(self, pair: Pair) -> float:
        """Return the log of a pair's share of its base's collocates."""
        return log_ratio(self.count(pair), self.total(pair.base, pair.relation, pair.base_role))

    def is_established(self, pair: Pair) -> bool:
        return self.count(pair) >= WELL_ATTESTED and self.log_lift(pair) >= WELL_ASSOCIATED

    def may_be_collocate(self, pair: Pair) -> bool:
        """Tell a choice of words from grammar, such as "more", "mayor" or "already"."""
        vocabulary, grammar = self.model.vocabulary, self.grammar
        if not is_modifier(pair.relation):
            return True
        lemma = vocabulary.lemma(pair.dependent)
        if lemma in grammar.functions or lemma in grammar.section.comparatives:
            return False
        return pair.relation == "amod" or lemma.endswith(grammar.section.adverb_ending)

    def _translations(self, word: int) -> dict[int, float]:
        """Return a word's faithful translations of one word, with the trust in each, best first."""
        vocabulary, found = self.model.vocabulary, dict[int, float]()
        for term, _, lexical, *_ in self._options(
            Query(word, vocabulary.lemma(word), vocabulary.pos(word))
        ):
            if term.id != MISSING and len(term.ids) == 1:
                found.setdefault(term.id, max(lexical.trust, 0.05))
        return found

    def _stem(self, word: int) -> str:
        return folded(self.grammar.regular("stem", self.model.vocabulary.lemma(word)))

    def _complements(self, word: int, kind: str) -> dict[str, int]:
        """Count a word's complements by relation. A verb's object is one of them."""
        kinds = (kind, "vobj") if kind == "obl" else (kind,)
        names = (name for name in self.model.pairs.relations if family(name) in kinds)
        return {name: self.model.slots.total(word, name, HEAD) for name in names}


def log_ratio(count: float, other: float) -> float:
    return log((count + 0.5) / (other + 0.5))
