"""Fit the ranker's weights to gold files, and score them by cross-validation."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

import numpy as np

from cotrans.errors import CotransError
from cotrans.evaluate.gold import COMPOSITIONALITY, Gold
from cotrans.evaluate.scores import translate_items
from cotrans.progress import progress_bar
from cotrans.training.examples import (
    Example,
    exercises_for,
    fold_of,
    label,
    lesson_for,
    read_phrase,
)
from cotrans.training.optimizer import Batch, Schedule, fit_linear, fit_networks, fit_ridge
from cotrans.translate import Translation, Translator
from cotrans.translate.columns import Features
from cotrans.translate.evidence import confidence_features
from cotrans.translate.network import Network
from cotrans.translate.phrase_batch import PhraseBatch
from cotrans.translate.ranker import (
    Weights,
    add_compositionality,
    context_features,
    gather_evidence,
    read_weights,
    score,
)

LESSON_SIZE, FEWEST_EXERCISES = 32, 50
NO_FOLD = -1


def refit(
    folder: Path, golds: Sequence[Gold], folds: int
) -> tuple[Weights, list[list[Translation]]]:
    """Return weights fitted to all items, and each file's cross-validated results."""
    if len({frozenset([gold.source, gold.target]) for gold in golds}) > 1:
        raise CotransError("The gold files are for several pairs of languages. Give one pair's.")
    course = Trainer(folder, golds, folds, read_weights())
    by_fold = []
    with progress_bar("refit", total=folds + 1, unit="fits") as bar:
        for fold in [*range(folds), NO_FOLD]:
            by_fold.append(course.fit(Schedule(), fold))
            bar.update()
    results = course.cross_validate(by_fold[:-1])
    return by_fold[-1] | {"confidence": course.calibrate(results)}, results


class Trainer:
    """Gold files with all their evidence gathered, so that fitting again costs little.

    A part that no file has labels for (compositionality, context) keeps its weights from `start`.
    """

    def __init__(self, folder: Path, golds: Sequence[Gold], folds: int, start: Weights) -> None:
        self.golds, self.folds, self.start = golds, folds, start
        first, second = golds[0].source, golds[0].target
        self.translators = {
            first: Translator(folder, first, second, start),
            second: Translator(folder, second, first, start),
        }
        self.item_folds = [
            [fold_of(self.translators[gold.source], gold, item, folds) for item in gold.items]
            for gold in golds
        ]
        self.rated = [
            self._rated(gold, own)
            for gold, own in zip(golds, self.item_folds, strict=True)
            if gold.kind == COMPOSITIONALITY
        ]
        self.names: dict[str, list[str]] = {}
        self.lessons: list[tuple[int, Batch]] = []
        self.contextual: list[tuple[int, Translator, list[Example]]] = []
        self._gather()

    def _gather(self) -> None:
        groups = defaultdict(list)
        for gold, folds in zip(self.golds, self.item_folds, strict=True):
            both = self.translators[gold.source], self.translators[gold.target]
            for item, fold in zip(gold.items, folds, strict=True):
                found = () if gold.kind == COMPOSITIONALITY else exercises_for(gold, item, *both)
                for translator, exercise in found:
                    groups[fold, translator, bool(exercise.context)].append(exercise)
        if (size := sum(len(v) for k, v in groups.items() if not k[2])) < FEWEST_EXERCISES:
            raise CotransError(
                f"Only {size} gold translations have words that this store knows, and fitting "
                f"takes at least {FEWEST_EXERCISES}. Give more gold files, or a larger store."
            )
        literal = self._fit_literal(NO_FOLD)
        for (fold, translator, has_context), exercises in groups.items():
            if has_context:
                self.contextual.append((fold, translator, exercises))
                continue
            Random(0).shuffle(exercises)
            for start in range(0, len(exercises), LESSON_SIZE):
                some = exercises[start : start + LESSON_SIZE]
                forest = PhraseBatch(translator.direction, [exercise.phrase for exercise in some])
                add_compositionality(evidence := gather_evidence(forest), literal)
                self.names = {kind: list(p.features) for kind, p in evidence.proposals.items()}
                self.lessons.append((fold, lesson_for(forest, evidence, some)))

    def _rated(self, gold: Gold, folds: list[int]) -> tuple[Features, np.ndarray, np.ndarray]:
        """Return a file's features, its ratings as standard scores, and their folds."""
        translator = self.translators[gold.source]
        phrases = [read_phrase(translator, item.expression) for item in gold.items]
        tables, places = [], []
        for start in range(0, len(phrases), LESSON_SIZE):
            forest = PhraseBatch(translator.direction, phrases[start : start + LESSON_SIZE])
            tables.append(gather_evidence(forest).literalness)
            places.append(start + forest.phrase_of[forest.heads])
        items = np.concatenate(places)
        ratings = np.array([item.literalness for item in gold.items])
        ratings = (ratings - ratings.mean()) / max(ratings.std(), 1e-9)
        return _stacked(tables), ratings[items], np.array(folds)[items]

    def _fit_literal(self, held_out: int) -> Network:
        if not self.rated:
            return self.start["literal"]
        tables, ratings, folds = zip(*self.rated, strict=True)
        # Files differ in how many idioms they hold, so each is compared only with itself.
        means = [{name: column.mean() for name, column in table.items()} for table in tables]
        features = {
            name: np.concatenate(
                [t[name] - m[name] + means[0][name] for t, m in zip(tables, means, strict=True)]
            )
            for name in tables[0]
        }
        # A file in which most ratings tie says little of their order.
        says = np.array([_untied(own) ** 2 + 1e-9 for own in ratings])
        shares = zip(folds, says / says.sum(), strict=True)
        weights = np.concatenate([(own != held_out) * share / len(own) for own, share in shares])
        return fit_ridge(features, 2 * np.concatenate(ratings) + 1, weights, penalty=0.25)

    def _fit_context(self, weights: Weights, held_out: int) -> Network:
        parts, asked = [], 0
        for fold, translator, exercises in self.contextual:
            if fold != held_out:
                phrases, _, _, contexts = zip(*exercises, strict=True)
                forest = PhraseBatch(translator.direction, phrases)
                add_compositionality(evidence := gather_evidence(forest), weights["literal"])
                vectors = translator.best.context_vectors(phrases, contexts)
                features = context_features(forest, evidence, score(evidence, weights), vectors)
                right = label(forest, evidence, exercises)[0]
                parts.append((features, evidence.column("questions") + asked, right))
                asked += forest.questions
        if not parts:
            return self.start["context"]
        tables, questions, rights = zip(*parts, strict=True)
        asked_by, right = np.concatenate(questions), np.concatenate(rights)
        return fit_linear(_stacked(tables), asked_by, right, penalty=0.3)

    def fit(
        self, schedule: Schedule, held_out: int = NO_FOLD, without: Collection[str] = ()
    ) -> Weights:
        lessons = [lesson for fold, lesson in self.lessons if fold != held_out]
        weights = self.start | fit_networks(lessons, self.names, schedule, without)
        weights["literal"] = self._fit_literal(held_out)
        return weights | {"context": self._fit_context(weights, held_out)}

    def translate_fold(self, fold: int, weights: Weights) -> dict[tuple[int, int], Translation]:
        """Translate a fold's items as a user would, by their file's and their own number."""
        results: dict[tuple[int, int], Translation] = {}
        for number, (gold, folds) in enumerate(zip(self.golds, self.item_folds, strict=True)):
            translator = self.translators[gold.source]
            translator.best.weights = weights
            places = [place for place, own in enumerate(folds) if own == fold]
            found = translate_items(translator, [gold.items[place] for place in places], "best")
            results |= {
                (number, place): result for place, result in zip(places, found, strict=True)
            }
        return results

    def cross_validate(self, by_fold: Sequence[Weights]) -> list[list[Translation]]:
        """Return each file's results, every item by the weights that never saw it."""
        results: dict[tuple[int, int], Translation] = {}
        for fold, weights in enumerate(by_fold):
            results |= self.translate_fold(fold, weights)
        return [[results[n, at] for at in range(len(g.items))] for n, g in enumerate(self.golds)]

    def calibrate(self, results: list[list[Translation]]) -> Network:
        """Fit the confidence to held-out answers, and put it into them."""
        firsts = [
            (
                result.candidates[0],
                gold.is_right(item, result.candidates[0]),
                PhraseBatch(translator.direction, [phrase]).questions,
            )
            for gold, found in zip(self.golds, results, strict=True)
            if gold.kind != COMPOSITIONALITY and (translator := self.translators[gold.source])
            for item, result in zip(gold.items, found, strict=True)
            if result.candidates and result.candidates[0].origin == "corpus"
            if (phrase := read_phrase(translator, item.expression))
        ]
        candidates, right, questions = zip(*firsts, strict=True)
        scores = np.log([max(candidate.score, 1e-5) for candidate in candidates])
        features = confidence_features(scores, np.array(questions))
        network = fit_linear(features, np.arange(len(right)), np.array(right), penalty=0.1)
        for candidate, logit in zip(candidates, network(features).tolist(), strict=True):
            candidate.confidence = 1 / (1 + np.exp(-logit))
        return network


def _untied(ratings: np.ndarray) -> float:
    """Return the chance that two ratings differ."""
    return 1 - np.sum((np.unique(ratings, return_counts=True)[1] / len(ratings)) ** 2)


def _stacked(tables: Sequence[Features]) -> Features:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
