"""The linear models beside the ranker: for wordings, compositionality and confidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression, Ridge

from cotrans.evaluate.gold import Gold
from cotrans.training.examples import TrainingExample
from cotrans.translate.best import Ranking
from cotrans.translate.columns import Features
from cotrans.translate.direction import Direction
from cotrans.translate.network import Network, matrix
from cotrans.translate.ranker import Weights

COMPOUNDS_AT_ONCE = 64
WORDING_DECAY = 0.5


class Contest(NamedTuple):
    """Rival wordings of one example, of which some are right and some are wrong."""

    fold: int
    features: Features
    logits: np.ndarray  # the ranker's
    right: np.ndarray


class Ratings:
    """A compositionality file's features, and its ratings as standard scores."""

    def __init__(
        self, gold: Gold, direction: Direction, folds: list[int], weights: Weights
    ) -> None:
        asked = [
            TrainingExample(gold.source, item.expression, "", 0).question(direction)
            for item in gold.items
        ]
        known = [(number, question) for number, question in enumerate(asked) if question]
        tables, items = [], []
        for start in range(0, len(known), COMPOUNDS_AT_ONCE):
            numbers, questions = zip(*known[start : start + COMPOUNDS_AT_ONCE], strict=True)
            features, links = Ranking(direction, questions, weights).compositionality_features()
            has_link = links >= 0
            tables.append({name: column[links[has_link]] for name, column in features.items()})
            items += np.array(numbers)[has_link].tolist()
        ratings = np.array([item.literalness for item in gold.items])
        self.features = {
            name: np.concatenate([each[name] for each in tables]) for name in tables[0]
        }
        self.ratings = ((ratings - ratings.mean()) / max(ratings.std(), 1e-9))[items]
        self.folds = np.array(folds)[items]


def fit_compositionality(files: Sequence[Ratings], held_out: int) -> Network:
    """Files differ in how many idioms they hold, so each is compared only with itself."""
    names = list(files[0].features)
    tables = [matrix(each.features, names)[:-1].T for each in files]
    inputs = np.vstack([table - table.mean(axis=0) + tables[0].mean(axis=0) for table in tables])
    # A file in which most ratings tie says little of their order.
    says = np.array([_untied(each.ratings) ** 2 + 1e-9 for each in files])
    weights = [
        (own.folds != held_out) * share / len(own.folds)
        for own, share in zip(files, says / says.sum(), strict=True)
    ]
    scale = np.maximum(inputs.std(axis=0), 0.03)
    wanted = 2 * np.concatenate([each.ratings for each in files]) + 1
    ridge = Ridge(alpha=0.25).fit(inputs / scale, wanted, np.concatenate(weights))
    return _linear(names, ridge.coef_ / scale, ridge.intercept_)


def fit_wording(contests: Sequence[Contest]) -> Network:
    """Fit a softmax over each contest, on top of the ranker's logits. No count may lower one."""
    names = list(contests[0].features)
    inputs = [matrix(each.features, names)[:-1] for each in contests]

    def loss(slopes: np.ndarray) -> float:
        total = WORDING_DECAY * slopes @ slopes
        for contest, own in zip(contests, inputs, strict=True):
            logits = contest.logits + slopes @ own
            total += logsumexp(logits) - logsumexp(logits[contest.right])
        return float(total)

    return _linear(
        names, minimize(loss, np.zeros(len(names)), bounds=[(0, None)] * len(names)).x, 0
    )


def fit_confidence(features: Features, right: np.ndarray) -> Network:
    names = list(features)
    model = LogisticRegression(C=10).fit(matrix(features, names)[:-1].T, right)
    return _linear(names, model.coef_[0], model.intercept_[0])


def _linear(names: list[str], slopes: np.ndarray, bias: float) -> Network:
    weights = np.append(slopes, bias).astype(np.float32)
    return Network(names, weights, np.zeros((0, len(weights)), np.float32), np.zeros(0, np.float32))


def _untied(ratings: np.ndarray) -> float:
    """Return the chance that two ratings differ."""
    return 1 - np.sum((np.unique(ratings, return_counts=True)[1] / len(ratings)) ** 2)
