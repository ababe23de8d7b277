"""Word translations: those that the seed dictionary lists, and those that were induced."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import Arrays, Mapped, Strings, group_starts, save_arrays, save_strings


class Listed(NamedTuple):
    """A dictionary entry. Either side may be several words; `pos` is "" when not given."""

    source: str
    target: str
    pos: str


def save_dictionary(folder: Path, entries: Sequence[Listed]) -> None:
    for field in Listed._fields:
        save_strings(folder / field, (getattr(entry, field) for entry in entries))


class Dictionary:
    """The seed's entries in one direction, whether or not the corpora have their words."""

    def __init__(self, folder: Path) -> None:
        self._columns = [Strings(folder / field) for field in Listed._fields]

    def __iter__(self) -> Iterator[Listed]:
        return map(Listed, *self._columns)

    def lookup(self, text: str) -> list[Listed]:
        """Return the entries for a lemma or a term, in any letter case, in the files' order.

        An entry that several dictionaries list comes once for each.
        """
        return [self._entry(row) for row in self._columns[0].find_all(text, any_case=True)]

    def digest(self) -> str:
        """Return what changes whenever the entries do."""
        arrays = (a for c in self._columns for a in (c.arrays.text, c.arrays.offsets))
        return sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()

    def _entry(self, row: int) -> Listed:
        source, target, pos = self._columns
        return Listed(source[row], target[row], pos[row])


class Translations(NamedTuple):
    """Parallel arrays, best first for each source word."""

    ids: np.ndarray
    confidence: np.ndarray
    """The estimated chance that a dictionary would list the pair, from the corpora alone."""
    listed: np.ndarray
    """Whether the seed does list it."""


def save_lexicon(folder: Path, sources: np.ndarray, found: Translations, size: int) -> None:
    """Write rows in any order; `size` is the source vocabulary's."""
    order = np.lexsort((found.ids, -found.confidence, ~found.listed, sources))
    save_arrays(
        folder,
        starts=group_starts(sources, size),
        ids=found.ids[order].astype(np.int32),
        confidence=found.confidence[order].astype(np.float32),
        listed=found.listed[order],
    )


class Lexicon(Arrays):
    """For each source id: the seed's translations, then the induced ones.

    Word w's rows of `rows` are starts[w]:starts[w + 1]. A target may have no vector.
    """

    starts = Mapped()
    ids = Mapped()
    confidence = Mapped()
    listed = Mapped()

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.rows = Translations(self.ids, self.confidence, self.listed)

    def translations(self, word: int) -> Translations:
        """Return a word's translations; MISSING has none."""
        rows = slice(self.starts[word], self.starts[word + 1])
        return Translations(*(column[rows] for column in self.rows))
