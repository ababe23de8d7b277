"""Fit the weights that rank terms, and write cotrans/terminology/termhood.json.

    python benchmarks/fit_termhood.py STORE SUBJECTS

SUBJECTS is what subjects.py writes, from the sample that STORE was built on. data/termhood.dev.tsv
has 600 of each subject's candidates, drawn at random within three bands of frequency, and
model-labelled: would a glossary of the subject list it? Names and free combinations are no terms.
This prints F1 at several thresholds of the log-odds, with each subject left out of the fit in turn.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from subjects import SUBJECTS, rows_of

from cotrans.formats.documents import Document, read_documents
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.terminology.candidates import content_words
from cotrans.terminology.extraction import named_candidates
from cotrans.terminology.phrases import PhraseCounts
from cotrans.terminology.reference import Reference
from cotrans.terminology.termhood import WEIGHTS, features_by_kind

LABELS = Path(__file__).parent / "data" / "termhood.dev.tsv"
BANDS = [2, 4]
# Excerpts teach what a shorter text looks like: the share of the paragraphs, and how many to take.
EXCERPTS = {8: 3, 64: 8}
INVERSE_PENALTY = 0.03
LEAST_KNOWN_TERM = 10


class HeldOut(Reference):
    """The corpus without a subject's articles, since a client's texts are not in it either."""

    def __init__(self, model, counts):
        super().__init__(model)
        self.own_words, self.own_pairs = Counter(), Counter()
        for phrase, seen in counts.phrases.items():
            lemmas = [Reference._word(self, word).lemma for word in content_words(phrase)]
            self.own_words.update(lemmas * seen.count)
            self.own_pairs.update(list(map(frozenset, pairwise(lemmas))) * seen.count)

    def _word(self, word):
        known = super()._word(word)
        left = max(1 - self.own_words[known.lemma] / max(known.total, 1), 0)
        return known._replace(common=int(known.common * left), as_name=int(known.as_name * left))

    def _linked(self, head, dependent, as_name):
        pair = super()._linked(head, dependent, as_name)
        own = self.own_pairs[frozenset((head, dependent))]
        return pair._replace(occurrences=max(pair.occurrences - own, 0))

    def is_known_term(self, words):
        return super().is_known_term(words) and self.count(words) >= LEAST_KNOWN_TERM


def excerpts(documents):
    paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
    for parts, taken in EXCERPTS.items():
        size = len(paragraphs) // parts
        for number in range(taken):
            start = number * len(paragraphs) // taken
            yield [Document("excerpt", paragraphs[start : start + size])]


def stands_for(named, labels):
    """Return how many candidates of its band each labelled one stands for."""
    bands = {each.headword.text: np.digitize(each.candidate.count, BANDS) for each in named}
    drawn = {text: band for text, band in bands.items() if text in labels}
    sizes, drawn_sizes = Counter(bands.values()), Counter(drawn.values())
    return {text: sizes[band] / drawn_sizes[band] for text, band in drawn.items()}


def examples(model, folder, labels):
    """Yield each labelled candidate's kind, features, label and weight, and if it is no excerpt."""
    documents = list(read_documents(folder, model.lang))
    whole = PhraseCounts(documents, model.lang)
    reference, weights = HeldOut(model, whole), None
    for counts in (whole, *(PhraseCounts(each, model.lang) for each in excerpts(documents))):
        named = named_candidates(counts, reference)[0]
        weights = weights or stands_for(named, labels)
        named = [each for each in named if each.headword.text in weights]
        for kind, (places, features) in features_by_kind(named, counts, reference).items():
            for row, place in enumerate(places):
                text = named[place].headword.text
                own = {name: float(column[row]) for name, column in features.items()}
                yield kind, own, labels[text], weights[text], counts is whole


def fit(rows):
    """Return a weight for each feature, as it is before scaling."""
    _, features, labels, weights, _ = zip(*rows, strict=True)
    scaler = StandardScaler()
    scaled = scaler.fit_transform([list(each.values()) for each in features])
    regression = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
    regression.fit(scaled, labels, np.divide(weights, np.mean(weights)))
    slopes = regression.coef_[0] / scaler.scale_
    found = dict(zip(features[0], slopes.round(3).tolist(), strict=True))
    return found | {"bias": round(regression.intercept_[0] - slopes @ scaler.mean_, 3)}


def fit_kinds(by_subject):
    rows = [row for own in by_subject for row in own]
    return {kind: fit([row for row in rows if row[0] == kind]) for kind in ("word", "phrase")}


def f1(rows, fitted, thresholds):
    scores, labels, weights = np.array(
        [
            (sum(fitted[kind][name] * value for name, value in features.items()), label, weight)
            for kind, features, label, weight, is_whole in rows
            if is_whole
        ]
    ).T
    listed = scores >= thresholds[:, None]
    return 2 * (listed @ (labels * weights)) / (listed @ weights + labels @ weights)


def cross_validate(by_subject):
    thresholds = np.arange(-2, 0.1, 0.25)
    figures = {
        subject: f1(own, fit_kinds(e for e in by_subject.values() if e is not own), thresholds)
        for subject, own in by_subject.items()
    }
    figures |= {"mean": np.mean(list(figures.values()), axis=0)}
    for name, row in ({"threshold": thresholds} | figures).items():
        print(name, *(f"{value:.3f}" for value in row), sep="\t")


def all_examples(store, subjects):
    labels, langs = defaultdict(dict), {row["subject"]: row["lang"] for row in rows_of(SUBJECTS)}
    for row in rows_of(LABELS):
        labels[row["subject"]][row["candidate"]] = int(row["is_term"])
    for subject, own in labels.items():
        lang = langs[subject]
        model = MonolingualModel.exported(store.model_folder(lang), lang)
        yield subject, list(examples(model, subjects / subject / lang, own))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Store)
    parser.add_argument("subjects", type=Path)
    arguments = parser.parse_args()
    by_subject = dict(all_examples(arguments.store, arguments.subjects))
    cross_validate(by_subject)
    WEIGHTS.write_text(json.dumps(fit_kinds(by_subject.values()), indent=2) + "\n")


if __name__ == "__main__":
    main()
