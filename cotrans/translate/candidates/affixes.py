"""Words that begin or end as another does: "camión" in "camionero", "cohete" in "lanzacohetes"."""

from functools import lru_cache

import numpy as np

from cotrans.model.arrays import spans
from cotrans.model.monolingual import MonolingualModel
from cotrans.translate.candidates.ann_index import common_words

# Lengths are in bytes of UTF-8. An index has the first KEY of each edge.
LONGEST, KEY = 8, 4
MOST_SHARING = 24


def shared_edges(
    model: MonolingualModel, words: np.ndarray, stems: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the share of each stem that its word begins with, and that it ends with."""
    ours, theirs = _edges(model, words), _edges(model, stems)
    lengths = np.count_nonzero(theirs[0, :, None].copy().view(np.uint8), axis=1)
    starts = np.minimum(_run(ours[0], theirs[0]), lengths)
    ends = np.minimum(_run(ours[1:], theirs[1]).max(axis=0), lengths)
    return starts * (starts > 2) / (lengths + 1), ends * (ends > 3) / (lengths + 1)


def derivatives(
    model: MonolingualModel, tag: int, stems: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return common words that share an edge with a stem, and the stem's place for each."""
    keys, words = _index(model, tag)
    wanted = _keys(_edges(model, stems))[:2].ravel()
    starts = np.searchsorted(keys, wanted)
    stops = np.minimum(np.searchsorted(keys, wanted, "right"), starts + MOST_SHARING)
    return words[spans(starts, stops)], np.repeat(np.tile(np.arange(len(stems)), 2), stops - starts)


@lru_cache(8)
def _index(model: MonolingualModel, tag: int) -> tuple[np.ndarray, np.ndarray]:
    words = common_words(model, tag)
    keys, words = _keys(_edges(model, words)).ravel(), np.tile(words, 3)
    order = np.lexsort((words, keys))
    return keys[order], words[order]


def _edges(model: MonolingualModel, words: np.ndarray) -> np.ndarray:
    """Return (3, n) packed bytes: forwards, backwards, and backwards less a plural's "s"."""
    words, repeats = np.unique(words, return_inverse=True)
    stored, steps = model.vocabulary.lemmas.arrays, np.arange(LONGEST)
    starts, stops = stored.offsets[words, None], stored.offsets[words + 1, None]
    places = np.stack([starts + steps, stops - 1 - steps, stops - 2 - steps])
    letters = stored.text.take(places, mode="clip") * ((places >= starts) & (places < stops))
    return letters.view("<u8")[:, repeats, 0]


def _keys(edges: np.ndarray) -> np.ndarray:
    """An ending has one byte more than a beginning, since so many words share a suffix."""
    return edges & np.array([[256**KEY - 1], *[[256 ** (KEY + 1) - 1]] * 2], np.uint64)


def _run(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Count the bytes before the first that differs, from the zero bits below it."""
    differences = first ^ second
    return np.bitwise_count(~differences & (differences - 1)) // 8
