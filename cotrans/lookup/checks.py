"""Check a query's options, for Python, the command line and the web page alike."""

from collections.abc import Collection

from cotrans.errors import CotransError


def choice(what: str, typed: str, choices: Collection[str]) -> str:
    """Return the choice that was typed, in any letter case."""
    for known in choices:
        if known.lower() == typed.strip().lower():
            return known
    raise CotransError(f"Unknown {what} {typed[:40]!r}. Use one of: {', '.join(choices)}.")


def check_range(name: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise CotransError(f"{name} is {value}, and must be from {lowest} to {highest:,}.")
