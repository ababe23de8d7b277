"""Mark which of an example's answers are right."""

import re
from functools import lru_cache

from cotrans.evaluate.gold import LEMMAS, VERBS, WORDINGS
from cotrans.evaluate.matching import same_term
from cotrans.training.examples import TrainingExample
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.best import top_dependency
from cotrans.translate.decoder import Choice
from cotrans.translate.direction import Direction
from cotrans.translate.generation.realizer import realize


def label(example: TrainingExample, choices: list[Choice], direction: Direction) -> list[bool]:
    """If no answer has an accepted wording, one with its content words is right.

    So the ranker learns prepositions where it can, and word choice where it cannot.
    """
    accepted, morphology = example.accepted, direction.target_terms.morphology
    tops = [top_dependency(choice, direction) for choice in choices]
    by_lemmas = [
        (head, dependent) in accepted[LEMMAS] or (head,) in accepted[VERBS]
        for _, head, dependent in tops
    ]
    wanted = [(text, _content_words(text, morphology)) for (text,) in accepted[WORDINGS]]
    close = [
        [text for text, words in wanted if _same_words(own, words)]
        for choice in choices
        for own in [
            [w for o in choice.options if o for w in _content_words(o.term.text, morphology)]
        ]
    ]
    exact = [
        any(
            same_term(realize(choice, direction).text, text, morphology.grammar.lang)
            for text in texts
        )
        for choice, texts in zip(choices, close, strict=True)
    ]
    by_wording = exact if any(exact) else list(map(bool, close))
    return [first or second for first, second in zip(by_lemmas, by_wording, strict=True)]


@lru_cache(200_000)
def _content_words(text: str, morphology: Morphology) -> list[frozenset[str]]:
    """Return each content word as the set of its possible lemmas."""
    grammar = morphology.grammar
    return [
        frozenset(
            [
                word,
                *grammar.all_regular("singular", word),
                *(r.lemma.lower() for r in morphology.readings(word)),
            ]
        )
        for word in re.findall(r"[^\W\d]+", text.lower())
        if word not in grammar.functions and word not in grammar.section.splits
    ]


def _same_words(ours: list[frozenset[str]], theirs: list[frozenset[str]]) -> bool:
    return len(ours) == len(theirs) and all(
        any(word & other for other in others)
        for words, others in ((ours, theirs), (theirs, ours))
        for word in words
    )
