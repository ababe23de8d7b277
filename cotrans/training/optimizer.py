"""Fit the networks so that, in each example's softmax, the right answers take the most."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cotrans.translate.columns import best_first
from cotrans.translate.network import Network
from cotrans.translate.ranker import PARTS, log_shares

# Few examples have a context, and the networks soon learn those by heart. Its weight therefore
# starts here, in log-odds for a cosine of 1.
CONTEXT_PRIOR = -10.0


class Batch(NamedTuple):
    """Some examples with their answers. Where no answer is right, "none of these" is."""

    inputs: dict[str, np.ndarray]  # by kind of part: (features + 1, parts)
    members: np.ndarray  # (2, n): an answer, and one of its parts
    owners: np.ndarray  # each answer's example
    right: np.ndarray  # by answer
    weights: np.ndarray  # by example

    def logits(self, scores: list[np.ndarray]) -> np.ndarray:
        answers, parts = self.members
        return np.bincount(answers, np.concatenate(scores)[parts], len(self.right))


@dataclass(frozen=True)
class Schedule:
    units: int = 24
    epochs: int = 8
    rate: float = 0.004
    decay: float = 0.3
    members: int = 4  # networks from different starts, whose scores are averaged


def fit_networks(
    batches: Sequence[Batch],
    names: dict[str, list[str]],
    schedule: Schedule,
    without: Collection[str] = (),
) -> dict[str, Network]:
    """`without` names features, or kinds of evidence, that get no weight."""
    scales = {
        kind: _standardiser([b.inputs[kind] for b in batches], names[kind], without)
        for kind in PARTS
    }
    members = []
    for seed in range(schedule.members):
        random = np.random.default_rng(seed)
        learners = {
            kind: _Learner(scale, names[kind], schedule, random, kind != "analysis")
            for kind, scale in scales.items()
        }
        for epoch in range(schedule.epochs):
            rate = schedule.rate * (1 - epoch / schedule.epochs)
            for number in random.permutation(len(batches)):
                _step(learners, batches[number], rate)
        members.append(learners)
    return {kind: _averaged(names[kind], [each[kind] for each in members]) for kind in PARTS}


def held_out_scores(networks: dict[str, Network], batch: Batch) -> np.ndarray:
    """Return a batch's loss, the weight of the examples that it gets right, and that of all."""
    logits = batch.logits([networks[kind].of_matrix(batch.inputs[kind]) for kind in PARTS])
    leaders = best_first(logits, batch.owners, 1)
    won = batch.weights[batch.owners[leaders]] @ batch.right[leaders]
    return np.array([loss_and_slopes(logits, batch)[0], won, batch.weights.sum()])


def loss_and_slopes(logits: np.ndarray, batch: Batch) -> tuple[float, np.ndarray]:
    """Return minus the log of the right answers' share, and its slope by logit."""
    owners, right, size = batch.owners, batch.right, len(batch.weights)
    shares = np.exp(log_shares(logits, owners, size))
    won, answerable = (np.bincount(owners, values, size) for values in (shares * right, right))
    won = np.where(answerable > 0, won, 1 - np.bincount(owners, shares, size)).clip(1e-60)
    slopes = batch.weights[owners] * shares * (1 - right / won[owners])
    return float(-batch.weights @ np.log(won)), slopes


def _standardiser(
    inputs: Sequence[np.ndarray], names: list[str], without: Collection[str]
) -> np.ndarray:
    """Return the matrix that gives each feature mean 0 and variance 1, and keeps the bias."""
    sample = np.hstack([part[:, :: part.shape[1] // 200 + 1] for part in inputs])[:-1]
    scale = np.eye(len(names) + 1, dtype=np.float32)
    if sample.size:
        used = [not any(f"{name}.".startswith(f"{cut}.") for cut in without) for name in names]
        factors = used * (sample.std(axis=1) > 1e-4) / np.maximum(sample.std(axis=1), 0.03)
        scale[:-1] *= factors[:, None]
        # Centred, the context's 0 would act as a bias in every example that has no context.
        is_centred = [not name.startswith("context.") for name in names]
        scale[:-1, -1] = -sample.mean(axis=1) * factors * is_centred
    return scale


class _Learner:
    """One network under AdamW. Row 0 of `table` is the linear part, and the rest hidden units."""

    def __init__(
        self,
        scale: np.ndarray,
        names: list[str],
        schedule: Schedule,
        random: np.random.Generator,
        has_units: bool,
    ) -> None:
        self.scale, self.steps = scale, 0
        units = schedule.units * has_units
        table = random.normal(0, 0.5 / np.sqrt(len(scale)), (units + 1, len(scale)))
        table[0] = 0
        table[0, -1] = -3 * (not has_units)
        output = np.resize([0.3, -0.3], units)
        self.parameters = [table.astype(np.float32), output.astype(np.float32)]
        # The context's weight is linear, and does not decay between its few examples.
        is_context = np.array([name.startswith("context.") for name in [*names, "bias"]])
        started = is_context & (scale.diagonal() > 0)
        self.parameters[0][0, started] = CONTEXT_PRIOR / scale.diagonal()[started]
        self.kept = ~is_context | (np.arange(units + 1) == 0)[:, None]
        self.decays = np.append(schedule.decay * ~is_context[:-1], 0).astype(np.float32)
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
        self.parameters[0] *= self.kept * (1 - rate * self.decays)


def _step(learners: dict[str, _Learner], batch: Batch, rate: float) -> None:
    scores = [learners[kind].forward(batch.inputs[kind]) for kind in PARTS]
    borders = np.cumsum([len(own) for own in scores])
    answers, parts = batch.members
    slopes = np.bincount(
        parts, loss_and_slopes(batch.logits(scores), batch)[1][answers], borders[-1]
    )
    # Denormal numbers would slow the products a hundredfold.
    slopes = np.where(np.abs(slopes) < 1e-12, 0, slopes).astype(np.float32)
    for kind, own in zip(PARTS, np.split(slopes, borders[:-1]), strict=True):
        if len(own):
            learners[kind].backward(batch.inputs[kind], own, rate)


def _averaged(names: list[str], members: list[_Learner]) -> Network:
    tables = [member.parameters[0] @ member.scale for member in members]
    return Network(
        names,
        linear=np.mean([table[0] for table in tables], axis=0),
        hidden=np.vstack([table[1:] for table in tables]),
        output=np.concatenate([member.parameters[1] for member in members]) / len(members),
    )
