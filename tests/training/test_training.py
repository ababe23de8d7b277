import numpy as np
import pytest

from cotrans.training.optimizer import Batch, Schedule, fit_networks, held_out_scores
from cotrans.training.regression import fit_confidence
from cotrans.translate.network import Network, matrix

NAMES = {"analysis": ["analysis.constant"], "word": ["gap.signed", "noise.large"], "pair": []}


def batch(seed):
    """The right word is the one whose gap is nearest to 100, which no linear score finds."""
    random = np.random.default_rng(seed)
    gaps = random.normal(100, 5, (30, 4))
    right = np.abs(gaps - 100) == np.abs(gaps - 100).min(axis=1, keepdims=True)
    features = {"gap.signed": gaps.ravel(), "noise.large": random.normal(0, 1000, gaps.size)}
    inputs = {
        "analysis": np.ones((2, 30), "f4"),
        "word": matrix(features, NAMES["word"]),
        "pair": np.ones((1, 0), "f4"),
    }
    answers, owners = np.arange(120), np.repeat(np.arange(30), 4)
    members = np.array([np.tile(answers, 2), np.append(owners, 30 + answers)])
    return Batch(inputs, members, owners, right.ravel(), np.ones(30))


@pytest.mark.parametrize(("without", "lowest", "highest"), [((), 0.8, 1), (["gap"], 0, 0.45)])
def test_a_network_learns_from_the_evidence_that_it_is_given(without, lowest, highest):
    networks = fit_networks([*map(batch, range(40))], NAMES, Schedule(members=2), without)
    saved = {kind: Network.from_json(network.as_json()) for kind, network in networks.items()}
    _, won, total = sum(held_out_scores(saved, batch(seed)) for seed in range(50, 55))
    assert lowest <= won / total <= highest


def test_a_logistic_fit_finds_the_true_odds():
    random = np.random.default_rng(0)
    values = random.normal(3, 2, 5000)
    right = random.random(5000) < 1 / (1 + np.exp(-(0.8 * values - 2)))
    fitted = fit_confidence({"x": values}, right)
    assert fitted.linear == pytest.approx([0.8, -2], abs=0.12)


def test_reasons_name_the_evidence_that_sets_a_row_apart():
    weights = np.array([2, 1, 5, 9], np.float32)
    network = Network(
        ["count.a", "count.b", "pair_usage.c"], weights, np.zeros((0, 4)), np.zeros(0)
    )
    features = dict(zip(network.names, np.array([[3, 1, 1], [1, 0, 2], [0, 1, 1]]), strict=True))
    inputs = matrix(features, network.names)
    assert network.reasons(inputs, 0, np.array([1, 2])) == {"pair usage": -5.0, "count": 4.0}
