"""Score `translate` on every gold file.

    python benchmarks/accuracy.py STORE GOLD_FOLDER [--only paper|dev|test|shipped] [--save FILE]

paper    the 2019 paper's methods on the two dev files that name lemmas
dev      `best`, cross-validated: refitted on this store, each item scored by weights without it
test     `best` with the shipped weights on the test files, to which nothing is fitted
shipped  the shipped weights on the dev files, to see how they carry over to another store

--save writes the weights of the `dev` run. The shipped ones are cotrans/translate/weights.json.
"""

import argparse
from pathlib import Path

from cotrans.evaluate.gold import languages_of, read_gold
from cotrans.evaluate.scores import evaluate, score, table
from cotrans.store import Store
from cotrans.training.trainer import refit
from cotrans.translate import PAPER_METHODS
from cotrans.translate.ranker import write_weights

FOLDS = 4
GIVEN = "collocations-en-es terms-en-es fertile-en-es phrasal-verbs-en-es compositionality-en"
OURS = """combinations-en-es fused-en-es single-en-es typed-en-es typed-es-en longer-en-es
context-en-es compositionality-en"""
TESTS = "europhras-en-es phrasal-verbs-en-es compositionality-en"


def read_golds(folder, names, part="dev"):
    paths = [folder / f"{name}.{part}.tsv" for name in names.split()]
    return [read_gold(path, *languages_of(path, None, None)) for path in paths]


def dev_golds(folder):
    return read_golds(folder, GIVEN) + read_golds(Path(__file__).parent / "data", OURS)


def show(gold, scores):
    print("", gold.path, *table(scores), sep="\n", flush=True)


def cross_validate(model, golds, saved):
    weights, results = refit(model, golds, FOLDS)
    sure = []
    for gold, found in zip(golds, results, strict=True):
        show(gold, scores := score(gold, found, "best"))
        if share := getattr(scores[-1], "confident", 0):
            sure.append((share * len(found), scores[-1].confident_accuracy))
    size = sum(count for count, _ in sure)
    right = sum(count * accuracy for count, accuracy in sure) / size
    print(f"\nAll files: {size:.0f} answers with confidence .9 or more, {right:.1%} right")
    if saved:
        write_weights(weights, saved)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("gold", type=Path)
    parser.add_argument("--only", choices=["paper", "dev", "test", "shipped"], action="append")
    parser.add_argument("--save", type=Path)
    arguments = parser.parse_args()
    parts = arguments.only or ["paper", "dev", "test"]
    model, golds = Store(arguments.store).model_folder("en", "es"), dev_golds(arguments.gold)
    if "paper" in parts:
        for gold in golds[:2]:
            show(gold, evaluate(gold, model, PAPER_METHODS))
    if "dev" in parts:
        cross_validate(model, golds, arguments.save)
    for part, some in (("test", read_golds(arguments.gold, TESTS, "test")), ("shipped", golds)):
        for gold in some if part in parts else []:
            show(gold, evaluate(gold, model, ["best"]))


if __name__ == "__main__":
    main()
