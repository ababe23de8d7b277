"""A conditional logit over a pair's alternatives, in which keeping the pair scores 0."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.check import collocations, prepositions, support_verbs
from cotrans.check.usage import Pair

WEIGHTS = Path(__file__).with_name("weights.json")
Evidence = collocations.Evidence | prepositions.Evidence | support_verbs.Evidence
REASONS = {
    collocations.Evidence: "calque",
    prepositions.Evidence: "preposition",
    support_verbs.Evidence: "support verb",
}


def probabilities(scores: np.ndarray) -> np.ndarray:
    """Return each alternative's chance. What they leave of 1 is the written pair's."""
    return np.exp(scores - np.logaddexp.reduce(scores, initial=0))


class Alternative(NamedTuple):
    pair: Pair
    chance: float
    reason: str


def ranked(kinds: Iterable[Mapping[Pair, Evidence]]) -> list[Alternative]:
    """Score each kind of alternatives on its own. Return them all, the likeliest first."""
    found: list[Alternative] = []
    for alternatives in filter(None, kinds):
        rows = list(alternatives.values())
        kind = type(rows[0])
        weights = [_fitted()[REASONS[kind]][name] for name in kind._fields]
        chances = probabilities(np.array(rows) @ weights).tolist()
        found += map(Alternative, alternatives, chances, repeat(REASONS[kind]))
    return sorted(found, key=lambda each: -each.chance)


def doubt(alternatives: list[Alternative]) -> float:
    """Return the chance that something else was meant, by the kind that is surest of it."""
    return max(
        sum(each.chance for each in alternatives if each.reason == reason)
        for reason in REASONS.values()
    )


@cache
def _fitted() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_bytes())
