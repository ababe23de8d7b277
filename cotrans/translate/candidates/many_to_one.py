"""One word for a pair that no dictionary lists: "aircraft carrier" is "portaaviones".

The word must show that it stands for the whole. It is built on both parts, or the two corpora use
the pair and the word alike and no single source word explains it better. A translation of one part
alone never counts.
"""

from functools import cached_property, lru_cache

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import unit
from cotrans.model.subwords import folded
from cotrans.model.terms import term_key
from cotrans.model.vocabulary import NOUN, VERB
from cotrans.translate.candidates.equivalence import plain
from cotrans.translate.candidates.option import Option, Query
from cotrans.translate.candidates.substrings import Substrings
from cotrans.translate.candidates.words import WordCandidates
from cotrans.translate.phrase import Word

SEARCHED, FEWEST_OCCURRENCES, NEAREST, WEIGHED = 24_576, 4, 12, 5
PART_OPTIONS, SHORTEST_STEM, HOLDING = 5, 4, 8
# The least cosine of the pair and the word, if the word is built on none of its parts, or on one.
ALONE_COSINE, BUILT_COSINE = 0.5, 0.3
# How much closer to the word a single source word may be than the pair is, if the word holds the
# head. If it holds neither part, the pair must be closer by as much.
RIVAL_LEAD = 0.06
# How much rarer, and how much commoner, the word may be than the pair.
RARER, COMMONER = 3, 30


class _Index:
    """The common words of one part of speech, to search by vector and by spelling."""

    def __init__(self, model: MonolingualModel, tag: int) -> None:
        vocabulary, usage = model.vocabulary, model.usage
        self.words = vocabulary.tagged([tag], vocabulary.seen_at_least(FEWEST_OCCURRENCES))[
            :SEARCHED
        ]
        self.table = _joined(usage.of_words(self.words), usage.reduced(self.words)).T
        lines = folded("\n" + "\n".join(map(vocabulary.lemmas.__getitem__, self.words.tolist())))
        self._lines = Substrings(lines)
        self._starts = np.cumsum([0, *(len(line) + 1 for line in lines.split("\n")[1:])])
        self.holding = lru_cache(20_000)(self._holding)

    def _holding(self, stem: str) -> list[int]:
        """Return the commonest few words that begin with a stem, or hold it if it is long."""
        places = self._lines.places(stem if len(stem) > SHORTEST_STEM else f"\n{stem}", HOLDING)
        return self.words[self._starts.searchsorted(places, "right") - 1].tolist()


class ManyToOne:
    def __init__(self, words: WordCandidates) -> None:
        self.words, self.source, self.target = words, words.source.model, words.target.model

    def propose(
        self, fused: list[Word], usage: np.ndarray, vectors: np.ndarray
    ) -> list[list[Option]]:
        """Return the options of some pairs, given their (n, dim) usage and word vectors."""
        found: list[list[Option]] = [[] for _ in fused]
        for pos in {word.pos for word in fused}:
            index = self._verbs if pos == "VERB" else self._nouns
            own = [at for at, word in enumerate(fused) if word.pos == pos]
            if len(index.words) > NEAREST:
                scores = _joined(usage[own], vectors[own]) @ index.table
                nearest = index.words[_highest(scores)]
                for at, near in zip(own, nearest.tolist(), strict=True):
                    found[at] = self._options(fused[at], near, index, usage[at])
        return found

    def _options(
        self, word: Word, near: list[int], index: _Index, usage: np.ndarray
    ) -> list[Option]:
        parts = [self.words.options(Query.of(part, False)) for part in word.parts]
        heads, dependents = (_stems(part, own) for part, own in zip(word.parts, parts, strict=True))
        halves = {option.term.id for own in parts for option in own}
        ends_in_head = self.words.target.grammar.modifiers_first
        endings = tuple(plain(each.term.text) for each in parts[1][:PART_OPTIONS] if ends_in_head)
        words = np.array(
            list(
                dict.fromkeys(
                    [
                        *near,
                        *halves - {MISSING},
                        *(w for stem in heads[:3] + dependents[:3] for w in index.holding(stem)),
                    ]
                )
            )
        )
        words = words[self.target.vocabulary.tags[words] == (VERB if word.pos == "VERB" else NOUN)]
        vectors = self.target.retrofitted_vectors(words)
        cosines = 0.5 * (vectors @ self._vector(word) + self.target.usage.of_words(words) @ usage)
        head, dependent = word.parts
        count = self.source.pairs.count(
            self.source.pairs.find(head.id, dependent.id, dependent.relation)
        )
        expected = count * self.target.size / self.source.size
        query, found, weighed = Query(word.id, word.lemma, word.pos), [], 0
        for at in np.flatnonzero(cosines >= BUILT_COSINE)[
            np.argsort(-cosines[cosines >= BUILT_COSINE])
        ].tolist():
            own, cosine = int(words[at]), float(cosines[at])
            text = plain(self.words.target.of_word(own).text)
            on_head, on_dependent = _built_on(text, heads, dependents)
            is_built = on_head and on_dependent
            is_half = own in halves and not is_built
            # An English compound ends in its head: "moonlight" is a light, and no "corte de luz".
            is_half |= not on_head and text.endswith(endings)
            if is_half or (cosine < ALONE_COSINE and not (on_head or on_dependent)):
                continue
            option = self.words.suggested(query, own, "usage")
            rival = self.source.retrofitted_vectors(np.array([option.rival]))[0]
            lead = float(rival @ vectors[at]) - cosine
            weighed += 1
            is_as_common = 1 / RARER <= self.target.vocabulary.counts[own] / expected <= COMMONER
            is_best = weighed == 1 and lead <= (RIVAL_LEAD if on_head else -RIVAL_LEAD)
            is_possible = is_as_common and (word.pos == "VERB" or not self._has_own_source(option))
            if is_built or (is_possible and (is_best or (on_dependent and weighed <= 2))):
                found.append(option._replace(kind="compound") if on_dependent else option)
            if weighed == WEIGHED:
                break
        return found

    def _has_own_source(self, option: Option) -> bool:
        """ "Foca" is used as "sea otter" is, but a dictionary gives it to "seal"."""
        entries = self.words.target.morphology.entries(option.term.text)
        return bool(entries) and all(" " not in entry.target for entry in entries)

    def _vector(self, word: Word) -> np.ndarray:
        """Return the pair's own vector, or else the sum of its words'."""
        vocabulary, space = self.source.vocabulary, self.source.retrofitted
        in_order = sorted(word.parts, key=lambda part: word.typed.find(part.typed))
        row = space.term_row(
            term_key([vocabulary.readings(vocabulary.lemma(part.id))[0] for part in in_order])
        )
        if row != MISSING:
            return space.vectors(np.array(row))
        return unit(
            self.source.retrofitted_vectors(np.array([part.id for part in word.parts])).sum(axis=0)
        )

    @cached_property
    def _nouns(self) -> _Index:
        return _Index(self.target, NOUN)

    @cached_property
    def _verbs(self) -> _Index:
        return _Index(self.target, VERB)


def _highest(scores: np.ndarray) -> np.ndarray:
    """Return (n, NEAREST) columns, faster than a partition does. It overwrites their scores."""
    rows, found = np.arange(len(scores)), []
    for _ in range(NEAREST):
        found.append(scores.argmax(axis=1))
        scores[rows, found[-1]] = -np.inf
    return np.column_stack(found)


def _joined(usage: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.hstack([usage, 0.5 * unit(vectors[:, :32])])


def _stems(part: Word, options: list[Option]) -> list[str]:
    """Return how a part and its translations would begin inside another word."""
    texts = [plain(part.lemma), *(plain(each.term.text) for each in options[:PART_OPTIONS])]
    stems = (text[: max(SHORTEST_STEM, min(len(text) - 1, 6))] for text in texts if " " not in text)
    return [stem for stem in dict.fromkeys(stems) if len(stem) >= SHORTEST_STEM - 1]


def _built_on(text: str, heads: list[str], dependents: list[str]) -> tuple[bool, bool]:
    """Tell which parts a word holds. One stretch of letters cannot count for both."""
    head = next((stem for stem in heads if stem in text), "")
    rest = text.replace(head, " ", 1) if head else text
    return bool(head), any(stem in rest for stem in dependents)
