"""Find the support verb that a noun takes, where a draft has another light verb: "make suicide".

Such a verb adds little to its noun's meaning, so the other language is not needed to keep that.
"""

from math import log
from typing import NamedTuple

from cotrans.check.usage import Pair, Usage, log_ratio
from cotrans.model.pairs import DEPENDENT

# A noun's support verb has this share of its verbs, and this many times the written one's count.
LEAST_SHARE, LEAST_RATIO, LEAST_COUNT = 0.08, 5, 5
MOST_SLIPS = 2
# "Have" is common with any noun, so being common is not enough.
LEAST_LIFT = log(5)


class Evidence(NamedTuple):
    """The features of one alternative. Counts, shares and ratios are logarithms."""

    bias: float
    lift: float  # the written pair's count over chance
    ratio: float  # the alternative's count over the written pair's
    share: float  # of the noun's verbs
    alternative_lift: float


def alternatives(pair: Pair, usage: Usage) -> dict[Pair, Evidence]:
    vocabulary, section = usage.model.vocabulary, usage.grammar.section
    light = section.light_verbs.split()
    if pair.relation != "vobj" or vocabulary.lemma(pair.head) not in light:
        return {}
    count, total = usage.count(pair), usage.total(pair.dependent, "vobj", DEPENDENT)
    # A noun may take several, in different senses: "give advice", "take advice".
    if count > MOST_SLIPS and usage.log_lift(pair) > 0:
        return {}
    least = max(LEAST_SHARE * total, LEAST_RATIO * count, LEAST_COUNT)
    verbs = (vocabulary.find(verb, "VERB") for verb in [*light, *section.support_verbs.split()])
    return {
        each: Evidence(
            1.0,
            usage.log_lift(pair),
            log_ratio(usage.count(each), count),
            usage.log_share(each),
            usage.log_lift(each),
        )
        for each in (pair._replace(head=verb) for verb in verbs)
        if usage.count(each) >= least and usage.log_lift(each) >= LEAST_LIFT
    }
