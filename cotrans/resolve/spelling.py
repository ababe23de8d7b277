"""Other spellings of typed text: with its accents, in another region's way, or corrected."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from cotrans.formats.text import tidy_line
from cotrans.languages import describe

_TYPOGRAPHY = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("’‘´`", "'")
    | dict.fromkeys("‐‑", "-")
)


def tidy_query(typed: str) -> str:
    """Undo typography: ligatures, curly apostrophes, special hyphens and invisible characters."""
    return tidy_line(typed).translate(_TYPOGRAPHY)


def accented(text: str, lang: str) -> list[str]:
    """Return the spellings of a word that have one more accent."""
    accents = describe(lang).get("vectors", {}).get("accents")
    if not (accents and text.isalpha()):
        return []
    return [
        text[:place] + marked + text[place + 1 :]
        for place, letter in enumerate(text.lower())
        for marked in accents.get(letter, "")
    ]


def regional_variants(text: str, lang: str) -> list[str]:
    """Return how another region may spell a lower-case word: "color" for "colour"."""
    return [old.sub(new, text, count=1) for old, new in _variant_rules(lang) if old.search(text)]


@cache
def _variant_rules(lang: str) -> list[tuple[re.Pattern[str], str]]:
    rules = describe(lang)["translate"].get("regional_spellings", [])
    return [(re.compile(old), new) for old, new in rules]


def corrections(text: str, common: Sequence[str], *, edits: int = 2, limit: int = 3) -> list[str]:
    """Return the common spellings that are fewest edits away, the commonest first.

    A swap of two neighbouring letters is one edit, and a short word is allowed only one.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = min(edits, 1 + (len(text) > 5))
    found = process.extract(
        text, common, scorer=OSA.distance, score_cutoff=allowed, limit=limit + 1
    )
    return [spelling for spelling, distance, _ in found if distance][:limit]
