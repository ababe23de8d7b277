"""Likeness of spelling, from 256-bit sets of letter sequences."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

BITS = 256
_MARKS_AND_DOUBLES = re.compile(r"[\u0300-\u036f]|(\w)(?=\1)")


def signatures(words: Iterable[str]) -> np.ndarray:
    """Return (n, 4) uint64: each word's letter pairs and triples, blind to case and accents."""
    text = "".join(f"^{' '.join(word.split())}\n" for word in words).lower()
    plain = _MARKS_AND_DOUBLES.sub("", unicodedata.normalize("NFD", text))
    letters = np.frombuffer(plain.encode("utf-32-le", errors="replace"), np.uint32)
    ends = letters == ord("\n")
    owners = np.cumsum(ends) - ends
    bits = np.zeros((int(ends.sum()), BITS), bool)
    hashes, inside = letters, ~ends
    # Endings are left out, since they differ between languages more than stems do.
    for length in (1, 2):
        hashes = (hashes[:-1] * np.uint32(31) + letters[length:]) * np.uint32(2654435761)
        inside = inside[:-1] & ~ends[length:]
        bits[owners[: len(hashes)][inside], hashes[inside] >> 24] = True
    return np.packbits(bits, axis=1).view(np.uint64)


def likeness(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return Dice's coefficient of signatures, which broadcast."""
    return 2 * _size(first & second) / np.maximum(_size(first) + _size(second), 1)


def _size(signature: np.ndarray) -> np.ndarray:
    return np.bitwise_count(signature) @ np.ones(BITS // 64, np.float32)
