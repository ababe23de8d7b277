"""Join word2vec, window and dependency vectors in one bilingual space, by CCA on the seed.

Each kind is noisy in its own way. The axes along which translations correlate keep the meaning.
Rare words and terms, which have no word2vec vector, are placed by ridge regression.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Ridge

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import unit
from cotrans.model.vocabulary import PROPN, Vocabulary
from cotrans.vectors import seed
from cotrans.vectors.arrays import PpmiArrays, VectorArrays
from cotrans.vectors.linear import learn_maps, normalise

DIMENSIONS = 256
SHRINKAGE = 0.5


class Views(NamedTuple):
    word2vec: np.ndarray  # the core words
    syntax: np.ndarray  # these, then rarer words
    window: np.ndarray  # these, then terms


class JointVectors:
    """A language's rows of the joint space: `words` words (the `core` first), and then terms."""

    def __init__(self, model: MonolingualModel) -> None:
        ppmi = PpmiArrays(model.own("profiles"))
        self.model, self.vocabulary = model, model.vocabulary
        self.vectors = VectorArrays(model.shared("blend")).vectors
        self.counts, self.terms = ppmi.counts, ppmi.terms
        self.core, self.words = ppmi.extent.tolist()


def joint_space(
    views: Sequence[Views], vocabularies: Sequence[Vocabulary], pairs: np.ndarray
) -> list[np.ndarray]:
    """Return unit vectors for each language's rows of `window`, given the seed's (n, 2) ids."""
    sizes = [len(side.word2vec) for side in views]
    anchors = seed.distinct(np.concatenate([pairs, shared_names(*vocabularies)]))
    anchors = anchors[(anchors < sizes).all(axis=1)]
    joined = [
        np.hstack([normalise(view[:size].astype(np.float32)) for view in side])
        for side, size in zip(views, sizes, strict=True)
    ]
    known = joined[0][anchors[:, 0]], joined[1][anchors[:, 1]]
    maps = learn_maps(*known, dimensions=min(DIMENSIONS, len(anchors) // 4), shrinkage=SHRINKAGE)
    return [_extended(unit(joined[n] @ maps[n]), views[n]) for n in (0, 1)]


def shared_names(source: Vocabulary, target: Vocabulary) -> np.ndarray:
    """Pair the proper nouns that are spelt the same and are about as common."""
    names = np.flatnonzero(source.tags == PROPN).astype(np.int32)
    others = target.encode(*source.decode(names))
    pairs = np.column_stack([names, others])[others != MISSING]
    return pairs[abs(frequency_gap(source, target, pairs)) < 2]


def frequency_gap(source: Vocabulary, target: Vocabulary, pairs: np.ndarray) -> np.ndarray:
    """Return the log of how much commoner each pair's first word is, in its own corpus."""
    sizes = source.counts.sum() / target.counts.sum()
    return np.log(source.counts[pairs[:, 0]] / target.counts[pairs[:, 1]] / sizes)


def _extended(core: np.ndarray, views: Views) -> np.ndarray:
    """Append rows for rare words and terms, predicted from the views that they have."""
    words, training = len(views.syntax), slice(len(core) // 4, len(core))
    counted = np.hstack([views.syntax, views.window[:words]])
    rare = _ridge(counted[training], core[training], counted[len(core) :])
    terms = _ridge(views.window[training], core[training], views.window[words:])
    return np.concatenate([core, rare, terms])


def _ridge(known: np.ndarray, targets: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    known = known.astype(np.float32)
    mean = known.mean(axis=0)
    known -= mean
    penalty = 0.1 * np.einsum("ij,ij->j", known, known).mean() + 1e-6
    weights = Ridge(penalty, fit_intercept=False, copy_X=False).fit(known, targets).coef_.T
    return unit((unknown - mean) @ weights) * unknown.any(axis=1, keepdims=True)
