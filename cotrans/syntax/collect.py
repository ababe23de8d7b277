"""Gather trees that arrive token by token, from spaCy's pipeline or from CoNLL-U."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cotrans.syntax.arrays import Numbering, offsets_of
from cotrans.syntax.lemmas import Word
from cotrans.syntax.lexicon import Lexicon, Trees
from cotrans.syntax.triples import MODIFIER, role_of


class Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    head: int  # its position in the sentence; a root's is its own
    label: str
    space: bool


class Collector:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._first_word = len(lexicon)
        self._words = Numbering()

    def trees(self, sentences: Iterable[tuple[int, list[Token]]]) -> Trees:
        """Number the words of (paragraph, tokens) pairs, adding new ones to the lexicon."""
        labels = Numbering()
        rows: list[tuple[int, bool, int, int]] = []
        lengths, paragraphs = [], []
        for paragraph, tokens in sentences:
            start = len(rows)
            for form, lemma, pos, features, head, label, space in tokens:
                word = self._words[form, lemma, pos, features, role_of(label) == MODIFIER]
                rows.append((self._first_word + word, space, start + head, labels[label]))
            lengths.append(len(tokens))
            paragraphs.append(paragraph)
        known = len(self.lexicon) - self._first_word
        self.lexicon.add(map(Word._make, self._words.keys_in_order[known:]))
        words, spaces, heads, label_numbers = np.array(rows, np.int32).reshape(-1, 4).T.copy()
        return Trees(
            words=words,
            spaces=spaces.astype(np.bool_),
            heads=heads,
            labels=label_numbers,
            label_names=labels.keys_in_order,
            starts=offsets_of(lengths),
            paragraphs=np.array(paragraphs, np.int32),
        )
