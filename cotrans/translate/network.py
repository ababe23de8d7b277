"""A small scoring network: a linear part, beside one hidden layer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cotrans.translate.columns import Features


def matrix(features: Features, names: list[str]) -> np.ndarray:
    """Return (features + 1, n) in the order of the names; the last row is the bias's 1."""
    found = np.ones((len(names) + 1, len(next(iter(features.values())))), np.float32)
    for row, name in zip(found, names, strict=False):
        row[:] = features[name]
    return found


@dataclass
class Network:
    names: list[str]
    linear: np.ndarray  # (features + 1,)
    hidden: np.ndarray  # (units, features + 1)
    output: np.ndarray  # (units,)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Network":
        table = np.array([*saved["features"].values(), saved["bias"]], np.float32).T
        return cls(list(saved["features"]), table[0], table[1:], np.array(saved["output"], "f4"))

    def as_json(self) -> dict[str, Any]:
        """Each feature has its linear weight, and then one for each hidden unit."""
        *rows, bias = np.vstack([self.linear, self.hidden]).T.astype(float).round(4).tolist()
        features = dict(zip(self.names, rows, strict=True))
        return {
            "features": features,
            "bias": bias,
            "output": self.output.astype(float).round(4).tolist(),
        }

    def __call__(self, features: Features) -> np.ndarray:
        return self.of_matrix(matrix(features, self.names))

    def of_matrix(self, inputs: np.ndarray) -> np.ndarray:
        return self.linear @ inputs + self.output @ np.maximum(self.hidden @ inputs, 0)

    def reasons(self, inputs: np.ndarray, row: int, rivals: np.ndarray) -> dict[str, float]:
        """Return what each kind of evidence adds to a row's score, over its rivals' mean."""
        (names, members), own = self._kinds, inputs[:, row : row + 1]
        swapped = np.where(members, inputs[:, rivals].mean(axis=1)[:, None], own)
        gains = (self.of_matrix(own) - self.of_matrix(swapped)).tolist()
        ranked = sorted(zip(names, gains, strict=True), key=lambda each: -abs(each[1]))
        return {name: round(gain, 2) for name, gain in ranked}

    @cached_property
    def _kinds(self) -> tuple[list[str], np.ndarray]:
        """The kinds of evidence, and (features + 1, kinds): which one each feature is of."""
        kinds = np.array([name.partition(".")[0] for name in [*self.names, "bias"]])
        names = sorted(set(kinds[:-1].tolist()))
        return [name.replace("_", " ") for name in names], kinds[:, None] == names
