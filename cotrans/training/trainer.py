"""Fit the ranker's weights to gold files, and score them by cross-validation."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from cotrans.errors import CotransError
from cotrans.evaluate.gold import COMPOSITIONALITY, Gold
from cotrans.evaluate.scores import translate_items
from cotrans.progress import progress_bar
from cotrans.training.examples import Folds, TrainingExample, entry_examples, gold_examples
from cotrans.training.labels import label
from cotrans.training.optimizer import Batch, Schedule, fit_networks
from cotrans.training.regression import (
    Contest,
    Ratings,
    fit_compositionality,
    fit_confidence,
    fit_wording,
)
from cotrans.translate import Translation, Translator
from cotrans.translate.best import Question, Ranking, confidence_features, worded_answers
from cotrans.translate.network import Network, matrix
from cotrans.translate.ranker import Weights, read_weights
from cotrans.translate.wordings import FEWEST_WORDS, find_rivals

BATCH_SIZE, FEWEST_EXAMPLES, FEWEST_CONTESTS = 32, 50, 20
# Training searches more widely than translating does, to meet more wrong answers.
TRAINING_BEAM = 40
NO_FOLD = -1


def refit(
    folder: Path, golds: Sequence[Gold], folds: int
) -> tuple[Weights, list[list[Translation]]]:
    """Return weights fitted to all items, and each file's cross-validated results."""
    if len({frozenset([gold.source, gold.target]) for gold in golds}) > 1:
        raise CotransError("The gold files are for several pairs of languages. Give one pair's.")
    trainer = Trainer(folder, golds, folds, read_weights())
    by_fold = []
    with progress_bar("refit", total=folds + 1, unit="fits") as bar:
        for fold in [*range(folds), NO_FOLD]:
            by_fold.append(trainer.fit(Schedule(), fold))
            bar.update()
    contests = [each for fold in range(folds) for each in trainer.contests(by_fold[fold], fold)]
    for fold, weights in zip([*range(folds), NO_FOLD], by_fold, strict=True):
        if len(own := [each for each in contests if each.fold != fold]) >= FEWEST_CONTESTS:
            weights["wording"] = fit_wording(own)
    results = trainer.cross_validate(by_fold[:-1])
    return by_fold[-1] | {"confidence": trainer.calibrate(results)}, results


class Trainer:
    """Holds every example's features, so that fitting again costs little.

    The `start` weights choose which answers to a long phrase are looked at. They also stay, where
    no file has labels to replace them (compositionality, and wordings in a model without an index).
    """

    def __init__(self, folder: Path, golds: Sequence[Gold], folds: int, start: Weights) -> None:
        self.golds, self.start = golds, start
        first, second = golds[0].source, golds[0].target
        self.translators = {
            first: Translator(folder, first, second),
            second: Translator(folder, second, first),
        }
        self.directions = {lang: each.direction for lang, each in self.translators.items()}
        by_words = Folds(self.directions, folds)
        self.item_folds = [[by_words.of_item(gold, item) for item in gold.items] for gold in golds]
        self.ratings = [
            Ratings(gold, self.directions[gold.source], own, start)
            for gold, own in zip(golds, self.item_folds, strict=True)
            if gold.kind == COMPOSITIONALITY
        ]
        self.names: dict[str, list[str]] = {}
        examples = gold_examples(golds, self.directions, by_words)
        self.batches = self._batches(examples)
        self._long = [e for e in examples if len(e.text.replace("-", " ").split()) >= FEWEST_WORDS]
        if (size := sum(len(batch.weights) for _, batch in self.batches)) < FEWEST_EXAMPLES:
            raise CotransError(
                f"Only {size} gold translations have words that this store knows, and fitting "
                f"takes at least {FEWEST_EXAMPLES}. Give more gold files, or a larger store."
            )
        self.entry_batches = self._batches(entry_examples(self.directions, by_words, examples))

    def _batches(self, examples: list[TrainingExample]) -> list[tuple[int, Batch]]:
        groups = defaultdict(list)
        for example in examples:
            if question := example.question(self.directions[example.source]):
                groups[example.fold, example.source].append((example, question))
        batches = []
        for (fold, _), own in groups.items():
            Random(0).shuffle(own)
            batches += [
                (fold, self._batch(own[at : at + BATCH_SIZE]))
                for at in range(0, len(own), BATCH_SIZE)
            ]
        return batches

    def _batch(self, asked: list[tuple[TrainingExample, Question]]) -> Batch:
        examples, questions = zip(*asked, strict=True)
        direction = self.directions[examples[0].source]
        ranking = Ranking(direction, questions, self.start, TRAINING_BEAM)
        labels = [
            label(example, list(map(ranking.decoder.choice, answers)), direction)
            for example, answers in zip(examples, ranking.answers, strict=True)
        ]
        answers = [answer for own in ranking.answers for answer in own]
        members = [(number, part) for number, answer in enumerate(answers) for part in answer.parts]
        self.names = {kind: list(features) for kind, features in ranking.parts.features.items()}
        # Many of a dictionary's phrases are idioms, which teach nothing of combining words.
        weights = [
            e.weight * (any(own) or not e.is_entry) for e, own in zip(examples, labels, strict=True)
        ]
        return Batch(
            {kind: matrix(ranking.parts.features[kind], own) for kind, own in self.names.items()},
            np.array(members, np.int32).reshape(-1, 2).T,
            np.repeat(np.arange(len(examples)), list(map(len, labels))),
            np.array([right for own in labels for right in own], bool),
            np.array(weights),
        )

    def fit(
        self, schedule: Schedule, held_out: int = NO_FOLD, without: Collection[str] = ()
    ) -> Weights:
        batches = [batch for fold, batch in self.batches + self.entry_batches if fold != held_out]
        weights = self.start | fit_networks(batches, self.names, schedule, without)
        if self.ratings:
            weights["compositionality"] = fit_compositionality(self.ratings, held_out)
        return weights

    def contests(self, weights: Weights, held_out: int) -> Iterator[Contest]:
        """Yield the rival wordings of a fold's long examples, by weights that never saw them."""
        for lang, direction in self.directions.items():
            own = (each for each in self._long if (each.source, each.fold) == (lang, held_out))
            asked = [(each, question) for each in own if (question := each.question(direction))]
            if not asked:
                continue
            ranking = Ranking(direction, [question for _, question in asked], weights)
            worded = [worded_answers(ranking, number, 1, None) for number in range(len(asked))]
            for number, places, features in find_rivals(worded, direction):
                rivals = [worded[number][place] for place in places]
                right = label(asked[number][0], [each.choice for each in rivals], direction)
                if any(right) and not all(right):
                    logits = np.log([each.chance for each in rivals])
                    yield Contest(held_out, features, logits, np.array(right))

    def cross_validate(self, by_fold: Sequence[Weights]) -> list[list[Translation]]:
        """Return each file's results, every item translated by the weights that never saw it."""
        results = []
        for gold, folds in zip(self.golds, self.item_folds, strict=True):
            translator, found = self.translators[gold.source], dict[int, Translation]()
            for fold, translator.weights in enumerate(by_fold):
                places = [place for place, own in enumerate(folds) if own == fold]
                items = [gold.items[place] for place in places]
                found |= zip(places, translate_items(translator, items, "best"), strict=True)
            results.append([found[place] for place in range(len(folds))])
        return results

    def calibrate(self, results: list[list[Translation]]) -> Network:
        """Fit the confidence to held-out first answers, and put it into them."""
        firsts = [
            (result.candidates[0], gold.is_right(item, result.candidates[0]))
            for gold, found in zip(self.golds, results, strict=True)
            if gold.kind != COMPOSITIONALITY
            for item, result in zip(gold.items, found, strict=True)
            if result.candidates
        ]
        candidates, right = zip(*firsts, strict=True)
        features = confidence_features(candidates)
        network = (
            fit_confidence(features, np.array(right))
            if len(set(right)) > 1
            else self.start["confidence"]
        )
        for candidate, logit in zip(candidates, network(features).tolist(), strict=True):
            candidate.confidence = 1 / (1 + np.exp(-logit))
        return network
