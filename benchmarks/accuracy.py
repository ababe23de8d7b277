"""Score `translate` on every gold file.

    python benchmarks/accuracy.py STORE GOLD_FOLDER [--only PART] [--save FILE] [--answers FILE]

paper    the 2019 paper's methods on the two dev files that name lemmas
dev      `best`, cross-validated: refitted on this store, each item scored by weights without it
test     `best` with the shipped weights on the test files, to which nothing is fitted
shipped  the shipped weights on the dev files, to see how they carry over to another store

--save writes the weights of the `dev` run. The shipped ones are cotrans/translate/weights.json.
--answers writes that run's wrong answers as a table, for reading.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from cotrans.evaluate.gold import COMPOSITIONALITY, languages_of, read_gold
from cotrans.evaluate.scores import evaluate, score, table
from cotrans.store import Store
from cotrans.training.trainer import refit
from cotrans.translate import PAPER_METHODS
from cotrans.translate.ranker import write_weights

FOLDS = 4
GIVEN = """collocations-en-es terms-en-es thesaurus-en-es thesaurus-es-en fertile-en-es
phrasal-verbs-en-es compositionality-en"""
OURS = """combinations-en-es fused-en-es single-en-es typed-en-es typed-es-en longer-en-es
context-en-es everyday-en-es everyday-es-en compositionality-en"""
TESTS = "europhras-en-es phrasal-verbs-en-es compositionality-en"


def read_golds(folder, names, part="dev"):
    paths = [folder / f"{name}.{part}.tsv" for name in names.split()]
    return [
        read_gold(path, *languages_of(path, None, None), loose="thesaurus" in path.name)
        for path in paths
    ]


def dev_golds(folder):
    return read_golds(folder, GIVEN) + read_golds(Path(__file__).parent / "data", OURS)


def show(gold, scores):
    print("", gold.path.name, *table(scores), sep="\n", flush=True)


def show_kinds(gold, results):
    """Break a termbase's score down, and count the lone words that came back as a phrase."""
    with gold.path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        kinds = {row["expression"].casefold(): row["kind"] for row in rows}
    marks = defaultdict(list)
    for item, result in zip(gold.items, results, strict=True):
        first = result.candidates[:1]
        is_right = any(gold.is_right(item, each) for each in first)
        marks[kinds[item.expression.casefold()]].append(is_right)
        if " " not in item.expression and " " not in item.accepted[0][0]:
            marks["grown"].append(any(" " in each.text for each in first))
    print(
        "  ".join(
            f"{kind} {sum(own) / len(own):.3f} ({len(own)})" for kind, own in sorted(marks.items())
        )
    )


def report(golds, results, answers=None):
    wrong = []
    for gold, found in zip(golds, results, strict=True):
        show(gold, score(gold, found, "best"))
        if gold.loose:
            show_kinds(gold, found)
        wrong += [
            [
                gold.path.name,
                item.expression,
                " | ".join(c.text for c in result.candidates[:3]),
                " | ".join(map(" ".join, item.accepted)),
            ]
            for item, result in zip(gold.items, found, strict=True)
            if gold.kind != COMPOSITIONALITY
            and not any(gold.is_right(item, c) for c in result.candidates[:1])
        ]
    if answers:
        answers.write_text("".join("\t".join(row) + "\n" for row in wrong), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("gold", type=Path)
    parser.add_argument("--only", choices=["paper", "dev", "test", "shipped"], action="append")
    parser.add_argument("--save", type=Path)
    parser.add_argument("--answers", type=Path)
    arguments = parser.parse_args()
    parts = arguments.only or ["paper", "dev", "test"]
    model, golds = Store(arguments.store).model_folder("en", "es"), dev_golds(arguments.gold)
    if "paper" in parts:
        for gold in golds[:2]:
            show(gold, evaluate(gold, model, PAPER_METHODS))
    if "dev" in parts:
        weights, results = refit(model, golds, FOLDS)
        report(golds, results, arguments.answers)
        if arguments.save:
            write_weights(weights, arguments.save)
    for part, some in (("test", read_golds(arguments.gold, TESTS, "test")), ("shipped", golds)):
        for gold in some if part in parts else []:
            show(gold, evaluate(gold, model, ["best"]))


if __name__ == "__main__":
    main()
