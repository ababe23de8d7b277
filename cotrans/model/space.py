"""One language's side of the aligned word2vec space."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped, save_arrays

BLOCK_ROWS = 256


class Neighbours(NamedTuple):
    """Ids and scores, best first. In a table, short rows are padded with MISSING ids."""

    ids: np.ndarray
    scores: np.ndarray

    def row(self, word: int, limit: int | None = None) -> "Neighbours":
        """Return one word's row of a table, without padding; past the table it is empty."""
        if not 0 <= word < len(self.ids):
            return Neighbours(np.empty(0, np.int32), np.empty(0, np.float32))
        ids = self.ids[word, :limit]
        found = ids != MISSING
        return Neighbours(ids[found], self.scores[word, :limit][found])


def highest(scores: np.ndarray, limit: int) -> Neighbours:
    """Return the places of the highest finite scores."""
    places = (
        np.argpartition(-scores, limit)[:limit] if limit < len(scores) else np.arange(len(scores))
    )
    places = places[np.isfinite(scores[places])]
    places = places[np.lexsort((places, -scores[places]))]
    return Neighbours(places, scores[places])


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale the last axis to length 1; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return vectors / np.maximum(lengths, 1e-12)


def dots(table: np.ndarray, rows: np.ndarray, query: np.ndarray) -> np.ndarray:
    """Return table[rows] @ query, in blocks that stay in the processor's cache."""
    found = np.empty(len(rows), np.float32)
    for first in range(0, len(rows), BLOCK_ROWS):
        block = table.take(rows[first : first + BLOCK_ROWS], axis=0)
        found[first : first + BLOCK_ROWS] = block.astype(np.float32, copy=False) @ query
    return found


def save_space(
    folder: Path, vectors: np.ndarray, hubness: np.ndarray, cosine: Neighbours, csls: Neighbours
) -> None:
    save_arrays(folder, vectors=vectors.astype(np.float32, copy=False), hubness=hubness)
    save_arrays(folder, cosine_ids=cosine.ids, cosine_scores=cosine.scores)
    save_arrays(folder, csls_ids=csls.ids, csls_scores=csls.scores)


class Space(Arrays):
    """Unit vectors for the first len(space) ids, and each one's neighbours across languages.

    `hubness` is a word's mean cosine with its 10 nearest in the other language, so that
    CSLS is 2 * cosine - the two words' hubness. Neighbours share the word's part of speech.
    """

    vectors = Mapped()
    hubness = Mapped()
    cosine_ids, cosine_scores = Mapped(), Mapped()
    csls_ids, csls_scores = Mapped(), Mapped()

    @cached_property
    def by_cosine(self) -> Neighbours:
        return Neighbours(self.cosine_ids, self.cosine_scores)

    @cached_property
    def by_csls(self) -> Neighbours:
        return Neighbours(self.csls_ids, self.csls_scores)

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, words: np.ndarray) -> np.ndarray:
        """Return (..., dim) vectors, zero for MISSING and for words too rare to have one."""
        known = (words >= 0) & (words < len(self))
        return self.vectors[np.where(known, words, 0)] * known[..., None]
