"""The one ranker. An answer's log-odds is the sum of its parts' scores.

The parts are its analysis, the target pair for each link, and the option for each word that has no
link. A small network scores each kind. All of an expression's answers share one softmax, in which
"none of these" has the log-odds 0.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cotrans.errors import CotransError
from cotrans.translate.candidates.option import KINDS
from cotrans.translate.candidates.options import Options, TargetPairs, find_options
from cotrans.translate.candidates.pairs import MOST_OPTIONS, propose_pairs
from cotrans.translate.columns import Features, members
from cotrans.translate.features.analyses import analysis_features
from cotrans.translate.features.pairs import pair_features
from cotrans.translate.features.words import word_features
from cotrans.translate.field_scores import field_scores
from cotrans.translate.network import Network, matrix
from cotrans.translate.phrase_batch import PhraseBatch

SHIPPED = Path(__file__).with_name("weights.json")
PARTS = ("analysis", "word", "pair")
NETWORKS = (*PARTS, "wording", "compositionality", "confidence")
Weights = dict[str, Network]
_REFIT = "Make them again with: cotrans refit"


def read_weights(path: Path = SHIPPED) -> Weights:
    try:
        saved = json.loads(path.read_bytes())
        weights = {name: Network.from_json(network) for name, network in saved.items()}
        if "pair" not in weights:
            raise KeyError("pair")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CotransError(
            f"{path} holds no ranker's weights. Make it with: cotrans refit"
        ) from error
    return weights


def checked(weights: Weights) -> Weights:
    """Refuse weights for features that this version does not compute."""
    shipped = read_weights()
    if any(n not in weights or set(weights[n].names) - set(shipped[n].names) for n in NETWORKS):
        raise CotransError(f"These weights were fitted by another version of cotrans. {_REFIT}")
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    saved = json.dumps({name: weights[name].as_json() for name in NETWORKS}, separators=(",", ":"))
    path.write_text(saved.replace('],"', '],\n"') + "\n")


@dataclass
class Parts:
    """All the parts that a batch's answers may be made of, with their features by kind.

    They are numbered in one sequence: the analyses, then `lone`, then `pairs`.
    """

    batch: PhraseBatch
    options: Options
    lone: np.ndarray  # the rows of `options` for the nodes that have no link
    pairs: TargetPairs
    features: dict[str, Features]
    inputs: dict[str, np.ndarray] = field(default_factory=dict)  # as `scores` last saw them

    @property
    def offsets(self) -> dict[str, int]:
        size = len(self.batch.analyses)
        return {"analysis": 0, "word": size, "pair": size + len(self.lone)}

    def scores(self, weights: Weights) -> np.ndarray:
        self.inputs = {kind: matrix(self.features[kind], weights[kind].names) for kind in PARTS}
        scores = np.concatenate([weights[kind].of_matrix(self.inputs[kind]) for kind in PARTS])
        own = self.batch.direction.field
        return scores + field_scores(self, own, own.target) if own and own.target else scores


def find_parts(batch: PhraseBatch, contexts: np.ndarray) -> Parts:
    """`contexts` is (analyses, dim): the usage vector of each one's sentence, or zeros."""
    options = find_options(batch)
    words = word_features(batch, options, contexts)
    pairs = propose_pairs(batch, options)
    lone, _ = members(options.starts, batch.lone, MOST_OPTIONS)
    features = {
        "analysis": analysis_features(batch),
        "word": {name: column[lone] for name, column in words.items()}
        | {"kind.fused": options.kinds[lone] >= KINDS.index("compound")},
        "pair": pair_features(batch, options, pairs, words),
    }
    return Parts(batch, options, lone, pairs, features)


def log_shares(logits: np.ndarray, owners: np.ndarray, size: int) -> np.ndarray:
    """Return a softmax within each group, in which "none of these" has the logit 0."""
    peaks = np.zeros(size)
    np.maximum.at(peaks, owners, logits)
    totals = np.bincount(owners, np.exp(logits - peaks[owners]), size) + np.exp(-peaks)
    return logits - (peaks + np.log(totals))[owners]
