"""What is particular to each language: one TOML file a language, one section a subject."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cotrans.errors import CotransError

FOLDER = Path(__file__).parent
_LOCALE = re.compile(r"([a-z]{2,3})[-_]([a-z]{2}|\d{3})")


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


def language_code(typed: str) -> str:
    """Return the code as the tables spell it, also for "en-GB", "Spanish" or "español"."""
    text = typed.strip().lower()
    if text in known_languages():
        return text
    locale = _LOCALE.fullmatch(text)
    # "es-en" is a direction, and not a kind of Spanish.
    if locale and (locale[2] == locale[1] or locale[2] not in known_languages()):
        text = locale[1]
    for code in known_languages():
        if text in map(str.lower, language_names(code)):
            return code
    raise CotransError(f"Unknown language {typed!r}. Use one of: {', '.join(known_languages())}.")


@cache
def describe(lang: str) -> dict[str, Any]:
    """Return a language's description. `schema.py` lists its sections and keys."""
    return tomllib.loads((FOLDER / f"{language_code(lang)}.toml").read_text(encoding="utf-8"))


def language_name(lang: str) -> str:
    return describe(lang)["language"]["name"]


def language_names(lang: str) -> tuple[str, ...]:
    """Return all that users may call a language, its code first."""
    return lang, language_name(lang), *describe(lang).get("corpus", {}).get("other_names", ())
