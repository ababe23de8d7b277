"""Induce a bilingual lexicon: classify candidate pairs by meaning, spelling and frequency."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from cotrans.model.arrays import ranks_in_groups
from cotrans.model.lexicon import Translations, save_lexicon
from cotrans.model.vocabulary import Vocabulary
from cotrans.vectors import seed
from cotrans.vectors.cca import JointVectors
from cotrans.vectors.lexicon_induction.candidates import Candidates, margin
from cotrans.vectors.lexicon_induction.logistic import log_odds

KEPT, LEAST_CONFIDENCE = 10, 0.0005
MOST_HELD_OUT = 2000
# Negative examples are many and alike, so one in this many is used, with this weight.
NEGATIVE_STEP = 2


class Induced(NamedTuple):
    """(n, 2) ids, each pair's confidence, and whether the seed lists it."""

    pairs: np.ndarray
    confidence: np.ndarray
    listed: np.ndarray

    def reversed(self) -> "Induced":
        return self._replace(pairs=self.pairs[:, ::-1])

    def ranks(self) -> np.ndarray:
        """Return each pair's place, from 0, among its source word's by confidence."""
        words = self.pairs[:, 0]
        order = np.argsort(words + (1 - self.confidence.astype(np.float64)) / 2, kind="stable")
        ranks = np.empty(len(order), np.int64)
        ranks[order] = ranks_in_groups(words[order])
        return ranks


def held_out(pairs: np.ndarray) -> np.ndarray:
    """Mark the seed's pairs that CCA must not see, since the classifier is trained on them."""
    words = np.unique(pairs[:, 0])
    chosen = np.random.default_rng(0).permutation(words)[: min(len(words) // 6 + 1, MOST_HELD_OUT)]
    return np.isin(pairs[:, 0], chosen)


def induce(
    source: JointVectors, target: JointVectors, pairs: np.ndarray, untranslated: np.ndarray
) -> Induced:
    """Score the candidates; the vectors were learnt from the seed's `pairs` less `held_out`.

    `untranslated` are listed source words whose translations the target corpus lacks. Without them
    the classifier would learn that every word has a translation among its candidates.
    """
    has_vectors = (pairs < [source.words, target.words]).all(axis=1)
    unseen = held_out(pairs)
    training = pairs[has_vectors & ~unseen]
    candidates = Candidates(source, target, training)
    found = candidates.pairs
    listed = seed.contained(found, pairs)
    sampled = listed | (np.arange(len(found)) % NEGATIVE_STEP == 0)
    lacking = untranslated[:: max(round(1 / unseen.mean()), 1)]
    examples = np.isin(found[:, 0], np.concatenate([pairs[unseen, 0], lacking])) & sampled

    weights = np.where(listed, 1, NEGATIVE_STEP)
    features = candidates.features(training)
    odds = log_odds(features, examples, listed, weights)
    # A second pass lowers a pair if either of its words has a better candidate.
    margins = [margin(odds, words) for words in found.T]
    features = np.column_stack([odds, *margins, features[:, -2]])
    confidence = expit(log_odds(features, examples, listed, weights))
    missed = pairs[~seed.contained(pairs, found[listed])]
    return Induced(
        np.concatenate([found, missed]),
        np.concatenate([confidence, np.zeros(len(missed), np.float32)]),
        np.concatenate([listed, np.ones(len(missed), bool)]),
    )


def write_lexicon(folder: Path, induced: Induced, vocabulary: Vocabulary) -> int:
    """Save the seed's pairs and each source word's likeliest others; return how many."""
    kept = induced.listed | ((induced.ranks() < KEPT) & (induced.confidence >= LEAST_CONFIDENCE))
    sources, targets = induced.pairs[kept].T
    found = Translations(targets, induced.confidence[kept], induced.listed[kept])
    save_lexicon(folder, sources, found, len(vocabulary))
    return len(sources)
