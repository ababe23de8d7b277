"""Normalise a line of text: NFC, single spaces, nothing invisible."""

import re
import unicodedata

# The joiners U+200C and U+200D stay: some scripts and emoji are spelt with them.
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u2069\ufeff\ud800-\udfff\ufdd0-\ufdef]"
)
_MARKS = re.compile("[\u0300-\u036f]")


def tidy_line(line: str) -> str:
    if not line.isprintable():
        line = " ".join(INVISIBLE.sub("", line).split())
    while "  " in line:
        line = line.replace("  ", " ")
    return unicodedata.normalize("NFC", line.strip())


def without_accents(text: str) -> str:
    """Return text in lower case and without accents, for searching."""
    return _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
