"""Compare two wordings of a term as termbases differ: in accents, hyphens, articles and number."""

import re
import unicodedata
from functools import lru_cache

from cotrans.translate.grammar import grammar_of


def same_term(first: str, second: str, lang: str) -> bool:
    ours, theirs = _singulars(first, lang), _singulars(second, lang)
    return len(ours) == len(theirs) and all(map(frozenset.intersection, ours, theirs))


@lru_cache(100_000)
def _singulars(text: str, lang: str) -> list[frozenset[str]]:
    """Return, for each word but the definite articles, every singular that it may have."""
    grammar, words = grammar_of(lang), re.split(r"[\s-]+", text.casefold().strip())
    return [
        frozenset(
            map(
                _unaccented,
                [word, *(grammar.all_regular("singular", word) if word.endswith("s") else [])],
            )
        )
        for word in grammar.uncontracted(words)
        if grammar.determiners.get(word) != "the"
    ]


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u0302\u0308]", "", unicodedata.normalize("NFD", text))
