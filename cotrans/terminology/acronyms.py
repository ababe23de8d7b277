"""Find the acronyms that a text defines, by the method of Schwartz and Hearst (2003)."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

_BRACKETS = re.compile(r"\(([^()]{2,80})\)")
_CLAUSE = re.compile(r"[\w '’-]*$")
_LONGEST = 10


@lru_cache(50_000)
def is_acronym(word: str) -> bool:
    """Tell whether a word is mostly capitals, like "HAWT", "HAWTs" and "CO2"."""
    word = word.removesuffix("s")
    capitals = sum(map(str.isupper, word))
    return capitals >= 2 and 2 * capitals >= len(word) and len(word) <= _LONGEST


def defined_acronyms(sentence: str, function_words: Container[str]) -> Iterator[tuple[str, str]]:
    """Yield the acronym and long form of each "long form (LF)" and "LF (long form)"."""
    for brackets in _BRACKETS.finditer(sentence):
        clause = _CLAUSE.search(sentence[max(brackets.start() - 150, 0) : brackets.start()])
        before, inside = clause[0].split() if clause else [], brackets[1].split()
        for short, words in ((inside[:1], before), (before[-1:], inside)):
            acronym = "".join(short).rstrip(",;")
            long_form = _spelt_out(acronym.removesuffix("s"), words) if is_acronym(acronym) else ""
            first = long_form.partition(" ")[0]
            if first not in ("", acronym) and first.lower() not in function_words:
                yield acronym.removesuffix("s"), long_form
                break


def _spelt_out(acronym: str, words: list[str]) -> str:
    """Return the fewest last words that have the acronym's letters in order, the first in front."""
    letters = [letter for letter in acronym.lower() if letter.isalnum()]
    tails = [words[-size:] for size in range(1, min(len(letters) + 5, 2 * len(letters)) + 1)]
    # Initials come first: "tip speed ratio" is TSR, although "the tip..." has the letters too.
    for initials_only in (True, False):
        for text in map(" ".join, tails):
            lower = text.lower()
            source = re.findall(r"\b\w", lower) if initials_only else list(lower)
            rest = iter(source)
            is_match = source[:1] == letters[:1] and all(letter in rest for letter in letters)
            is_compact = initials_only or text.count(" ") < len(letters)
            if is_match and is_compact and len(text) > len(acronym) + 2:
                return text
    return ""
