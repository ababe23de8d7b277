"""Fit the weights of `check`, and write cotrans/check/weights.json.

    python benchmarks/fit_check.py STORE --en FILE... --es FILE...

The files are labelled lists and right prose, as for check.py. The prose must not be part of the
store's corpus. One set of weights serves every language.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from check import is_accepted, labelled, prose
from scipy.optimize import minimize

import cotrans
from cotrans.check.ranking import REASONS, WEIGHTS, probabilities
from cotrans.formats.documents import text_document

# A listed text counts as this many pairs of prose.
LISTED_WEIGHT, PENALTY = 5.0, 3.0


def examples(checker, document, wordings, weight):
    """Yield each pair's kind, its alternatives' features, which of them are right, and a weight."""
    for occurrences in checker.occurrences(checker.sentences(document)):
        for sentence, link, pair, kinds in occurrences:
            for alternatives in filter(None, kinds):
                rewriter, text = checker.rewriter, sentence.text
                edits = (rewriter.edits(sentence, link, pair, each) for each in alternatives)
                right = [
                    is_accepted(rewriter.apply(text, 0, len(text), e), wordings) for e in edits
                ]
                rows = list(alternatives.values())
                if any(right) or not wordings:
                    yield type(rows[0]), (np.array(rows, float), np.array(right), weight)


def fit(found):
    """Maximise the likelihood of the right alternatives, or else of keeping the pair."""
    rows = np.vstack([features for features, _, _ in found])
    penalties = PENALTY * rows.var(axis=0)

    def loss(weights):
        total, gradient = penalties @ weights**2, 2 * penalties * weights
        for features, right, weight in found:
            scores = features @ weights
            wanted = np.logaddexp.reduce(scores[right]) if right.any() else 0.0
            total += weight * (np.logaddexp.reduce(scores, initial=0) - wanted)
            gradient += (
                weight * (probabilities(scores) - right * np.exp(scores - wanted)) @ features
            )
        return total, gradient

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    for lang in ("en", "es"):
        parser.add_argument(f"--{lang}", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    model, by_kind = cotrans.load(arguments.store), defaultdict(list)
    for lang in ("en", "es"):
        for path in getattr(arguments, lang):
            if ".test." in path.name:
                parser.error(f"{path} is for reporting.")
            texts = (
                [(text_document(text, lang), own, LISTED_WEIGHT) for text, own in labelled(path)]
                if path.suffix == ".tsv"
                else [(prose(path, lang), [], 1.0)]
            )
            for text in texts:
                for kind, example in examples(model.checker(lang), *text):
                    by_kind[kind].append(example)
    weights = {
        REASONS[kind]: dict(zip(kind._fields, fit(found).round(3).tolist(), strict=True))
        for kind, found in by_kind.items()
    }
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
