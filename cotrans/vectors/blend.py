"""Blend three kinds of vector into one bilingual space, with rows for rare words and terms.

What word2vec, windows and dependencies say of a word is noisy in different ways. The directions
on which translations agree keep the meaning and drop the noise.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.space import unit
from cotrans.model.vocabulary import PROPN, Vocabulary
from cotrans.vectors import seed
from cotrans.vectors.align import learn_maps, normalise

DIMENSIONS = 256
SHRINKAGE = 0.5


class Views(NamedTuple):
    """Vectors of the core words; of rarer words too; and of those and then the terms."""

    word2vec: np.ndarray
    syntax: np.ndarray
    window: np.ndarray


def blend(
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
    """Predict the rows that lack a view from those that they have, as learnt on the core."""
    words, taught = len(views.syntax), slice(len(core) // 4, len(core))
    counted = np.hstack([views.syntax, views.window[:words]])
    rare = _regression(counted[taught], core[taught], counted[len(core) :])
    terms = _regression(views.window[taught], core[taught], views.window[words:])
    return np.concatenate([core, rare, terms])


def _regression(known: np.ndarray, answers: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    known = known.astype(np.float32)
    mean = known.mean(axis=0)
    known -= mean
    covariance = known.T @ known
    covariance += np.eye(len(mean)) * (0.1 * covariance.diagonal().mean() + 1e-6)
    weights = np.linalg.solve(covariance, known.T @ answers)
    return unit((unknown - mean) @ weights) * unknown.any(axis=1, keepdims=True)
