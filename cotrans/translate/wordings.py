"""Let the whole phrase's count in the target corpus choose among the wordings of one answer.

The ranker sees pairs, which say little of a long term's order and prepositions. But a commoner
phrase may be another concept: "gross domestic product" is not "gross national product". So only
the first answer's own words compete, and a dictionary's entry for the whole expression.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cotrans.translate.candidates.derived import share_stem
from cotrans.translate.columns import Features
from cotrans.translate.decoder import Answer, Choice
from cotrans.translate.direction import Direction
from cotrans.translate.generation.realizer import Realization
from cotrans.translate.grammar import Grammar
from cotrans.translate.network import Network

FEWEST_WORDS = 3
# Answers with this share of the best one's chance are all worded, whatever `top` is.
POOLED_SHARE = 0.05
_WORD = re.compile(r"\w+")


class Worded(NamedTuple):
    chance: float
    answer: Answer
    choice: Choice
    realization: Realization
    gain: float = 0.0  # the log-odds that its count adds, over its rivals' mean


class Rivals(NamedTuple):
    """Some of one question's answers, with their features in the same order."""

    question: int
    places: list[int]
    features: Features


def find_rivals(worded: Sequence[list[Worded]], direction: Direction) -> list[Rivals]:
    """Each question's answers come best first. A field's usage wins over the general corpus's."""
    grammar = direction.grammars[1]
    groups = {
        question: places
        for question, own in enumerate([] if direction.field else worded)
        if len(places := _rival_places(own, grammar)) > 1
    }
    phrases = [
        grammar.without_article(worded[question][place].realization.text)
        for question, places in groups.items()
        for place in places
    ]
    if not phrases or (counts := direction.target.phrase_counts(phrases)) is None:
        return []
    by_group = np.split(counts, np.cumsum(list(map(len, groups.values())))[:-1])
    return [
        Rivals(question, places, {"phrase.attested": own > 0, "phrase.count": np.log1p(own)})
        for (question, places), own in zip(groups.items(), by_group, strict=True)
        if own.any()
    ]


def reorder(worded: Sequence[list[Worded]], direction: Direction, network: Network) -> None:
    """Rivals swap places and chances, so that no other answer gains by it."""
    for question, places, features in find_rivals(worded, direction):
        own, gains = [worded[question][place] for place in places], network(features)
        order = np.argsort(-gains - np.log([each.chance for each in own]), kind="stable")
        for place, old, new in zip(places, own, order.tolist(), strict=True):
            gain = float(gains[new] - np.delete(gains, new).mean())
            worded[question][place] = own[new]._replace(chance=old.chance, gain=gain)


def _rival_places(worded: list[Worded], grammar: Grammar) -> list[int]:
    close = [each for each in worded if each.chance >= POOLED_SHARE * worded[0].chance]
    if len(close) < 2 or len(ours := _content_words(close[0], grammar)) < FEWEST_WORDS:
        return []
    if any(word.pinned for word in close[0].choice.phrase):
        return []
    return [
        place
        for place, each in enumerate(close)
        if _has_words(theirs := _content_words(each, grammar), ours)
        or (len(theirs) > 1 and _is_entry(each.choice))
    ]


def _content_words(worded: Worded, grammar: Grammar) -> list[str]:
    words = grammar.uncontracted(_WORD.findall(worded.realization.text.lower()))
    return [word for word in words if word not in grammar.functions]


def _has_words(theirs: list[str], ours: list[str]) -> bool:
    return len(theirs) == len(ours) and all(
        any(word == other or share_stem(word, other) for other in others)
        for words, others in ((ours, theirs), (theirs, ours))
        for word in words
    )


def _is_entry(choice: Choice) -> bool:
    return [option and option.kind for option in choice.options] == ["dictionary"]
