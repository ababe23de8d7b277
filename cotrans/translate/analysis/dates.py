"""Find dates that name their month: "12 March 2020", "May 5", "10 de mayo"."""

import re

from cotrans.translate.analysis.tokenizer import Token
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import Literal

LONGEST_DATE = 5
# Over a letter for each token: a day, a month, a year, and "of" or a comma.
_DATE = re.compile(r"d-?m(-?y)?|md(-?y)?|m-?y")
_DAY = re.compile(r"([12]?\d|3[01])(?:st|nd|rd|th|\.?º)?")


def read_date(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal] | None:
    """Return the end of the date that starts at a token, and the date as "year-month-day"."""
    if not (tokens[start].text[0].isdigit() or tokens[start].lower in grammar.months):
        return None
    own = tokens[start : start + LONGEST_DATE]
    found = _DATE.match("".join(_letter(token, grammar) for token in own))
    if not found:
        return None
    parts = dict(zip(found[0], own, strict=False))
    day = _DAY.fullmatch(parts["d"].lower) if "d" in parts else None
    month = grammar.months.index(parts["m"].lower) + 1
    year = parts["y"].text if "y" in parts else ""
    return start + found.end(), Literal("date", f"{year}-{month}-{day[1] if day else ''}")


def _letter(token: Token, grammar: Grammar) -> str:
    # In lower case, "may" and "march" are other words.
    if token.lower in grammar.months and (token.case or grammar.section.months.islower()):
        return "m"
    if token.text == "," or grammar.prepositions.get(token.lower, [""])[0] == "of":
        return "-"
    return (
        "d" if _DAY.fullmatch(token.lower) else "y" if re.fullmatch(r"\d{4}", token.text) else "?"
    )
