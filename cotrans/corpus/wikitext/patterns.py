"""The patterns in which a language's description says what a template shows.

A rule is a list of patterns, and the first whose fields are all filled is shown:

    {1} {text}   an argument            {1:month}  through one of the filters below
    {-1}         the last unnamed one   {*}        all the unnamed ones; {*, } joins with ", "
    {df?}        nothing, if df is set  {3=s}      nothing, if the third argument is "s"
    {@}          the name by which the template was called

A rule "@convert" names a function of `renderers`.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from cotrans.corpus.holes import SEAM, UNKNOWN
from cotrans.corpus.wikitext.renderers import RENDERERS, Arguments, raised, roman, unnamed

Rule = str | Callable[[Arguments], str]
_Field = Callable[[Arguments], str | None]


def compile_rule(patterns: str | list[str], months: Sequence[str]) -> Rule:
    if isinstance(patterns, str):
        if patterns.startswith("@"):
            return RENDERERS[patterns[1:]]
        if "{" not in patterns:
            return patterns or SEAM
        patterns = [patterns]
    return partial(_first_filled, [_compile(pattern, months) for pattern in patterns])


def _compile(pattern: str, months: Sequence[str]) -> tuple[str, list[_Field]]:
    pieces = re.split(r"\{([^{}]+)\}", pattern)
    return "{}".join(pieces[::2]), [_field(text, months) for text in pieces[1::2]]


def _first_filled(patterns: list[tuple[str, list[_Field]]], arguments: Arguments) -> str:
    for layout, fields in patterns:
        values = [field(arguments) for field in fields]
        if None not in values:
            return layout.format(*values)
    return UNKNOWN


def _field(text: str, months: Sequence[str]) -> _Field:
    if text.startswith("*"):
        return lambda arguments: text[1:].join(unnamed(arguments)) or None
    if text == "-1":
        return lambda arguments: next(reversed(unnamed(arguments)), None)
    if text.endswith("?"):
        return lambda arguments: None if arguments.get(text[:-1], "no") in ("no", "n") else ""
    if "=" in text:
        name, _, wanted = text.partition("=")
        return lambda arguments: "" if arguments.get(name) == wanted else None
    name, _, modifier = text.partition(":")
    filters: dict[str, Callable[[str], str | None]] = {
        "": str,
        "int": lambda value: (value.lstrip("0") or "0") if value.isdecimal() else None,
        "month": partial(_month, months),
        "iso_year": partial(_iso_part, 1),
        "iso_month": lambda value: _month(months, _iso_part(2, value) or "0"),
        "iso_day": partial(_iso_part, 3),
        "lower": str.lower,
        "upper": str.upper,
        "capital": lambda value: value[0].upper() + value[1:],
        "raised": raised,
        "roman": roman,
        "word": lambda value: value if len(value) > 3 or not value.islower() else None,
    }
    change = filters[modifier]
    return lambda arguments: change(arguments[name]) if name in arguments else None


def _iso_part(place: int, date: str) -> str | None:
    found = re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", date)
    return found[place].lstrip("0") if found else None


def _month(months: Sequence[str], value: str) -> str | None:
    if not value.isdecimal():
        return value
    return months[int(value) - 1] if len(value) <= 2 and 1 <= int(value) <= len(months) else None
