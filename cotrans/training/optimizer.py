"""Fit networks so that, in each question's softmax, the right proposals take the most."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cotrans.translate.columns import Features, best_first
from cotrans.translate.network import Network, matrix
from cotrans.translate.ranker import log_shares


class Block(NamedTuple):
    inputs: np.ndarray  # (features + 1, proposals)
    questions: np.ndarray
    right: np.ndarray

    def where(self, kept: np.ndarray) -> "Block":
        return Block(self.inputs.compress(kept, axis=1), self.questions[kept], self.right[kept])


@dataclass
class Batch:
    """Some questions with their proposals by kind. Where none is right, "none of these" is."""

    blocks: dict[str, Block]
    weights: np.ndarray  # by question; 0 for one that has no label


@dataclass(frozen=True)
class Schedule:
    units: int = 24
    epochs: int = 8
    rate: float = 0.006
    decay: float = 0.3
    members: int = 4  # networks from different starts, whose scores are averaged


def fit_networks(
    lessons: Sequence[Batch],
    names: dict[str, list[str]],
    schedule: Schedule,
    without: Collection[str] = (),
) -> dict[str, Network]:
    """`without` names features, or kinds of evidence, that get no weight."""
    scales = {
        kind: _standardiser([lesson.blocks[kind].inputs for lesson in lessons], own, without)
        for kind, own in names.items()
    }
    members = []
    for seed in range(schedule.members):
        random = np.random.default_rng(seed)
        learners = {kind: _Learner(scale, schedule, random) for kind, scale in scales.items()}
        for epoch in range(schedule.epochs):
            rate = schedule.rate * (1 - epoch / schedule.epochs)
            for number in random.permutation(len(lessons)):
                _step(learners, lessons[number], rate)
        members.append(learners)
    return {kind: _averaged(own, [m[kind] for m in members]) for kind, own in names.items()}


def held_out_scores(networks: dict[str, Network], lesson: Batch) -> np.ndarray:
    """Return a lesson's loss, the weight of the questions that it gets right, and of all."""
    parts = [
        (networks[k].of_matrix(b.inputs), b.questions, b.right) for k, b in lesson.blocks.items()
    ]
    logits, questions, right = map(np.concatenate, zip(*parts, strict=True))
    leaders = best_first(logits, questions, 1)
    won = lesson.weights[questions[leaders]] @ right[leaders]
    return np.array([_loss(logits, questions, right, lesson.weights)[0], won, lesson.weights.sum()])


def fit_linear(
    features: Features, questions: np.ndarray, right: np.ndarray, penalty: float
) -> Network:
    """Fit the same softmax without a hidden layer. One proposal a question is a logistic model."""
    from scipy.optimize import minimize

    names = list(features)
    inputs = matrix(features, names).astype(float)
    scale, size = _standardiser([inputs], names, ()), questions.max() + 1
    standard = scale @ inputs

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = _loss(weights @ standard, questions, right, np.ones(size))
        shrunk = np.append(weights[:-1], 0)
        return value + penalty * shrunk @ shrunk / 2, standard @ slopes + penalty * shrunk

    weights = minimize(loss, np.zeros(len(inputs)), jac=True, method="L-BFGS-B").x
    return linear_network(names, weights @ scale)


def fit_ridge(
    features: Features, wanted: np.ndarray, weights: np.ndarray, penalty: float
) -> Network:
    names = list(features)
    inputs = matrix(features, names).astype(float)
    scale = _standardiser([inputs], names, ())
    standard = scale @ inputs
    normal = standard * weights @ standard.T + np.diag([penalty] * len(names) + [0])
    return linear_network(names, np.linalg.solve(normal, standard @ (weights * wanted)) @ scale)


def linear_network(names: list[str], weights: np.ndarray) -> Network:
    hidden = np.zeros((0, len(weights)), np.float32)
    return Network(names, weights.astype(np.float32), hidden, np.zeros(0, np.float32))


def _loss(
    logits: np.ndarray, questions: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> tuple[float, np.ndarray]:
    """Return minus the log of the right answers' share, and its slope by logit."""
    size = len(weights)
    shares = np.exp(log_shares(logits.clip(-60, 60), questions, size))
    won, answerable = (np.bincount(questions, v, size) for v in (shares * right, right))
    won = np.where(answerable > 0, won, 1 - np.bincount(questions, shares, size)).clip(1e-60)
    slopes = weights[questions] * shares * (1 - right / won[questions])
    return float(-weights @ np.log(won)), slopes


def _standardiser(
    inputs: Sequence[np.ndarray], names: list[str], without: Collection[str]
) -> np.ndarray:
    """Return the matrix that gives each feature mean 0 and variance 1, and keeps the bias."""
    sample = np.hstack([part[:, :: part.shape[1] // 2000 + 1] for part in inputs])[:-1]
    scale = np.eye(len(names) + 1, dtype=np.float32)
    if sample.size:
        used = [not any(f"{name}.".startswith(f"{cut}.") for cut in without) for name in names]
        factors = used * (sample.std(axis=1) > 1e-4) / np.maximum(sample.std(axis=1), 0.03)
        scale[:-1] *= factors[:, None]
        scale[:-1, -1] = -sample.mean(axis=1) * factors
    return scale


class _Learner:
    """One network under AdamW. Row 0 of `table` is the linear part, and the rest hidden units."""

    def __init__(self, scale: np.ndarray, schedule: Schedule, random: np.random.Generator) -> None:
        self.scale, self.decay, self.steps = scale, schedule.decay, 0
        table = random.normal(0, 0.5 / np.sqrt(len(scale)), (schedule.units + 1, len(scale)))
        table[0] = 0
        table[0, -1] = -3
        output = np.resize([0.3, -0.3], schedule.units)
        self.parameters = [table.astype(np.float32), output.astype(np.float32)]
        self.moments = [np.zeros((2, *part.shape), np.float32) for part in self.parameters]

    def forward(self, inputs: np.ndarray) -> np.ndarray:
        table, output = self.parameters
        layer = table @ self.scale @ inputs
        self.active = np.maximum(layer[1:], 0)
        return layer[0] + output @ self.active

    def backward(self, inputs: np.ndarray, slopes: np.ndarray, rate: float) -> None:
        by_unit = np.vstack([slopes, (self.active > 0) * slopes * self.parameters[1][:, None]])
        gradients = by_unit @ inputs.T @ self.scale.T, self.active @ slopes
        self.steps += 1
        for part, (mean, square), gradient in zip(
            self.parameters, self.moments, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / self.steps) * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-3)
        self.parameters[0][:, :-1] *= 1 - rate * self.decay


def _joined(learners: dict[str, _Learner], lesson: Batch) -> tuple[np.ndarray, ...]:
    parts = [
        (learners[k].forward(b.inputs), b.questions, b.right) for k, b in lesson.blocks.items()
    ]
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


def _by_block(values: np.ndarray, lesson: Batch) -> dict[str, np.ndarray]:
    borders = np.cumsum([len(block.right) for block in lesson.blocks.values()])
    return dict(zip(lesson.blocks, np.split(values, borders[:-1]), strict=True))


def _step(learners: dict[str, _Learner], lesson: Batch, rate: float) -> None:
    logits, questions, right = _joined(learners, lesson)
    slopes = _loss(logits, questions, right, lesson.weights)[1]
    # Denormal numbers would slow the products a hundredfold.
    slopes = np.where(np.abs(slopes) < 1e-12, 0, slopes).astype(np.float32)
    for kind, own in _by_block(slopes, lesson).items():
        if len(own):
            learners[kind].backward(lesson.blocks[kind].inputs, own, rate)


def _averaged(names: list[str], members: list[_Learner]) -> Network:
    tables = [member.parameters[0] @ member.scale for member in members]
    return Network(
        names,
        linear=np.mean([table[0] for table in tables], axis=0),
        hidden=np.vstack([table[1:] for table in tables]),
        output=np.concatenate([member.parameters[1] for member in members]) / len(members),
    )
