"""Turn answers into candidates that show their evidence."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, HEAD, ROLES
from cotrans.translate.columns import Features
from cotrans.translate.phrase import Phrase, Word, root_of, top_dependent
from cotrans.translate.ranker import KINDS, Evidence, Ranked, Weights
from cotrans.translate.results import Candidate

SHOWN_CONTEXTS, RIVALS, SHOWN_REASONS = 8, 5, 6


def candidate_for(
    model: MonolingualModel, words: Sequence[Word | None], text: str, score: float
) -> Candidate:
    """Name a target phrase's top dependency, with its count and an example."""
    kept = [word or Word(MISSING, "", "", head=len(words)) for word in words]
    head, dependent = kept[root_of(kept)], top_dependent(kept)
    if dependent is None and head.given and len(head.given.words) > 1:
        found = candidate_for(model, head.given.words, text, score)
    elif dependent is None:
        found = Candidate(text, None, head.lemma, None, score)
        if head.id != MISSING and (example := model.examples.of_word(head.id)):
            found.count, (found.example, found.title) = (
                int(model.vocabulary.counts[head.id]),
                example,
            )
    else:
        row = model.pairs.find(head.id, dependent.id, dependent.relation)
        found = Candidate(text, dependent.relation, head.lemma, dependent.lemma, score)
        found.count = model.pairs.count(row)
        found.example, found.title = next(iter(model.examples.of_pair(row, 1)), (None, None))
    origins = {word.given.origin for word in kept if word.given}
    found.origin = next((name for name in ("glossary", "dictionary") if name in origins), "corpus")
    return found


def confidence_features(scores: np.ndarray, questions: np.ndarray) -> Features:
    """The links of a longer phrase share words, so their product understates its chance."""
    log_odds = scores - np.log1p(-np.exp(np.minimum(scores, -1e-4)))
    longer = questions > 1
    return {"log_odds": log_odds * ~longer, "longer": longer, "longer_log_odds": log_odds * longer}


def salient_contexts(model: MonolingualModel, phrase: Phrase) -> list[dict[str, Any]]:
    """List the collocates by which each word contextualises its neighbour."""
    return [
        {
            "word": owner.lemma,
            "relation": word.relation,
            "role": ROLES[role],
            "collocates": [
                model.vocabulary.lemma(other)
                for other in model.slots.salient(owner.id, word.relation, role, SHOWN_CONTEXTS)
            ],
        }
        for word in phrase
        if word.relation
        for owner, role in ((phrase[word.head], HEAD), (word, DEPENDENT))
    ]


def reasons_for(row: int, evidence: Evidence, ranked: Ranked, weights: Weights) -> dict[str, float]:
    """Say which evidence sets a row apart from the best of its kind for the same question."""
    first = 0
    for kind in KINDS:
        found = evidence.proposals[kind]
        if ranked.origins[row] < first + len(found.questions):
            break
        first += len(found.questions)
    own = ranked.origins[row] - first
    question = found.questions[own]
    others = ranked.origins[ranked.starts[question] : ranked.starts[question + 1]] - first
    rivals = others[(others >= 0) & (others < len(found.questions)) & (others != own)][:RIVALS]
    reasons = weights[kind].reasons(found.features, own, rivals) if len(rivals) else {}
    return dict(list(reasons.items())[:SHOWN_REASONS])
