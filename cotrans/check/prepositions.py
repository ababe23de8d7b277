"""Find the preposition that a word governs, where a draft has another: "depend of"."""

from math import log
from typing import NamedTuple

from cotrans.check.usage import Pair, Usage, log_ratio
from cotrans.model.pairs import DEPENDENT
from cotrans.syntax.relations import family
from cotrans.translate.grammar import NEUTRAL

# A governed preposition has this share of a word's complements, and this many times the written's.
LEAST_SHARE, LEAST_RATIO, LEAST_TOTAL = 0.15, 2, 5
LEAST_OBJECT_COUNT = 3
# With this share, a preposition is offered even if the corpus lacks it with the same noun.
SURE_SHARE = 0.3
MOST_HEADS, MOST_NOUNS = 4, 2
# Any other preposition has a meaning of its own, as "without" and "inside" have.
GOVERNED = NEUTRAL | {"to"}


class Evidence(NamedTuple):
    """The features of one alternative. Counts, shares and ratios are logarithms."""

    bias: float
    is_noun: float
    drops_preposition: float
    written_share: float  # of the head's complements
    share: float
    ratio: float  # the alternative pair's count over the written one's
    is_unseen: float  # the alternative pair is
    lift: float  # the written pair's count over chance
    alternative_lift: float
    adjunct: float  # how often the noun has the written preposition with any head, over the other
    source_share: float  # that of the written preposition's equivalent, with the head's translation
    source_ratio: float  # that literal translation's count, over the written pair's


class PrepositionFinder:
    def __init__(self, own: Usage, other: Usage) -> None:
        self.own, self.other = own, other

    def alternatives(self, pair: Pair) -> dict[Pair, Evidence]:
        """Return the pair with each preposition that its head takes far more often, or none."""
        own, kind = self.own, family(pair.relation)
        meanings = own.grammar.prepositions.get(pair.relation.partition(":")[2], [""])
        if meanings[0] not in GOVERNED:
            return {}
        totals, count = own.complements(pair.head, kind), own.count(pair)
        written, whole = totals.get(pair.relation, 0), sum(totals.values())
        least = max(LEAST_SHARE * whole, LEAST_RATIO * written, LEAST_TOTAL)
        rivals = [pair._replace(relation=name) for name, total in totals.items() if total >= least]
        rivals = [
            each
            for each in rivals
            if own.count(each) >= max(count, LEAST_OBJECT_COUNT * (each.relation == "vobj"))
            and (own.count(each) or totals[each.relation] >= SURE_SHARE * whole)
        ]
        if not rivals:
            return {}
        source_share, source_count = self._source(pair)
        return {
            each: Evidence(
                1.0,
                kind == "nmod",
                each.relation == "vobj",
                log_ratio(written, whole),
                log_ratio(totals[each.relation], whole),
                log_ratio(own.count(each), count),
                own.count(each) == 0,
                own.log_lift(pair),
                own.log_lift(each),
                log_ratio(
                    *(own.total(pair.dependent, p.relation, DEPENDENT) for p in (pair, each))
                ),
                log(source_share + 0.02),
                log_ratio(source_count, count),
            )
            for each in rivals
        }

    def _source(self, pair: Pair) -> tuple[float, int]:
        """Return how readily the other language has this preposition here, and the pair's count."""
        ours, theirs, other = self.own.grammar, self.other.grammar, self.other
        kind, _, preposition = pair.relation.partition(":")
        names = theirs.equivalents(ours.prepositions.get(preposition, []))[:3]
        heads = list(self.own.translations(pair.head).items())[:MOST_HEADS]
        nouns = list(self.own.translations(pair.dependent))[:MOST_NOUNS]
        share, count = 0.0, 0
        for head, weight in heads:
            totals = other.complements(head, kind)
            for relation in (f"{kind}:{name}" for name in names):
                own = totals.get(relation, 0) / (sum(totals.values()) + 10)
                share = max(share, own * weight / heads[0][1])
                count = max([count, *(other.count(Pair(head, noun, relation)) for noun in nouns)])
        return share, count
