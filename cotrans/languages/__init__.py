"""What is particular to each language: one TOML file a language, one section a subject."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cotrans.errors import CotransError

FOLDER = Path(__file__).parent


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


def language_code(typed: str) -> str:
    """Return the code as the tables spell it, or refuse a language with no description."""
    code = typed.strip().lower()
    if code not in known_languages():
        raise CotransError(
            f"Unknown language {typed!r}. Use one of: {', '.join(known_languages())}."
        )
    return code


@cache
def describe(lang: str) -> dict[str, Any]:
    """Return a language's description. Each package gives its own section a type."""
    return tomllib.loads((FOLDER / f"{language_code(lang)}.toml").read_text(encoding="utf-8"))
