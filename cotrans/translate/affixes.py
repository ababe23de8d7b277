"""Words that begin or end as another does: "camión" in "camionero", "cohete" in "lanzacohetes"."""

from functools import lru_cache

import numpy as np

from cotrans.model.arrays import spans
from cotrans.model.phrasebook import Phrasebook
from cotrans.translate.shelves import common_words

# Lengths are in bytes of UTF-8. An index has the first KEY of each edge.
LONGEST, KEY = 8, 4
MOST_SHARING = 24


def shared_edges(
    book: Phrasebook, words: np.ndarray, stems: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each stem that its word begins with, and that it ends with."""
    ours, theirs = _edges(book, words), _edges(book, stems)
    starts = _run(ours[0], theirs[0])
    ends = np.maximum(_run(ours[1], theirs[1]), _run(ours[2], theirs[1]))
    lengths = np.count_nonzero(theirs[0], axis=1) + 1
    return starts * (starts > 2) / lengths, ends * (ends > 3) / lengths


def derivatives(book: Phrasebook, tag: int, stems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return common words that share an edge with a stem, and the stem's place for each."""
    keys, words = _index(book, tag)
    wanted = _keys(_edges(book, stems))[:2].ravel()
    starts = np.searchsorted(keys, wanted)
    stops = np.minimum(np.searchsorted(keys, wanted, "right"), starts + MOST_SHARING)
    return words[spans(starts, stops)], np.repeat(np.tile(np.arange(len(stems)), 2), stops - starts)


@lru_cache(8)
def _index(book: Phrasebook, tag: int) -> tuple[np.ndarray, np.ndarray]:
    words = common_words(book, tag)
    keys, words = _keys(_edges(book, words)).ravel(), np.tile(words, 3)
    order = np.lexsort((words, keys))
    return keys[order], words[order]


def _edges(book: Phrasebook, words: np.ndarray) -> np.ndarray:
    """Return (3, n, LONGEST) bytes: forwards, backwards, and backwards less a plural's "s"."""
    stored, steps = book.vocabulary.lemmas.arrays, np.arange(LONGEST)
    starts, stops = stored.offsets[words, None], stored.offsets[words + 1, None]
    places = np.stack([starts + steps, stops - 1 - steps, stops - 2 - steps])
    return stored.text.take(places, mode="clip") * ((places >= starts) & (places < stops))


def _keys(edges: np.ndarray) -> np.ndarray:
    """An ending has one byte more than a beginning, since so many words share a suffix."""
    packed = edges.view("<u8")[..., 0]
    return packed & np.array([[256**KEY - 1], *[[256 ** (KEY + 1) - 1]] * 2], np.uint64)


def _run(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.logical_and.accumulate((first == second) & (second > 0), axis=1).sum(axis=1)
