"""Spelling normalised across languages, and its character n-grams."""

import re
import unicodedata

import numpy as np

# Spellings that the languages of Latin script use for one sound in learned words.
_SAME_SOUND = {"ph": "f", "th": "t", "rh": "r", "ch": "c", "qu": "c", "k": "c", "y": "i", "z": "s"}
_MARKS = re.compile("[\u0300-\u036f]")
_DOUBLES = re.compile(r"([a-z])(?=\1)")
PIECE_LENGTHS = (4, 5, 6)


def folded(text: str) -> str:
    """Drop what cognates differ in: case, accents, double letters, "ph" for "f"."""
    if not (text := text.lower()).isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFD", text))
    for spelling, sound in _SAME_SOUND.items():
        text = text.replace(spelling, sound)
    return _DOUBLES.sub("", text)


def pieces(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the hashes of the words' character n-grams, and each one's place in `words`."""
    text = folded("".join(f"^{word}\n" for word in words))
    letters = np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)
    ends = letters == ord("\n")
    owners = np.cumsum(ends) - ends
    hashes, found, whose = letters.astype(np.int64), [], []
    for length in range(2, max(PIECE_LENGTHS) + 1):
        hashes = hashes[:-1] * 1_000_003 + letters[length - 1 :]
        if length in PIECE_LENGTHS:
            inside = owners[: len(hashes)] == owners[length - 1 :]
            found.append(hashes[inside])
            whose.append(owners[: len(hashes)][inside])
    return np.concatenate(found), np.concatenate(whose)
