"""The space behind `best`: words and terms of both languages, as rows of one table."""

from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, Arrays
from cotrans.model.pairs import locate
from cotrans.model.space import dots, unit
from cotrans.model.subwords import pieces


def quantised(vectors: np.ndarray) -> np.ndarray:
    """Keep each row's direction in a byte a dimension."""
    peaks = np.maximum(vectors.max(axis=1), -vectors.min(axis=1)).clip(1e-12)
    return np.rint(vectors * (127 / peaks)[:, None]).astype(np.int8)


class RetrofittedSpace:
    """One language's view of the table. Its words' rows come first, by id, and then its terms'.

    `density[row]` is the mean cosine with the nearest words. `senses[row]` holds the row itself,
    then its spelling's other parts of speech and its translations, padded with itself.
    """

    def __init__(self, folder: Path) -> None:
        self._table, own = Arrays(folder.parent), Arrays(folder)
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
        """Guess (n, dim) vectors from the known words, of either language, that share pieces."""
        hashes, owners = pieces(words)
        places = locate(self._table.piece_hashes, hashes)
        owners, places = owners[places != MISSING], places[places != MISSING]
        sums = np.zeros((len(words), self._table.vectors.shape[1]), np.float32)
        np.add.at(sums, owners, self._table.pieces[places] * self._table.piece_scales[places, None])
        return unit(sums)
