"""Gather trees that arrive token by token, from spaCy's pipeline or from CoNLL-U."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cotrans.syntax.arrays import Array, Numbering, offsets_of
from cotrans.syntax.lemmas import TaggedWord
from cotrans.syntax.lexicon import Trees, WordTable
from cotrans.syntax.positions import find_positions, form_kind, tag_kind
from cotrans.syntax.triples import role_of


class ParsedToken(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    head: int  # its position in the sentence; a root's is its own
    label: str
    space: bool


class Collector:
    def __init__(self, lexicon: WordTable) -> None:
        self.lexicon = lexicon
        self._first_word = len(lexicon)
        self._words = Numbering()

    def trees(self, sentences: Iterable[tuple[int, list[ParsedToken]]]) -> Trees:
        """Number the words of (paragraph, tokens) pairs, adding new ones to the lexicon."""
        labels, analyses = Numbering(), Numbering()
        rows: list[tuple[int, bool, int, int]] = []
        lengths, paragraphs = [], []
        for paragraph, tokens in sentences:
            start = len(rows)
            for form, lemma, pos, features, head, label, space in tokens:
                analysis = analyses[form, lemma, pos, features]
                rows.append((analysis, space, start + head, labels[label]))
            lengths.append(len(tokens))
            paragraphs.append(paragraph)
        numbers, spaces, heads, label_numbers = np.array(rows, np.int32).reshape(-1, 4).T.copy()
        trees = Trees(
            words=numbers,
            spaces=spaces.astype(np.bool_),
            heads=heads,
            labels=label_numbers,
            label_names=labels.keys_in_order,
            starts=offsets_of(lengths),
            paragraphs=np.array(paragraphs, np.int32),
        )
        return trees._replace(words=self._number_words(trees, analyses.keys_in_order))

    def _number_words(self, trees: Trees, analyses: list[tuple[str, str, str, str]]) -> Array:
        """Return each token's number in the lexicon, given its number among `analyses`."""
        form_kinds = [form_kind(form, self.lexicon.abbreviations) for form, *_ in analyses]
        positions = find_positions(
            form_kinds=np.take(form_kinds, trees.words),
            tag_kinds=np.take([tag_kind(pos) for _, _, pos, _ in analyses], trees.words),
            roles=np.take(list(map(role_of, trees.label_names)), trees.labels),
            heads=trees.heads,
            spaces=trees.spaces,
            starts=trees.starts,
        )
        words = [
            self._words[*analyses[number], position]
            for number, position in zip(trees.words.tolist(), positions.tolist(), strict=True)
        ]
        known = len(self.lexicon) - self._first_word
        self.lexicon.add(map(TaggedWord._make, self._words.keys_in_order[known:]))
        return np.array(words, np.int32) + self._first_word
