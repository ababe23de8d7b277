"""Find and weigh words of two languages that are spelt alike."""

import re
from typing import NamedTuple

import numba
import numpy as np

from cotrans.model.subwords import folded

WIDTH = 24
EITHER_SIDE = 3


def spellings(lemmas: list[str]) -> np.ndarray:
    """Return folded spellings, of one width so that they sort and index as an array."""
    return np.array(folded("\n".join(lemmas)).split("\n"), f"U{WIDTH}")


def alike(words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return (n, k) places in `others`: each word's neighbours in the order of the alphabet.

    Cognates differ mostly in their endings, and then in their vowels.
    """
    found = []
    for left, right in ((words, others), (_consonants(words), _consonants(others))):
        order = np.argsort(right, kind="stable")
        places = np.searchsorted(right[order], left)[:, None] + np.arange(-EITHER_SIDE, EITHER_SIDE)
        found.append(order.take(places, mode="clip"))
    return np.hstack(found)


def _consonants(words: np.ndarray) -> np.ndarray:
    return np.array(re.sub("[aeiou]", "", "\n".join(words.tolist())).split("\n"), words.dtype)


class SpellingSimilarity(NamedTuple):
    """Arrays by pair. The first two run from 0 to 1."""

    edits: np.ndarray
    prefix: np.ndarray
    endings: np.ndarray
    """A hash of what follows the common prefix in both words, as "ty" and "dad"."""


def compare(left: np.ndarray, right: np.ndarray, pairs: np.ndarray) -> SpellingSimilarity:
    """Compare the spellings of (n, 2) places."""
    first, second = (side.view(np.uint32).reshape(-1, WIDTH) for side in (left, right))
    lengths = np.strings.str_len(left), np.strings.str_len(right)
    return SpellingSimilarity(
        *_compare(first, second, *lengths, np.ascontiguousarray(pairs, np.int32))
    )


@numba.njit(cache=True, nogil=True)
def _compare(
    left: np.ndarray,
    right: np.ndarray,
    left_lengths: np.ndarray,
    right_lengths: np.ndarray,
    pairs: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    edits, prefix = np.empty(len(pairs), np.float32), np.empty(len(pairs), np.float32)
    endings, costs = np.empty(len(pairs), np.int64), np.empty(WIDTH + 1, np.int64)
    for n, (i, j) in enumerate(pairs):
        a, b = left[i, : left_lengths[i]], right[j, : right_lengths[j]]
        shortest, longest, same = min(len(a), len(b)), max(len(a), len(b), 1), 0
        while same < shortest and a[same] == b[same]:
            same += 1
        edits[n] = 1 - _distance(a[same:], b[same:], costs) / longest
        prefix[n] = same / max(shortest, 1)
        endings[n] = _hash(b[same:], _hash(a[same:], 1) * 31)
    return edits, prefix, endings


@numba.njit(cache=True, nogil=True)
def _distance(a: np.ndarray, b: np.ndarray, costs: np.ndarray) -> int:
    """Levenshtein's distance; `costs` is room for one row of its table."""
    for j in range(len(b) + 1):
        costs[j] = j
    for i in range(len(a)):
        diagonal, costs[0] = costs[0], i + 1
        for j in range(len(b)):
            cost = min(diagonal + (a[i] != b[j]), costs[j] + 1, costs[j + 1] + 1)
            diagonal, costs[j + 1] = costs[j + 1], cost
    return costs[len(b)]


@numba.njit(cache=True, nogil=True)
def _hash(letters: np.ndarray, value: int) -> int:
    for letter in letters:
        value = value * 1_000_003 + letter
    return value
