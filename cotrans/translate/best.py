"""The method `best`: propose parts, rank whole answers and word them, a batch at a time."""

from collections.abc import Sequence
from itertools import islice
from math import exp
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.resolve.spelling import tidy_query
from cotrans.translate.analysis.analyser import Analyses
from cotrans.translate.analysis.glossary_index import GlossaryIndex
from cotrans.translate.analysis.tokenizer import tokenize
from cotrans.translate.columns import Features
from cotrans.translate.decoder import BEAM, Choice, Decoder
from cotrans.translate.direction import Direction
from cotrans.translate.evidence import Evidence, evidence_for, field_evidence
from cotrans.translate.explanation import alignment_of, reasons_for
from cotrans.translate.features.compositionality import compositionality_features
from cotrans.translate.generation.realizer import Realization, realize
from cotrans.translate.phrase import root_of, top_dependent
from cotrans.translate.phrase_batch import PhraseBatch
from cotrans.translate.ranker import Parts, Weights, find_parts, log_shares
from cotrans.translate.results import Candidate
from cotrans.translate.wordings import POOLED_SHARE, Worded, reorder

# An answer with a word that no dictionary lists is shown only with this share of the best chance.
SHOWN_SHARES = {
    "derivation": 0.01,
    "induced": 0.02,
    "cognate": 0.02,
    "copy": 0.02,
    "collocation": 0.1,
    "compound": 0.005,
    "usage": 0.1,
}


class Question(NamedTuple):
    analyses: Analyses
    context: str | None = None


class Outcome(NamedTuple):
    candidates: list[Candidate]
    compositionality: float | None


class Ranking:
    """A batch of questions with each one's answers, best first, and their probabilities."""

    def __init__(
        self,
        direction: Direction,
        questions: Sequence[Question],
        weights: Weights,
        width: int = BEAM,
    ) -> None:
        analyses = [each for question in questions for each in question.analyses.ranked]
        sizes = [len(question.analyses.ranked) for question in questions]
        self.firsts = np.cumsum([0, *sizes]).tolist()
        contexts = np.repeat(
            [_context_vector(direction, each) for each in questions], sizes, axis=0
        )
        self.parts: Parts = find_parts(PhraseBatch(direction, analyses), contexts)
        self.scores = self.parts.scores(weights)
        self.decoder = Decoder(self.parts, self.scores)
        self.answers = [
            sorted(
                (a for own in range(first, stop) for a in self.decoder.answers(own, width)),
                reverse=True,
            )
            for first, stop in zip(self.firsts, self.firsts[1:], strict=False)
        ]
        owners = np.repeat(np.arange(len(questions)), [len(own) for own in self.answers])
        logits = np.array([answer.logit for own in self.answers for answer in own])
        shares = iter(np.exp(log_shares(logits, owners, len(questions))).tolist())
        self.chances = [[next(shares) for _ in own] for own in self.answers]

    def compositionality_features(self) -> tuple[Features, np.ndarray]:
        """Return features by link, and each question's top link in its first analysis."""
        batch = self.parts.batch
        links = {batch.places[node]: link for link, node in enumerate(batch.dependents.tolist())}
        tops = [
            links.get((at, top_dependent(batch.analyses[at].phrase) or 0), MISSING)
            for at in self.firsts[:-1]
        ]
        features = compositionality_features(
            batch, self.parts.pairs.links, self.parts.features["pair"]
        )
        return features, np.array(tops)


def _context_vector(direction: Direction, question: Question) -> np.ndarray:
    """Return the usage vector of a question's sentence, less the expression's own words."""
    usage, morphology = direction.source.usage, direction.source_terms.morphology
    if not question.context:
        return direction.no_context
    own = {
        text for word in question.analyses.ranked[0].phrase for text in word.typed.lower().split()
    }
    tokens = tokenize(tidy_query(question.context), morphology.grammar)
    words = [
        t.lower
        for t in tokens
        if t.lower not in own and t.lower not in morphology.grammar.functions
    ]
    ids = [reading.id for text in words for reading in morphology.readings(text)[:1]]
    return usage.of_text(np.array(ids, int))


def confidence_features(candidates: Sequence[Candidate]) -> Features:
    chances = np.array([each.score for each in candidates]).clip(1e-4, 1 - 1e-3)
    words = np.array([len(each.alignment) for each in candidates])
    log_odds = np.log(chances / (1 - chances))
    return {
        "log_odds": log_odds,
        "whole": words == 1,
        "whole_log_odds": log_odds * (words == 1),
        "longer": words > 2,
        "longer_log_odds": log_odds * (words > 2),
    }


def translate_best(
    direction: Direction,
    questions: Sequence[Question],
    weights: Weights,
    top: int,
    glossary: GlossaryIndex | None,
    *,
    explain: bool,
    attest: bool,
) -> list[Outcome]:
    ranking = Ranking(direction, questions, weights, max(BEAM, top))
    features, links = ranking.compositionality_features()
    literal = (1 / (1 + np.exp(-weights["compositionality"](features)))).tolist()
    worded = [worded_answers(ranking, number, top, glossary) for number in range(len(questions))]
    reorder(worded, direction, weights["wording"])
    shown = [(each.choice, each.realization, each.chance) for own in worded for each in own[:top]]
    made, outcomes = iter(candidates_for(shown, direction, attest=attest)), []
    for own, link in zip(worded, links.tolist(), strict=True):
        candidates = list(islice(made, len(own[:top])))
        for candidate, each in zip(candidates if explain else [], own, strict=False):
            reasons = reasons_for(each.answer, ranking.parts, ranking.scores, weights)
            candidate.reasons = reasons | (
                {"phrase count": round(each.gain, 2)} if each.gain else {}
            )
        outcomes.append(Outcome(candidates, None if link == MISSING else round(literal[link], 3)))
    every = [candidate for outcome in outcomes for candidate in outcome.candidates]
    logits = weights["confidence"](confidence_features(every)).tolist()
    for candidate, logit in zip(every, logits, strict=True):
        candidate.confidence = round(1 / (1 + exp(-logit)), 3)
    return outcomes


def worded_answers(
    ranking: Ranking, number: int, top: int, glossary: GlossaryIndex | None
) -> list[Worded]:
    """Return at least `top` answers, if there are so many. Those worded alike pool their chance."""
    found: dict[str, Worded] = {}
    best = 0.0
    for answer, chance in zip(ranking.answers[number], ranking.chances[number], strict=True):
        is_pooled = chance >= POOLED_SHARE * best
        if len(found) >= top and not is_pooled:
            break
        choice = ranking.decoder.choice(answer)
        least = max(
            (SHOWN_SHARES.get(option.kind, 0) for option in choice.options if option), default=0
        )
        if chance < least * best:
            continue
        realization = realize(choice, ranking.parts.batch.direction)
        if known := found.get(key := realization.text.lower()):
            found[key] = known._replace(chance=known.chance + chance * is_pooled)
        elif not (glossary and glossary.is_forbidden(realization.text)):
            found[key], best = Worded(chance, answer, choice, realization), best or chance
    return sorted(found.values(), key=lambda each: -each.chance)


def top_dependency(choice: Choice, direction: Direction) -> tuple[str | None, str, str | None]:
    """Return an answer's top relation, with the lemmas of its head and its dependent."""
    root, place = root_of(choice.phrase), top_dependent(choice.phrase)
    if (head := choice.options[root]) is None:
        return None, choice.phrase[root].lemma, None
    if place is not None and (other := choice.options[place]):
        return choice.relations[place], head.term.lemma, other.term.lemma
    relation = direction.target.pairs.relation(head.term.row) if head.term.row != MISSING else None
    return relation, head.term.lemma, head.term.dependent


def candidates_for(
    answers: Sequence[tuple[Choice, Realization, float]],
    direction: Direction,
    *,
    attest: bool = True,
) -> list[Candidate]:
    """Give scored answers their alignments and their evidence."""
    texts = [(choice, realization.text) for choice, realization, _ in answers]
    evidence = (
        evidence_for(texts, direction.target, direction.grammars[1])
        if attest
        else [Evidence()] * len(texts)
    )
    return [
        _candidate(*answer, own, direction) for answer, own in zip(answers, evidence, strict=True)
    ]


def _candidate(
    choice: Choice, realization: Realization, score: float, evidence: Evidence, direction: Direction
) -> Candidate:
    root = root_of(choice.phrase)
    found = Candidate(realization.text, *top_dependency(choice, direction), score)
    found.count, found.counted, example = evidence
    if direction.field and (
        own := field_evidence(found.text, direction.field, direction.grammars[1])
    ):
        (found.count, found.counted, example), found.field = own, direction.field.name
    found.example, found.title = example or (None, None)
    found.alignment = alignment_of(choice, realization, direction)
    options = [option for option in choice.options if option]
    found.unattested = [
        o.term.text
        for o in options
        if o.kind in ("cognate", "derivation")
        and o.term.id == MISSING
        and not (o.term.is_participle or found.field)
    ]
    kinds = {option.kind for option in options}
    is_entry = (
        kinds == {"dictionary"}
        and not found.field
        and len(options) == 1
        and (" " in choice.phrase[root].lemma or not found.count)
    )
    found.origin = "glossary" if "glossary" in kinds else "dictionary" if is_entry else "corpus"
    return found
