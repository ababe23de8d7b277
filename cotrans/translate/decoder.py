"""Choose one target word for each word of a phrase, so that all its links agree."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.vocabulary import PROPN
from cotrans.translate.grammar import target_relations
from cotrans.translate.phrase import ROOT, Phrase, Word, root_of, top_dependent
from cotrans.translate.phrase_batch import PhraseBatch
from cotrans.translate.ranker import Ranked

MOST_ROWS, TERM_LOGDICE = 60, 10
# The log of the chance of a word with which a link has no proposal.
UNPROPOSED = -12.0
# The least chance at which a single word stands for a link of a longer phrase, and is listed.
FUSED_IN_PHRASE, LISTED_FUSED = np.log([0.5, 0.003]).tolist()


class Choice(NamedTuple):
    head: int
    dependent: int
    relation: int
    score: float
    row: int


class Answer(NamedTuple):
    chosen: dict[int, Choice]  # by the place of a link's dependent, or of a word that has no link
    linked: set[int]
    score: float
    row: int  # in `Ranked`, of the top dependency; MISSING if nothing was ranked


class Search:
    """Exact on the tree, over each link's best rows. Answers differ in their top dependency."""

    def __init__(self, forest: PhraseBatch, ranked: Ranked) -> None:
        self.forest, self.ranked = forest, ranked
        owners = np.append(forest.dependents, forest.lone).tolist()
        self.question_of = {node: question for question, node in enumerate(owners)}
        self._links = set(forest.dependents.tolist())

    def answers(self, number: int, phrase: Phrase, top: int) -> list[Answer]:
        """Return `top` answers, and then a spare, since two may come out in the same words."""
        offset = self.forest.offsets[number]
        places = [place for place in range(len(phrase)) if offset + place in self.question_of]
        if not places:
            return [Answer({}, set(), 0.0, MISSING)]
        linked = {place for place in places if offset + place in self._links}
        dependent = top_dependent(phrase)
        main = next((at for at in linked if phrase[at] is dependent), root_of(phrase))
        main = main if main in places else places[0]
        if len(places) == 1:
            found = [({main: choice}, choice.score) for choice in self._varied(offset + main, top)]
        else:
            rows = {
                place: self._choices(self._rows(offset + place)[:MOST_ROWS]) for place in places
            }
            found = _Tree(phrase, rows, linked).best(main, top + 1)
        return [Answer(chosen, linked, score, chosen[main].row) for chosen, score in found]

    def _rows(self, node: int) -> np.ndarray:
        question = self.question_of[node]
        return np.arange(*self.ranked.starts[question : question + 2])

    def _choices(self, rows: np.ndarray) -> list[Choice]:
        columns = (column[rows].tolist() for column in self.ranked[1:5])
        return list(map(Choice, *columns, rows.tolist()))

    def _varied(self, node: int, top: int) -> list[Choice]:
        """Keep some places for single words, which the ranker is slow to put first."""
        rows = self._rows(node)
        single = (self.ranked.dependents[rows] == MISSING) & (
            self.ranked.scores[rows] > LISTED_FUSED
        )
        kept = single & (np.cumsum(single) <= (top - 1) // 2)
        return self._choices(rows[np.argsort(~kept, kind="stable")[: top + 1]])

    def words(self, phrase: Phrase, answer: Answer) -> list[Word | None]:
        """Return a word at each place of the source, or None where one fused with its head."""
        chosen, linked = answer.chosen, answer.linked
        grammars, relations = self.forest.direction.grammars, self.forest.target.pairs.relations
        target = [word.unnamed() for word in phrase]
        fused = {place for place in linked if chosen[place].dependent == MISSING}
        for place in sorted(range(len(phrase)), key=fused.__contains__):
            word, choice = target[place], chosen.get(place)
            if word.relation and place not in linked:
                word.relation = next(iter(target_relations(word.relation, *grammars)))
            if choice is None:
                continue
            self._name(target[word.head] if place in linked else word, choice.head)
            if choice.dependent != MISSING:
                if place not in linked:
                    target.append(word := Word(MISSING, "", "", head=place))
                self._name(word, choice.dependent)
                word.relation = relations[choice.relation]
        for place in linked - fused:
            target += self._completion(phrase[place], target, place)
        return [None if place in fused else word for place, word in enumerate(target)]

    def _completion(self, ours: Word, target: list[Word], place: int) -> list[Word]:
        """A modifier may be half a term: "greenhouse gas" is "gas de efecto", and "invernadero"."""
        word, pairs = target[place], self.forest.target.pairs
        if ours.relation != "compound" or word.pos != "NOUN":
            return []
        found = self.forest.source.lexicon.translations(ours.id)
        trusted = found.ids[found.listed | (found.confidence > 0.5)].tolist()
        for other in [] if word.id in trusted else trusted:
            for row in pairs.between(word.id, other):
                own = pairs.count(pairs.find(target[word.head].id, word.id, word.relation))
                if pairs.logdice[row] >= TERM_LOGDICE and pairs.count(row) >= own / 2 > 0:
                    added = Word(MISSING, "", "", head=place, relation=pairs.relation(row))
                    self._name(added, other)
                    return [added]
        return []

    def _name(self, word: Word, target: int) -> None:
        vocabulary = self.forest.target.vocabulary
        if word.pos == "NOUN" and vocabulary.tags[target] == PROPN:
            # A noun is no name, though the corpus may write "Estado" or "Tierra".
            common = vocabulary.find(vocabulary.lemma(target).lower(), "NOUN")
            if common != MISSING and 4 * vocabulary.counts[common] > vocabulary.counts[target]:
                target = common
        word.id, word.lemma, word.pos = target, vocabulary.lemma(target), vocabulary.pos(target)


def _may_fuse(word: Word, choice: Choice) -> bool:
    """A particle means nothing apart from its verb; an object is needed by the rest."""
    likely = choice.score > FUSED_IN_PHRASE and word.relation != "vobj"
    return likely or word.relation == "advmod"


class _Tree:
    """Max-product over a phrase's links; `rows` and `linked` go by the dependent's place."""

    def __init__(self, phrase: Phrase, rows: dict[int, list[Choice]], linked: set[int]) -> None:
        self.phrase, self.linked = phrase, linked
        self.fused = {
            place: rows[place][0]
            for place in linked
            if rows[place] and rows[place][0].dependent == MISSING
            if _may_fuse(phrase[place], rows[place][0])
        }
        self.rows = {
            place: [row for row in found if place not in linked or row.dependent != MISSING]
            for place, found in rows.items()
        }
        self.children = defaultdict(list)
        for place in sorted(linked - self.fused.keys()):
            self.children[phrase[place].head].append(place)
        self._below: dict[int, dict[int, tuple[float, Choice]]] = {}

    def best(self, main: int, top: int) -> list[tuple[dict[int, Choice], float]]:
        if not all(self.rows.values()):
            return []
        starts = [self.fused[main]] if main in self.fused else self.rows[main]
        if main in self.linked and main not in self.fused:
            head = self.phrase[main].head
            others = [child for child in self.children[head] if child != main]
            starts = sorted(starts, key=lambda r: -self._with(main, r) - self._sum(others, r.head))
        found = [self._completed(main, row) for row in starts[:top]]
        return sorted(found, key=lambda entry: -entry[1])

    def _with(self, place: int, row: Choice) -> float:
        return row.score + self._sum(self.children[place], row.dependent)

    def _sum(self, places: list[int], head: int) -> float:
        return sum(self._by_head(place).get(head, (UNPROPOSED,))[0] for place in places)

    def _by_head(self, place: int) -> dict[int, tuple[float, Choice]]:
        """For each translation of a word's head, the best that its subtree can do."""
        if place not in self._below:
            scored = sorted((self._with(place, row), row) for row in self.rows[place])
            self._below[place] = {row.head: (score, row) for score, row in scored}
        return self._below[place]

    def _completed(self, main: int, start: Choice) -> tuple[dict[int, Choice], float]:
        chosen, words = {main: start} | self.fused, {}
        if main in self.linked and main not in self.fused:
            words = {self.phrase[main].head: start.head, main: start.dependent}
        for place in sorted(self.rows.keys() - chosen.keys(), key=self._depth):
            if place not in self.linked:
                chosen[place] = self.rows[place][0]
                continue
            head, table = self.phrase[place].head, self._by_head(place)
            if head not in words:
                words[head] = max(table, key=lambda word: self._sum(self.children[head], word))
            stand_in = self.rows[place][0]._replace(head=words[head], score=UNPROPOSED)
            chosen[place] = table.get(words[head], (0, stand_in))[1]
            words[place] = chosen[place].dependent
        return chosen, sum(choice.score for choice in chosen.values())

    def _depth(self, place: int) -> int:
        head = self.phrase[place].head
        return 0 if head == ROOT else 1 + self._depth(head)
