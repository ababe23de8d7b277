"""The method `best`: propose, rank, search and word, for a batch of phrases at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.chart_parser import ChartParser
from cotrans.translate.analysis.glossary_index import given_words
from cotrans.translate.candidates.words import look_up
from cotrans.translate.decoder import Answer, Search
from cotrans.translate.evidence import candidate_for, confidence_features, reasons_for
from cotrans.translate.generation.realizer import Realizer
from cotrans.translate.phrase import Given, Phrase, UnreadableError, Word, root_of, top_dependent
from cotrans.translate.phrase_batch import PhraseBatch
from cotrans.translate.ranker import Weights, add_compositionality, gather_evidence, rank
from cotrans.translate.results import Candidate

# A name is copied unless the lexicon is this sure of a translation.
NAME_TRUST = 0.4


class Outcome(NamedTuple):
    candidates: list[Candidate]
    compositionality: float | None


class Best:
    def __init__(
        self, wording: Realizer, source: ChartParser, target: ChartParser, weights: Weights
    ) -> None:
        self.wording, self.direction, self.weights = wording, wording.direction, weights
        self.source, self.target = source, target

    def settle(self, phrase: Phrase) -> Phrase:
        """Give its translation to each word that the corpora cannot translate."""
        model = self.direction.source
        for word in phrase:
            if word.given or self._is_translatable(word):
                continue
            listed = model.dictionary.lookup(word.lemma)
            if entry := max(listed, key=lambda entry: entry.pos == word.pos, default=None):
                words = given_words(self.target, entry.target, word.pos)
                word.given = Given(entry.target, "dictionary", words)
            elif word.pos == "PROPN":
                word.given = Given(
                    word.typed if word.typed.lower() != word.typed else word.lemma, "copy"
                )
            else:
                near = self.source.senses.near_spellings(word.typed.lower())
                advice = f" Did you mean {', '.join(near)}?" if near else ""
                raise UnreadableError(f"Too rare to translate: {word.typed!r}.{advice}", near)
            word.id = MISSING
        return phrase

    def _is_translatable(self, word: Word) -> bool:
        model = self.direction.source
        if word.id == MISSING:
            return False
        if word.pos == "PROPN":
            return bool((look_up(model, np.array([word.id]), 1).trust >= NAME_TRUST).any())
        starts, kin = model.lexicon.starts, model.derivations[word.id, 0]
        return bool(starts[word.id + 1] > starts[word.id] or (kin >= 0 and " " in word.lemma))

    def context_vectors(
        self, phrases: Sequence[Phrase], contexts: Sequence[str | None]
    ) -> np.ndarray:
        """Return (phrases, dim): the usage vector of each context, less the phrase's own words."""
        usage, tokenizer = self.direction.source.usage, self.source.tokenizer
        vectors = np.zeros((len(phrases), usage.arrays.topics.shape[1]), np.float32)
        for vector, phrase, context in zip(vectors, phrases, contexts, strict=True):
            if context:
                typed = [
                    w for w in tokenizer.words(context) if w.senses and not tokenizer.is_function(w)
                ]
                own = {word.typed.lower() for word in phrase}
                ids = [word.senses[0].id for word in typed if word.lower not in own]
                vector[:] = usage.of_text(np.array(ids, int))
        return vectors

    def translate(
        self, phrases: Sequence[Phrase], contexts: Sequence[str | None], top: int, explain: bool
    ) -> list[Outcome]:
        forest = PhraseBatch(self.direction, phrases)
        evidence = gather_evidence(forest)
        literal = add_compositionality(evidence, self.weights["literal"]).tolist()
        ranked = rank(forest, evidence, self.weights, self.context_vectors(phrases, contexts))
        search = Search(forest, ranked)
        found = [search.answers(at, phrase, top) for at, phrase in enumerate(phrases)]
        confidences = iter(self._confidences([answer for answers in found for answer in answers]))
        by_node = {
            int(node): round(own, 3) for node, own in zip(forest.dependents, literal, strict=True)
        }
        outcomes = []
        for offset, phrase, answers in zip(forest.offsets, phrases, found, strict=False):
            worded: dict[str, Candidate] = {}
            for answer, confidence in zip(answers, confidences, strict=False):
                if len(worded) < top:
                    candidate = self._candidate(phrase, search.words(phrase, answer), answer.score)
                    candidate.confidence = round(confidence, 3)
                    if explain and answer.row != MISSING:
                        candidate.reasons = reasons_for(answer.row, evidence, ranked, self.weights)
                    worded.setdefault(candidate.text, candidate)
            candidates = sorted(worded.values(), key=lambda candidate: -candidate.score)
            top_link = top_dependent(phrase)
            nodes = (offset + place for place, word in enumerate(phrase) if word is top_link)
            outcomes.append(Outcome(candidates, by_node.get(next(nodes, MISSING))))
        return outcomes

    def _confidences(self, answers: list[Answer]) -> list[float]:
        scores = np.array([answer.score for answer in answers])
        questions = np.array([len(answer.chosen) for answer in answers])
        logits = self.weights["confidence"](confidence_features(scores, questions))
        # With nothing ranked, an answer is a copy or a dictionary's first entry: an even chance.
        return np.where(questions == 0, 0.5, 1 / (1 + np.exp(-np.maximum(logits, -30)))).tolist()

    def _candidate(self, phrase: Phrase, target: list[Word | None], score: float) -> Candidate:
        for word in target:
            if word and word.given:
                _take_given(word, word.given)
            elif word and word.relation in ("amod", "compound"):
                self._mend_adjective(word, target[word.head])
        text = self.wording.text(phrase, target)
        return candidate_for(self.direction.target, target, text, float(np.exp(score)))

    def _mend_adjective(self, word: Word, head: Word | None) -> None:
        """A tagger may leave "prematura" as a lemma, even a noun's, beside "prematuro"."""
        grammar, inflector = self.target.grammar, self.wording.inflector
        if not (grammar.agreement and head and inflector.is_feminine(head.id, head.lemma)):
            return
        for sense in self.target.senses.of(word.lemma.lower()):
            feminine = grammar.regular("feminine", sense.lemma)
            if sense.pos == "ADJ" and sense.lemma != feminine == word.lemma:
                word.lemma, word.pos = sense.lemma, "ADJ"
                return


def _take_given(word: Word, given: Given) -> None:
    head = given.words[root_of(given.words)] if given.words else Word(MISSING, given.text, word.pos)
    word.id, word.lemma, word.pos = head.id, head.lemma, head.pos
