"""Induce a bilingual lexicon: weigh each candidate pair by meaning, spelling and frequency."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from cotrans.model.arrays import group_starts
from cotrans.model.lexicon import Translations, save_lexicon
from cotrans.vectors import seed
from cotrans.vectors.candidates import Candidates, Words, lead
from cotrans.vectors.logistic import fit_logistic

KEPT, LEAST_CONFIDENCE = 10, 0.0005
MOST_WITHHELD = 2000
# Wrong pairs are many and alike, so one in so many is enough to learn from.
WRONG_STEP = 2


class Induced(NamedTuple):
    """(n, 2) ids, each pair's confidence, and whether the seed lists it."""

    pairs: np.ndarray
    confidence: np.ndarray
    listed: np.ndarray

    def turned(self) -> "Induced":
        return self._replace(pairs=self.pairs[:, ::-1])

    def ranks(self) -> np.ndarray:
        """Return each pair's place, from 0, among its source word's by confidence."""
        words = self.pairs[:, 0]
        order = np.argsort(words + (1 - self.confidence.astype(np.float64)) / 2, kind="stable")
        ranks = np.empty(len(order), np.int64)
        ranks[order] = np.arange(len(order)) - group_starts(words, 1)[words[order]]
        return ranks


def withheld(pairs: np.ndarray) -> np.ndarray:
    """Mark the seed's pairs that the blend must not see: confidence is learnt on them."""
    words = np.unique(pairs[:, 0])
    chosen = np.random.default_rng(0).permutation(words)[: min(len(words) // 6 + 1, MOST_WITHHELD)]
    return np.isin(pairs[:, 0], chosen)


def induce(source: Words, target: Words, pairs: np.ndarray, unanswered: np.ndarray) -> Induced:
    """Score the candidates; the vectors were blended from the seed's `pairs` less `withheld`.

    `unanswered` are listed source words whose translations the target corpus lacks. Without them
    the lesson would be that every word has a translation among its candidates.
    """
    has_vectors = (pairs < [len(source.vectors), len(target.vectors)]).all(axis=1)
    unseen = withheld(pairs)
    teaching = pairs[has_vectors & ~unseen]
    candidates = Candidates(source, target, teaching)
    found = candidates.pairs
    listed = seed.contained(found, pairs)
    drawn = listed | (np.arange(len(found)) % WRONG_STEP == 0)
    lacking = unanswered[:: max(round(1 / unseen.mean()), 1)]
    lesson = np.isin(found[:, 0], np.concatenate([pairs[unseen, 0], lacking])) & drawn

    def judged(features: np.ndarray) -> np.ndarray:
        weights = np.where(listed[lesson], 1, WRONG_STEP)
        return fit_logistic(features[lesson], listed[lesson], weights).log_odds(features)

    evidence = candidates.evidence(teaching)
    odds = judged(evidence)
    # A word has few translations, so a pair loses by a better rival for either of its words.
    rivals = [lead(odds, words) for words in found.T]
    confidence = expit(judged(np.column_stack([odds, *rivals, evidence[:, -2]])))
    missed = pairs[~seed.contained(pairs, found[listed])]
    return Induced(
        np.concatenate([found, missed]),
        np.concatenate([confidence, np.zeros(len(missed), np.float32)]),
        np.concatenate([listed, np.ones(len(missed), bool)]),
    )


def write_lexicon(folder: Path, induced: Induced, size: int) -> int:
    """Save the seed's pairs and each source word's likeliest others; return how many."""
    kept = induced.listed | ((induced.ranks() < KEPT) & (induced.confidence >= LEAST_CONFIDENCE))
    sources, targets = induced.pairs[kept].T
    found = Translations(targets, induced.confidence[kept], induced.listed[kept])
    save_lexicon(folder, sources, found, size)
    return len(sources)
