"""Induce a bilingual lexicon: weigh each word's neighbours by meaning, spelling and frequency."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from cotrans.model.arrays import MISSING
from cotrans.model.lexicon import Translations, save_lexicon
from cotrans.model.side import Side
from cotrans.model.spelling import likeness, signatures


def write_lexicons(folder: Path, sides: Sequence[Side], pairs: np.ndarray) -> dict[str, int]:
    a, b = sides
    return {
        f"{source.lang} translations": _write(folder / source.lang, source, target, listed)
        for source, target, listed in ((a, b, pairs), (b, a, pairs[:, ::-1]))
    }


def _write(folder: Path, source: Side, target: Side, pairs: np.ndarray) -> int:
    ids, scores = source.space.by_csls
    sources, ranks = np.nonzero(ids != MISSING)
    targets, score = ids[sources, ranks], scores[sources, ranks]
    left, right = (
        signatures(map(side.vocabulary.lemma, range(len(side.space)))) for side in (source, target)
    )
    ratio = np.log(source.vocabulary.counts[sources] / target.vocabulary.counts[targets])
    spelling = likeness(left[sources], right[targets])
    columns = [score, score - scores[sources, 0], np.log1p(ranks), spelling, spelling**2]
    features = np.column_stack([*columns, abs(ratio), np.ones(len(ranks))])
    keys, listed = sources << 32 | targets, pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]
    known = np.isin(sources, pairs[:, 0])
    confidence = expit(features @ _fit(features[known], np.isin(keys[known], listed)))
    every = np.union1d(keys[(ranks < 10) | (confidence > 0.01)], listed)
    confidences = np.zeros(len(every))
    _, places, rows = np.intersect1d(every, keys, return_indices=True)
    confidences[places] = confidence[rows]
    found = Translations(every & 0xFFFFFFFF, confidences, np.isin(every, listed))
    save_lexicon(folder, every >> 32, found, len(source.vocabulary))
    return len(every)


def _fit(features: np.ndarray, right: np.ndarray) -> np.ndarray:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = features @ weights
        cost = np.logaddexp(0, odds).sum() - odds @ right + weights @ weights / 2
        return cost, features.T @ (expit(odds) - right) + weights

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
