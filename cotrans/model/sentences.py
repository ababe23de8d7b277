"""The sentences that examples point to: the index's, or the texts of a pack or an older model."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, Protocol
from zlib import crc32

import numpy as np

from cotrans.model.arrays import MISSING, Arrays, Mapped
from cotrans.model.index import PositionalIndex
from cotrans.model.index.shard import Shard
from cotrans.model.pairs import PRUNED
from cotrans.model.storage import exists
from cotrans.model.texts import Texts
from cotrans.model.vocabulary import Vocabulary

TOKENS_AT_ONCE = 1 << 19


class Example(NamedTuple):
    text: str
    title: str


class Sentences(Protocol):
    def __getitem__(self, row: int) -> Example: ...

    def article_of(self, row: int) -> str:
        """Name a sentence's article, or nothing if the model does not have all of it."""

    def article(self, name: str) -> tuple[str, list[str]] | None:
        """Return an article's title and its sentences, in order."""

    def holding(self, word: int) -> Iterator[int]:
        """Yield the rows of the sentences that have a word."""

    def content_words(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield, for one run of sentences after another, each one's number of words and the ids."""


class IndexedSentences:
    """Rows count on from one shard to the next."""

    def __init__(self, index: PositionalIndex, vocabulary: Vocabulary) -> None:
        self._index, self._vocabulary = index, vocabulary
        sizes = (len(shard.sentence_places) for shard in index.shards)
        self._firsts = list(accumulate(sizes, initial=0))

    def __getitem__(self, row: int) -> Example:
        return example_in(*self._located(row))

    def article_of(self, row: int) -> str:
        shard, own = self._located(row)
        return shard.document_ids[shard.sentence_documents[own]]

    def article(self, name: str) -> tuple[str, list[str]] | None:
        return self._index.article(name)

    def holding(self, word: int) -> Iterator[int]:
        name = self._vocabulary.lemma(word), self._vocabulary.pos(word)
        for shard, first in zip(self._index.shards, self._firsts, strict=False):
            positions = np.sort(shard.positions(shard.types_of_word(*name)))
            yield from (first + row for row in _sentences(shard.sentence_starts, positions))

    def content_words(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        import pyarrow as pa

        for shard in self._index.shards:
            tags = pa.array(shard.tags).take(shard.type_tags)
            words = self._vocabulary.encode(shard.lemmas.as_arrow(), tags)[shard.tokens]
            known = np.flatnonzero(words != MISSING)
            yield np.diff(known.searchsorted(shard.sentence_starts)), words[known]

    def _located(self, row: int) -> tuple[Shard, int]:
        number = bisect_right(self._firsts, row) - 1
        return self._index.shards[number], row - self._firsts[number]


def example_in(shard: Shard, row: int) -> Example:
    return Example(shard.sentence(row)[0], shard.titles[shard.sentence_documents[row]])


class StoredSentences(Arrays):
    sentence_starts = Mapped()  # each sentence's stretch of `sentence_words`
    sentence_words = Mapped()  # the ids of its content words
    documents = Mapped()  # each sentence's place among the titles

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._is_pruned = exists(folder / PRUNED)
        self._texts, self._titles = Texts(folder / "texts"), Texts(folder / "titles")

    def __getitem__(self, row: int) -> Example:
        return Example(self._texts[row], self._titles[int(self.documents[row])])

    def article_of(self, row: int) -> str:
        # A rebuild numbers articles anew, and an old link must not open another one.
        number = int(self.documents[row])
        return "" if self._is_pruned else f"{number}-{crc32(self._titles[number].encode()):08x}"

    def article(self, name: str) -> tuple[str, list[str]] | None:
        number = name.partition("-")[0]
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            return None
        rows = np.flatnonzero(self.documents == int(number)).tolist()
        if not rows or self.article_of(rows[0]) != name:
            return None
        return self[rows[0]].title, [self._texts[row] for row in rows]

    def holding(self, word: int) -> Iterator[int]:
        """Scan a stretch at a time, since a common word fills a page within the first."""
        last = MISSING
        for start in range(0, len(self.sentence_words), TOKENS_AT_ONCE):
            places = np.flatnonzero(self.sentence_words[start : start + TOKENS_AT_ONCE] == word)
            for row in _sentences(self.sentence_starts, start + places):
                if row != last:
                    yield (last := row)

    def content_words(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        yield np.diff(self.sentence_starts), self.sentence_words


def _sentences(starts: np.ndarray, positions: np.ndarray) -> Iterator[int]:
    """Yield the distinct sentences of rising positions. Most callers want only a few."""
    last, bounds = MISSING, starts.data
    for position in positions.data:
        if (row := bisect_right(bounds, position) - 1) != last:
            yield (last := row)
