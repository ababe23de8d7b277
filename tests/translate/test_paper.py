"""The paper's methods, against its equations worked one candidate at a time from the tables."""

from itertools import product

import numpy as np
import pytest

from cotrans.store import Store
from cotrans.translate.baselines import Dependency, rank_dependencies


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


class Language:
    def __init__(self, store, book):
        self.model = book
        self.contexts, self.triples = (
            Store(store).table(name, book.lang).dataset().to_table().to_pylist()
            for name in ("contexts", "triples")
        )

    def vector(self, word):
        return self.model.space.vectors[word]

    def preference(self, word, role):
        vocabulary = self.model.vocabulary
        wanted = vocabulary.lemma(word), vocabulary.pos(word), "amod", role
        others = [
            vocabulary.find(row["collocate"], row["collocate_pos"])
            for row in self.contexts
            if (row["lemma"], row["pos"], row["relation"], row["role"]) == wanted
        ]
        vectors = [self.vector(other) for other in others if other < len(self.model.space)]
        return np.mean(vectors, axis=0) if vectors else 0

    def senses(self, head, dependent):
        return (
            self.vector(head) + self.preference(dependent, "dependent"),
            self.vector(dependent) + self.preference(head, "head"),
        )

    def count(self, head, dependent):
        wanted = "amod", "NOUN", *map(self.model.vocabulary.lemma, (head, dependent))
        return sum(
            row["count"]
            for row in self.triples
            if (row["relation"], row["head_pos"], row["head"], row["dependent"]) == wanted
        )

    def nearest(self, vector, pos):
        words = [w for w in range(len(self.model.space)) if self.model.vocabulary.pos(w) == pos]
        return sorted(words, key=lambda word: -cosine(vector, self.vector(word)))[:10]


@pytest.fixture(scope="module")
def expected(demo_store, forward):
    source, target = (
        Language(demo_store, book) for book in (forward.direction.source, forward.direction.target)
    )
    words = (
        source.model.vocabulary.find("rain", "NOUN"),
        source.model.vocabulary.find("heavy", "ADJ"),
    )
    head, dependent = map(source.vector, words)
    scores = {}
    for pair in product(target.nearest(head, "NOUN"), target.nearest(dependent, "ADJ")):
        by_head, by_dependent = map(cosine, source.senses(*words), target.senses(*pair))
        first, second = map(target.vector, pair)
        scores[pair] = {
            "ct": (by_head + by_dependent) / 2,
            "ct-head": by_head,
            "ct-dep": by_dependent,
            "add": cosine(head + dependent, first + second),
            "mult": cosine(head * dependent, first * second),
            "corpus": target.count(*pair),
        }
    return Dependency(*words, "amod"), scores


@pytest.mark.parametrize("method", ["ct", "ct-head", "ct-dep", "add", "mult", "corpus"])
def test_every_candidate_has_the_papers_score(forward, expected, method):
    given, scores = expected
    direction = forward.direction
    ranked = rank_dependencies(direction.source, direction.target, given, method, 100)
    wanted = {pair: found[method] for pair, found in scores.items()}
    assert {found[:2]: score for found, score in ranked} == pytest.approx(wanted, abs=1e-4)
    assert ranked[0][1] == pytest.approx(max(wanted.values()), abs=1e-4)


def test_the_papers_methods_take_one_dependency(forward):
    result = forward.translate("heavy rain causes damage", method="ct")
    assert not result.candidates
    assert "two words" in result.message
