"""Bilingual vectors retrofitted to the lexicon: both languages' words and terms in one table."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped
from cotrans.model.pairs import locate
from cotrans.model.space import dots, unit
from cotrans.model.subwords import pieces


class _Table(Arrays):
    """The rows of both languages."""

    vectors = Mapped()  # int8
    scales = Mapped()  # each row's factor to unit length
    density = Mapped()
    senses = Mapped()
    piece_hashes = Mapped()  # sorted hashes of character n-grams
    pieces = Mapped()  # their int8 vectors
    piece_scales = Mapped()


class _LanguageRows(Arrays):
    extent = Mapped()  # the first row, the number of core words, and of all words
    terms = Mapped()  # sorted `term_key`s


class RetrofittedSpace:
    """One language's view of the table. Its words' rows come first, by id, and then its terms'.

    `density[row]` is the mean cosine with the nearest words. `senses[row]` holds the row itself,
    then its spelling's other parts of speech and its translations, padded with itself.
    """

    def __init__(self, folder: Path) -> None:
        self._table, own = _Table(folder.parent), _LanguageRows(folder)
        self.first, self.core, self.words = own.extent.tolist()
        self._terms = own.terms
        self.density = self._table.density
        self.senses = self._table.senses

    def owns(self, row: int) -> bool:
        return 0 <= row - self.first < self.words + len(self._terms)

    def word_row(self, word: int) -> int:
        return self.first + word if 0 <= word < self.words else MISSING

    def term_row(self, key: int) -> int:
        place = int(self._terms.searchsorted(key))
        found = place < len(self._terms) and self._terms[place] == key
        return self.first + self.words + place if found else MISSING

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        """Return (..., dim) unit vectors."""
        found = self._table.vectors.take(rows, axis=0).astype(np.float32)
        found *= self._table.scales.take(rows)[..., None]
        return found

    def cosines(self, words: np.ndarray, query: np.ndarray) -> np.ndarray:
        """Score some of this language's words against a (dim,) unit vector."""
        rows = self.first + words
        return dots(self._table.vectors, rows, query) * self._table.scales.take(rows)

    def spelt(self, words: list[str]) -> np.ndarray:
        """Estimate (n, dim) vectors for unknown words from their character n-grams."""
        hashes, owners = pieces(words)
        places = locate(self._table.piece_hashes, hashes)
        owners, places = owners[places != MISSING], places[places != MISSING]
        sums = np.zeros((len(words), self._table.vectors.shape[1]), np.float32)
        np.add.at(sums, owners, self._table.pieces[places] * self._table.piece_scales[places, None])
        return unit(sums)
