"""Propose answers to a forest's questions, and give each a probability."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.errors import CotransError
from cotrans.model.arrays import MISSING
from cotrans.translate.candidates.many_to_one import propose_fused
from cotrans.translate.candidates.one_to_many import propose_spread
from cotrans.translate.candidates.words import MOST_OPTIONS, find_options
from cotrans.translate.caution import restrained
from cotrans.translate.columns import Features, best_first, dots, highest_of, members
from cotrans.translate.features.compositionality import weigh_literalness
from cotrans.translate.features.pairs import propose_pairs
from cotrans.translate.features.words import trust_of, weigh_words
from cotrans.translate.network import Network
from cotrans.translate.phrase_batch import PhraseBatch, Proposals

SHIPPED = Path(__file__).with_name("weights.json")
# Two words for two, one for two, one for one, and two for one.
KINDS = ("pair", "fused", "word", "spread")
NETWORKS = (*KINDS, "literal", "context", "confidence")
Weights = dict[str, Network]


def read_weights(path: Path = SHIPPED) -> Weights:
    try:
        saved = json.loads(path.read_bytes())
        return {name: Network.from_json(saved[name]) for name in NETWORKS}
    except (ValueError, KeyError, TypeError) as error:
        raise CotransError(
            f"{path} holds no ranker's weights. Make it with: cotrans refit"
        ) from error


def checked(weights: Weights) -> Weights:
    """Refuse weights for evidence that this version does not gather."""
    shipped = read_weights()
    if any(set(weights[name].names) - set(shipped[name].names) for name in NETWORKS):
        raise CotransError(
            "These weights were fitted by another version of cotrans. "
            "Make them again with: cotrans refit"
        )
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    saved = json.dumps({name: weights[name].as_json() for name in NETWORKS}, separators=(",", ":"))
    path.write_text(saved.replace('],"', '],\n"') + "\n")


@dataclass
class Evidence:
    """All that is known before any weight is applied."""

    questions: int
    proposals: dict[str, Proposals]  # by kind
    literalness: Features  # by link

    def column(self, name: str) -> np.ndarray:
        return np.concatenate([getattr(self.proposals[kind], name) for kind in KINDS])


class Ranked(NamedTuple):
    """Every kind's proposals. Question q has the rows starts[q]:starts[q + 1], best first."""

    starts: list[int]
    heads: np.ndarray
    dependents: np.ndarray
    relations: np.ndarray
    scores: np.ndarray  # logs of probabilities; what is missing from 1 is the chance of no answer
    origins: np.ndarray  # places in the proposals, one kind after another


def gather_evidence(forest: PhraseBatch) -> Evidence:
    options = find_options(forest)
    words = weigh_words(forest, options)
    pairs = propose_pairs(forest, options, words)
    rows, owners = members(options.starts, forest.lone, MOST_OPTIONS)
    nothing = np.full(len(rows), MISSING)
    features = {name: column[rows] for name, column in words.features.items()}
    proposals = {
        "pair": pairs,
        "fused": propose_fused(forest, options, pairs),
        "word": Proposals(
            owners + len(forest.heads), options.words[rows], nothing, nothing, nothing, features
        ),
        "spread": propose_spread(forest, options),
    }
    return Evidence(forest.questions, proposals, weigh_literalness(forest, pairs))


def add_compositionality(evidence: Evidence, literal: Network) -> np.ndarray:
    """Score each link from 0 for an idiom to 1, as evidence on translating parts or the whole."""
    scores = 1 / (1 + np.exp(-literal(evidence.literalness)))
    for kind in ("pair", "fused"):
        found = evidence.proposals[kind]
        found.features["compositionality.score"] = scores[found.questions]
    return scores


def log_shares(logits: np.ndarray, questions: np.ndarray, size: int) -> np.ndarray:
    """A softmax within each question, in which "none of these" has the logit 0."""
    odds = np.exp(np.clip(logits, -60, 60), dtype=np.float64)
    return logits - np.log1p(np.bincount(questions, odds, size))[questions]


def score(evidence: Evidence, weights: Weights) -> np.ndarray:
    logits = {kind: weights[kind](evidence.proposals[kind].features) for kind in KINDS}
    pairs, fused = (evidence.proposals[kind].questions for kind in ("pair", "fused"))
    best_pairs = highest_of(logits["pair"], pairs, evidence.questions, floor=-8)
    logits["fused"] = restrained(
        evidence.proposals["fused"].features, logits["fused"], best_pairs[fused]
    )
    joined = np.concatenate(list(logits.values()))
    return log_shares(joined, evidence.column("questions"), evidence.questions)


def context_features(
    forest: PhraseBatch, evidence: Evidence, scores: np.ndarray, contexts: np.ndarray
) -> Features:
    """How well each proposal suits its phrase's (phrases, dim) context, if it is a translation."""
    questions, usage = evidence.column("questions"), forest.target.usage
    wanted = contexts[forest.phrase_of[forest.question_nodes[questions]]]
    pair, word = evidence.proposals["pair"].features, evidence.proposals["word"].features
    trusted = [
        np.minimum(trust_of(pair, ".head"), trust_of(pair, ".dependent")),
        np.zeros(len(evidence.proposals["fused"].questions)),
        trust_of(word, ""),
        np.zeros(len(evidence.proposals["spread"].questions)),
    ]
    heads, dependents = (evidence.column(name) for name in ("heads", "dependents"))
    fit = dots(wanted, usage.of_words(heads) + usage.of_words(dependents))
    leaders = best_first(scores, questions, 1)
    usual = np.zeros(evidence.questions)
    usual[questions[leaders]] = fit[leaders]
    gain, trust = fit - usual[questions], np.concatenate(trusted)
    return {"score": scores, "trust": trust, "gain": gain, "trusted_gain": trust * gain}


def rank(forest: PhraseBatch, evidence: Evidence, weights: Weights, contexts: np.ndarray) -> Ranked:
    scores, questions = score(evidence, weights), evidence.column("questions")
    if contexts.any():
        logits = weights["context"](context_features(forest, evidence, scores, contexts))
        has_context = np.asarray(contexts.any(axis=1))
        informed = has_context[forest.phrase_of[forest.question_nodes[questions]]]
        scores = np.where(informed, log_shares(logits, questions, evidence.questions), scores)
    order = np.lexsort((-scores, questions))
    starts = np.searchsorted(questions[order], np.arange(evidence.questions + 1)).tolist()
    heads, dependents, relations = map(evidence.column, ("heads", "dependents", "relations"))
    return Ranked(starts, heads[order], dependents[order], relations[order], scores[order], order)
