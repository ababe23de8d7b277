"""Multiword terms, such as "black hole" and "pena de muerte", keyed by their content words."""

from functools import cache
from typing import Any

from cotrans.languages import describe

LONGEST_TERM = 3
WORD_BITS = 21


def term_key(words: Any) -> Any:
    """Pack two or three Python or int64 ids. Each is the commonest reading of its spelling."""
    return sum((word + 1) << WORD_BITS * place for place, word in enumerate(words))


@cache
def linking_words(lang: str) -> frozenset[str]:
    """Return the words that may stand inside a term and are no part of its key."""
    syntax, vectors = describe(lang)["syntax"], describe(lang).get("vectors", {})
    lists = (syntax.get(kind, ()) for kind in ("prepositions", "articles", "contractions"))
    return frozenset(vectors.get("links", ())).union(*lists)


def term_words(key: Any, length: int = LONGEST_TERM) -> list[Any]:
    """Unpack a key or an array of them. The last word of a shorter term is MISSING."""
    return [(key >> WORD_BITS * place & (1 << WORD_BITS) - 1) - 1 for place in range(length)]
