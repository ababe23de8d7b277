"""The [corpus] section of a language's description."""

from dataclasses import dataclass
from functools import cache

from cotrans.languages import describe


@dataclass(frozen=True)
class Description:
    code: str
    name: str
    other_names: tuple[str, ...]
    """The ISO 639-3 code, then what else may head the language's column in a table."""
    telling_words: frozenset[str]
    linking_words: frozenset[str]
    conjunctions: frozenset[str]


@cache
def description(lang: str) -> Description:
    section = describe(lang).get("corpus", {})
    return Description(
        code=lang,
        name=describe(lang).get("language", {}).get("name", lang),
        other_names=tuple(section.get("other_names", ())),
        telling_words=frozenset(section.get("telling_words", "").split()),
        linking_words=frozenset(section.get("linking_words", "").split()),
        conjunctions=frozenset(section.get("conjunctions", "").split()),
    )
