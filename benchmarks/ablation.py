"""Cross-validate the ranker without each kind of evidence in turn.

python benchmarks/ablation.py STORE GOLD_FOLDER

Prints the held-out log loss an example (lower is better), and the share of examples whose
first answer is right, over all files and both directions.
"""

import argparse
from collections.abc import Collection
from pathlib import Path

import numpy as np
from accuracy import dev_golds

from cotrans.store import Store
from cotrans.training.optimizer import Schedule, fit_networks, held_out_scores
from cotrans.training.trainer import Trainer
from cotrans.translate.ranker import read_weights

FOLDS = 3


def cross_validated(trainer: Trainer, without: Collection[str]) -> np.ndarray:
    totals = np.zeros(3)
    for held_out in range(FOLDS):
        seen = [
            batch for fold, batch in trainer.batches + trainer.entry_batches if fold != held_out
        ]
        networks = fit_networks(seen, trainer.names, Schedule(members=2), without)
        totals += sum(
            held_out_scores(networks, each) for f, each in trainer.batches if f == held_out
        )
    return totals[:2] / totals[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("gold", type=Path)
    arguments = parser.parse_args()
    golds = dev_golds(arguments.gold)
    folder = Store(arguments.store).model_folder(golds[0].source, golds[0].target)
    trainer = Trainer(folder, golds, FOLDS, read_weights())
    loss, accuracy = whole = cross_validated(trainer, ())
    print(f"{'all evidence':<26} loss {loss:.3f}  right {accuracy:.3f}", flush=True)
    for kind in sorted({name.split(".")[0] for names in trainer.names.values() for name in names}):
        loss, accuracy = cross_validated(trainer, [kind]) - whole
        print(f"without {kind:<18} loss {loss:+.3f} right {accuracy:+.3f}", flush=True)


if __name__ == "__main__":
    main()
