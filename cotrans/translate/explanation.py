"""Say why an answer was given: its alignment, its words' contexts, and the ranker's reasons."""

from collections import Counter
from typing import Any

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD, ROLES
from cotrans.translate.decoder import Answer, Choice
from cotrans.translate.direction import Direction
from cotrans.translate.generation.realizer import Realization, written
from cotrans.translate.phrase import Phrase, Word, is_counted
from cotrans.translate.ranker import Parts, Weights
from cotrans.translate.results import AlignedWords

SHOWN_CONTEXTS, RIVALS, SHOWN_REASONS, RELATED = 8, 5, 6, 5
# A rare word's nearest words in the other language are often near by chance.
RELATED_COSINE, RELATED_CONFIDENCE = 0.45, 0.04
_BY_RULE = {"pronoun": "grammar", "function": "grammar", "symbol": "copy"}


def alignment_of(
    choice: Choice, realization: Realization, direction: Direction
) -> list[AlignedWords]:
    """Return each source word and its function words, beside what stands for them."""
    found = []
    for word, option, words in zip(choice.phrase, choice.options, realization.words, strict=True):
        by = (
            option.kind
            if option
            else _BY_RULE.get(word.literal.kind if word.literal else "", "number")
        )
        if option and direction.field and by == "dictionary":
            by = "field" if direction.field.dictionary.teaches(word.lemma, option.term.text) else by
        target = written(words, direction.grammars[1])
        found.append(AlignedWords(_typed(word, direction), target, by))
    return found


def _typed(word: Word, direction: Direction) -> str:
    if not word.markers:
        return word.typed
    grammar = direction.grammars[0]
    following = {*grammar.section.postpositions, *grammar.postposed}
    after = [text for text in word.markers if text.lower() in following]
    return " ".join([*(text for text in word.markers if text not in after), word.typed, *after])


def salient_contexts(model: MonolingualModel, phrase: Phrase) -> list[dict[str, Any]]:
    """List the collocates by which each word contextualises its neighbour."""
    return [
        {
            "word": owner.lemma,
            "pos": owner.pos,
            "relation": word.relation,
            "role": ROLES[role],
            "collocates": [
                model.vocabulary.lemma(other)
                for other in model.slots.salient(owner.id, word.relation, role, SHOWN_CONTEXTS)
            ],
        }
        for word in phrase
        if is_counted(word.relation)
        for owner, role in ((phrase[word.head], HEAD), (word, DEPENDENT))
    ]


def reasons_for(
    answer: Answer, parts: Parts, scores: np.ndarray, weights: Weights
) -> dict[str, float]:
    """Say which evidence sets an answer's parts apart from their best rivals."""
    owners = {"word": parts.options.nodes[parts.lone], "pair": parts.pairs.links}
    reasons = Counter[str]()
    for part in answer.parts[1:]:
        kind = "pair" if part >= parts.offsets["pair"] else "word"
        row = part - parts.offsets[kind]
        rivals = np.flatnonzero(owners[kind] == owners[kind][row])
        rivals = rivals[np.argsort(-scores[rivals + parts.offsets[kind]])]
        if len(rivals := rivals[rivals != row][:RIVALS]):
            reasons.update(weights[kind].reasons(parts.inputs[kind], row, rivals))
    strongest = sorted(reasons, key=lambda name: -abs(reasons[name]))[:SHOWN_REASONS]
    return {name: round(reasons[name], 2) for name in strongest}


def related_terms(words: list[Word], direction: Direction) -> list[str]:
    """Return target words on the same subject as words that have no translation."""
    source, target, found = direction.source, direction.target, []
    for word in (word.id for word in words if word.id != MISSING):
        ids, confidence, _ = source.lexicon.translations(word)
        cosines = target.space.take(ids) @ source.space.take(np.array(word))
        is_near = (cosines >= RELATED_COSINE) & (confidence >= RELATED_CONFIDENCE)
        found += ids[is_near][:RELATED].tolist()
    return list(dict.fromkeys(map(target.vocabulary.lemma, found)))
