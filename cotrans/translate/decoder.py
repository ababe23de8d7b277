"""Find each analysis's best combinations of parts, in which all links agree on each word."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cotrans.translate.candidates.option import Option
from cotrans.translate.grammar import usual_relation
from cotrans.translate.phrase import ROOT, Phrase, is_counted
from cotrans.translate.ranker import Parts

BEAM, BRANCHES = 20, 6


class Answer(NamedTuple):
    logit: float
    analysis: int
    parts: tuple[int, ...]


class Choice(NamedTuple):
    """An answer by the places of its source phrase. A literal has no option."""

    phrase: Phrase
    options: list[Option | None]
    relations: list[str]
    rows: list[int]  # each word's pair with its head in the target corpus, or MISSING


class Decoder:
    """A beam search from the root down."""

    def __init__(self, parts: Parts, scores: np.ndarray) -> None:
        self.parts, self.batch, self.scores = parts, parts.batch, scores.tolist()
        batch, options, pairs, offsets = parts.batch, parts.options, parts.pairs, parts.offsets
        self._first_pair = offsets["pair"]
        # By part: the option of a lone word or of a pair's dependent, and that of a pair's head.
        self._own = [-1] * offsets["word"] + parts.lone.tolist() + pairs.dependents.tolist()
        self._heads = [-1] * offsets["pair"] + pairs.heads.tolist()
        self._relations, self._rows = pairs.relations.tolist(), pairs.rows.tolist()
        self._nodes = options.nodes.tolist()
        owners = np.append(options.nodes[parts.lone], batch.dependents[pairs.links])
        order = np.lexsort((-scores[offsets["word"] :], owners))
        starts = np.searchsorted(owners[order], np.arange(len(batch.nodes) + 1)).tolist()
        ranked = (order + offsets["word"]).tolist()
        # For each analysis, the ranked parts of each node that is lone or is a dependent.
        self._steps: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for node in [*batch.lone.tolist(), *batch.dependents.tolist()]:
            number, place = batch.places[node]
            depth = _depth(batch.analyses[number].phrase, place)
            self._steps[number].append((depth, ranked[starts[node] : starts[node + 1]]))

    def answers(self, analysis: int, width: int = BEAM) -> list[Answer]:
        steps, scores = self._steps[analysis], self.scores
        if len(steps) == 1:
            own = scores[analysis]
            return [Answer(own + scores[part], analysis, (analysis, part)) for part in steps[0][1]]
        beam: list[tuple[float, tuple[int, ...], dict[int, int]]] = [
            (scores[analysis], (analysis,), {})
        ]
        for _, ranked in sorted(steps, key=lambda step: step[0]):
            if not ranked:
                return []
            by_head = defaultdict(list)
            for part in ranked:
                by_head[self._heads[part]].append(part)
            head = self._nodes[self._heads[ranked[0]]] if ranked[0] >= self._first_pair else None
            grown = [
                (score + scores[part], at, part)
                for at, (score, _, chosen) in enumerate(beam)
                for part in (by_head[chosen[head]][:BRANCHES] if head in chosen else ranked[:width])
            ]
            grown.sort(reverse=True)
            beam = [
                (score, (*beam[at][1], part), beam[at][2] | self._chosen(part))
                for score, at, part in grown[:width]
            ]
        return [Answer(score, analysis, parts) for score, parts, _ in beam]

    def _chosen(self, part: int) -> dict[int, int]:
        """Return a part's option for each of its nodes."""
        own, head = self._own[part], self._heads[part]
        return {self._nodes[own]: own} | ({self._nodes[head]: head} if head >= 0 else {})

    def choice(self, answer: Answer) -> Choice:
        direction, found = self.batch.direction, self.parts.options.found
        phrase = self.batch.analyses[answer.analysis].phrase
        options: list[Option | None] = [None] * len(phrase)
        relations, rows = [word.relation for word in phrase], [-1] * len(phrase)
        ranked = set()
        for part in answer.parts[1:]:
            for node, option in self._chosen(part).items():
                options[self.batch.places[node][1]] = found[option]
            place = self.batch.places[self._nodes[self._own[part]]][1]
            if part >= self._first_pair and is_counted(relations[place]):
                ranked.add(place)
                if relations[place] != "nsubj":
                    relations[place] = direction.relations[self._relations[part - self._first_pair]]
                rows[place] = self._rows[part - self._first_pair]
        for place, word in enumerate(phrase):
            if place not in ranked and is_counted(word.relation) and word.relation != "amod":
                relations[place] = usual_relation(word.relation, *direction.grammars)
        return Choice(phrase, options, relations, rows)


def _depth(phrase: Phrase, place: int) -> int:
    return 0 if phrase[place].head == ROOT else 1 + _depth(phrase, phrase[place].head)
