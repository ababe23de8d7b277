"""Embed spellings: all that spaCy's first layer sees of a token, but for the space after it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from spacy.attrs import NORM, PREFIX, SHAPE, SUFFIX
from spacy.language import Language
from spacy.strings import get_string_id
from thinc.api import NumpyOps

from cotrans.syntax.arrays import Array, Growing
from cotrans.syntax.compiled.embedding import UNSEEN, embed
from cotrans.syntax.compiled.tokens import Spelling, mask
from cotrans.syntax.compiled.weights import Embedding
from cotrans.syntax.wordlist import WordList

# Thinc hashes an attribute to this many rows of its table.
_HASHES = 4


def form_of(spelling: Spelling) -> str:
    return spelling if isinstance(spelling, str) else spelling[0]


class Embedder:
    """Keeps each spelling's rows of the table, so that its embeddings can be computed again."""

    def __init__(self, nlp: Language, embedding: Embedding, words: WordList) -> None:
        self._embedding = embedding
        self._ranks = words.ranks
        vocab: Any = nlp.vocab
        self._getters: dict[int, Callable[[str], str]] = vocab.lex_attr_getters
        self._shape = lru_cache(maxsize=10_000)(self._getters[SHAPE])
        self._ops = NumpyOps()
        self.forget()

    def forget(self) -> None:
        self._table_rows = Growing(np.int32, _HASHES * len(self._embedding.hashed) + 1)
        self.forget_embeddings()

    def forget_embeddings(self) -> None:
        self.embeddings = Growing(np.int16, self._embedding.norm.shape[1])
        self.embeddings.extend(np.zeros((1, self._embedding.norm.shape[1])))  # the padding
        # A spelling has one place without and one with a following space.
        self._places = Growing(np.int32)

    def rows_of(self, spellings: Array, spaces: Array) -> Array:
        """Return each token's row in `embeddings`, adding the rows that it lacks."""
        added = 2 * len(self._table_rows.values) - len(self._places.values)
        self._places.extend(np.full(added, UNSEEN))
        places, keys = self._places.values, 2 * spellings + spaces
        new = np.unique(keys[places.take(keys) == UNSEEN])
        places[new] = len(self.embeddings.values) + np.arange(len(new))
        table, _, _, biases, norm, *_ = self._embedding
        rows = self._table_rows.values.take(new // 2, axis=0)
        out = np.empty((len(new), norm.shape[1]), np.int16)
        embed(table, rows, new % 2, biases, norm, np.empty_like(norm), out)
        self.embeddings.extend(out)
        return places.take(keys)

    def add(self, spellings: list[Spelling], forms: list[str]) -> None:
        """Give the spellings the next numbers."""
        attributes = {
            "NORM": map(self._norm, spellings),
            "PREFIX": map(self._getters[PREFIX], forms),
            "SUFFIX": map(self._getters[SUFFIX], forms),
            "SHAPE": map(self._shape, mask(forms)),
        }
        _, hashed, vector_rows, *_ = self._embedding
        columns = [
            first + self._ops.hash(_ids(attributes[name]), seed) % size
            for name, seed, first, size in hashed
        ]
        columns.append(vector_rows[[self._ranks[key] or 0 for key in map(get_string_id, forms)]])
        self._table_rows.extend(np.column_stack(columns))

    def _norm(self, spelling: Spelling) -> str:
        return self._getters[NORM](spelling) if isinstance(spelling, str) else spelling[1]


def _ids(strings: Iterable[str]) -> Array:
    return np.fromiter(map(get_string_id, strings), np.uint64)
