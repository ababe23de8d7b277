"""The [corpus] section of a language's description."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from cotrans.languages import describe, known_languages


@dataclass(frozen=True)
class Description:
    name: str
    other_names: tuple[str, ...]
    """The ISO 639-3 code, then what else may head the language's column in a table."""
    telling_words: frozenset[str]
    telling_endings: tuple[str, ...]
    linking_words: frozenset[str]
    conjunctions: frozenset[str]


def section(lang: str, name: str = "corpus") -> dict[str, Any]:
    """A dump can be cleaned in a language that has no description."""
    return describe(lang).get(name, {}) if lang in known_languages() else {}


@cache
def description(lang: str) -> Description:
    corpus = section(lang)
    return Description(
        name=section(lang, "language").get("name", lang),
        other_names=tuple(corpus.get("other_names", ())),
        telling_words=frozenset(corpus.get("telling_words", "").split()),
        telling_endings=tuple(corpus.get("telling_endings", "").split()),
        linking_words=frozenset(corpus.get("linking_words", "").split()),
        conjunctions=frozenset(corpus.get("conjunctions", "").split()),
    )
