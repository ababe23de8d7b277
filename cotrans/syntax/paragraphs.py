"""Bring paragraphs to the shape that both engines expect: single spaces and bounded lengths."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.syntax.schema import LONGEST_PARAGRAPH

LONGEST_TOKEN = 200

# Control characters, soft hyphens, zero-width spaces, direction marks and byte order marks.
_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff"
_ODD_SPACES = "\t-\r\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_UNTIDY = f"[{_INVISIBLE}{_ODD_SPACES}]|^ | $|  |[^ ]{{{LONGEST_TOKEN + 1}}}"
# In order of preference: after a word that is too long to be an initial, after any stop, anywhere.
_BORDERS = [
    re.compile(r".*\w{4}[.!?…][\"'”’»)]* (?![a-z])"),
    re.compile(r".*[.!?…;] "),
    re.compile(r".* "),
]


def tidy_paragraphs(paragraphs: list[str]) -> tuple[list[str], list[int]]:
    """Return non-empty pieces of text, and the index of the paragraph that each is from."""
    texts = [unicodedata.normalize("NFC", paragraph) for paragraph in paragraphs]
    untidy = pc.match_substring_regex(pa.array(texts, pa.large_string()), _UNTIDY)
    for index in np.flatnonzero(untidy.to_numpy(zero_copy_only=False)):
        words = re.sub(f"[{_INVISIBLE}]", "", texts[index]).split()
        if max(map(len, words), default=0) > LONGEST_TOKEN:
            words = [piece for word in words for piece in _break_run(word)]
        texts[index] = " ".join(words)
    pieces = [(piece, index) for index, text in enumerate(texts) for piece in _cut(text)]
    return [piece for piece, _ in pieces], [index for _, index in pieces]


def _break_run(run: str) -> list[str]:
    return [run[start : start + LONGEST_TOKEN] for start in range(0, len(run), LONGEST_TOKEN)]


def _cut(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_PARAGRAPH:
        matches = (border.match(text, start, start + LONGEST_PARAGRAPH) for border in _BORDERS)
        end = next(match.end() for match in matches if match)
        yield text[start : end - 1]
        start = end
    if text:
        yield text[start:]
