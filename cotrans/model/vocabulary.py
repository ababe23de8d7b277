"""A language's content words, numbered by falling count."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped, Strings, save_arrays, save_strings

if TYPE_CHECKING:
    import pyarrow as pa

    from cotrans.model.string_table import StringTable

TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
NOUN, PROPN, VERB, ADJ, ADV = range(len(TAGS))
# A term's key has 21 bits for each word.
MOST_WORDS = 2_000_000


def save_vocabulary(folder: Path, words: "pa.Table") -> None:
    """Number the commonest rows of (lemma, pos, count)."""
    import pyarrow.compute as pc

    order = [("count", "descending"), ("lemma", "ascending"), ("pos", "ascending")]
    kept = words.filter(pc.field("pos").isin(TAGS)).sort_by(order).slice(0, MOST_WORDS)
    save_strings(folder / "lemmas", kept["lemma"].to_pylist())
    counts = kept["count"].to_numpy().astype(np.int64)
    save_arrays(folder, tags=tag_numbers(kept["pos"]), counts=counts)


def tag_numbers(pos: "pa.Array | pa.ChunkedArray") -> np.ndarray:
    """Return each tag's place in TAGS, or MISSING for a function word's."""
    import pyarrow as pa
    import pyarrow.compute as pc

    from cotrans.model.string_table import coded

    tags, numbers = coded(pos)
    return pc.index_in(tags, pa.array(TAGS)).fill_null(MISSING).to_numpy().astype(np.int8)[numbers]


class Vocabulary(Arrays):
    """Ids for (lemma, pos)."""

    counts = Mapped()
    tags = Mapped()  # places in TAGS

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.lemmas = Strings(folder / "lemmas")

    def __len__(self) -> int:
        return len(self.counts)

    def lemma(self, word: int) -> str:
        return self.lemmas[word]

    def pos(self, word: int) -> str:
        return TAGS[self.tags[word]]

    def find(self, lemma: str, pos: str) -> int:
        """Return a word's id, or MISSING."""
        return next(
            (word for word in self.lemmas.find_all(lemma) if self.pos(word) == pos), MISSING
        )

    def readings(self, lemma: str) -> list[int]:
        """Return the ids of a lemma in any letter case and part of speech, commonest first."""
        return self.lemmas.find_all(lemma, any_case=True)

    def tagged(self, tags: Sequence[int], limit: int) -> np.ndarray:
        """Return the ids below `limit` that have one of these places in TAGS."""
        return np.flatnonzero(np.isin(range(len(TAGS)), tags).take(self.tags[:limit]))

    def seen_at_least(self, count: int) -> int:
        """Return how many words have this count or more. They are the first ids."""
        return int(np.count_nonzero(self.counts >= count))

    @cached_property
    def lemma_column(self) -> "pa.Array":
        """Every lemma, by id, as an Arrow array over the mapped file."""
        import pyarrow as pa

        stored = self.lemmas.arrays
        buffers = pa.py_buffer(np.asarray(stored.offsets, np.int64)), pa.py_buffer(stored.text)
        return pa.LargeStringArray.from_buffers(len(self), *buffers)

    @cached_property
    def commonest_readings(self) -> np.ndarray:
        """For each id, the first of `readings` for its lemma."""
        import pyarrow.compute as pc

        lower = pc.utf8_lower(self.lemma_column)
        return pc.index_in(lower, lower).to_numpy()

    def encode(
        self, lemmas: "pa.Array | pa.ChunkedArray", pos: "pa.Array | pa.ChunkedArray"
    ) -> np.ndarray:
        """Return int32 ids for two columns, MISSING where there is none."""
        return self._by_lemma_and_tag[self._table.find(lemmas), tag_numbers(pos)]

    def decode(self, words: np.ndarray) -> tuple["pa.Array", "pa.Array"]:
        """Return the lemma and pos columns of some ids."""
        import pyarrow as pa

        lemmas = self.lemma_column.take(words).cast(pa.string())
        return lemmas, pa.array(TAGS).take(self.tags[words])

    @cached_property
    def _table(self) -> "StringTable":
        from cotrans.model.string_table import StringTable

        return StringTable(self.lemma_column)

    @cached_property
    def _by_lemma_and_tag(self) -> np.ndarray:
        # The spare last row and column are where MISSING points.
        table = np.full((len(self) + 1, len(TAGS) + 1), MISSING, np.int32)
        table[self._table.first_places, self.tags] = np.arange(len(self))
        return table
