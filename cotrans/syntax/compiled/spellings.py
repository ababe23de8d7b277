"""Embed spellings: all that spaCy's first layer sees of a token, but for the space after it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from spacy.attrs import NORM, PREFIX, SHAPE, SUFFIX
from spacy.language import Language
from spacy.strings import get_string_id
from thinc.api import NumpyOps

from cotrans.syntax.arrays import Array
from cotrans.syntax.compiled.embedding import embed
from cotrans.syntax.compiled.tokens import MASK, Spelling
from cotrans.syntax.compiled.weights import Embedding
from cotrans.syntax.wordlist import WordList


def form_of(spelling: Spelling) -> str:
    return spelling if isinstance(spelling, str) else spelling[0]


class Embedder:
    def __init__(self, nlp: Language, embedding: Embedding, words: WordList) -> None:
        self.width = embedding.norm.shape[1]
        self._embedding = embedding
        self._ranks = words.ranks
        vocab: Any = nlp.vocab
        self._getters: dict[int, Callable[[str], str]] = vocab.lex_attr_getters
        self._shape = lru_cache(maxsize=10_000)(self._getters[SHAPE])
        self._ops = NumpyOps()

    def __call__(self, spellings: list[Spelling]) -> Array:
        """Return (2 * spellings, width) int16 rows: without, then with, a following space."""
        forms = list(map(form_of, spellings))
        attributes = {
            "NORM": map(self._norm, spellings),
            "PREFIX": map(self._getters[PREFIX], forms),
            "SUFFIX": map(self._getters[SUFFIX], forms),
            "SHAPE": map(self._shape, map(str.translate, forms, repeat(MASK))),
        }
        table, hashed, vector_rows, biases, norm, *_ = self._embedding
        columns = [
            first + self._ops.hash(_ids(attributes[name]), seed) % size
            for name, seed, first, size in hashed
        ]
        columns.append(vector_rows[[self._ranks[key] or 0 for key in map(get_string_id, forms)]])
        rows = np.column_stack(columns).astype(np.int32)
        out = np.empty((2 * len(forms), self.width), np.int16)
        embed(table, rows, biases, norm, np.empty_like(norm), out)
        return out

    def _norm(self, spelling: Spelling) -> str:
        return self._getters[NORM](spelling) if isinstance(spelling, str) else spelling[1]


def _ids(strings: Iterable[str]) -> Array:
    return np.fromiter(map(get_string_id, strings), np.uint64)
