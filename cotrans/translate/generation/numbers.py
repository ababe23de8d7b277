"""Write a number in the target language: its digits' marks, its scale, or its words."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import Literal

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
ROMAN = ["X" * (number // 10) + _ONES[number % 10] for number in range(1, 40)]


@cache
def _engine(lang: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(lang)


@lru_cache(1000)
def _by_rule(value: int, lang: str) -> dict[str, str]:
    """Spell a number out by each of CLDR's rule sets."""
    return _engine(lang).format_number(value).text_by_ruleset


def spellings_of(value: int, lang: str) -> list[str]:
    return list(_by_rule(value, lang).values())


def write_number(literal: Literal, source: Grammar, target: Grammar, gender: str = "") -> str:
    """`gender` is "masculine" or "feminine" before a noun, and "" for a number on its own."""
    if literal.kind == "date":
        year, month, day = literal.text.split("-")
        parts = filter(None, [day, target.section.months.split()[int(month) - 1], year])
        return " ".join(f" {target.section.date_link} ".join(parts).split())
    if literal.kind == "ordinal":
        ending = "ordinal_feminine" if gender == "feminine" else "ordinal"
        return target.regular(
            ending if target.has_ending(ending) else "ordinal", str(literal.value)
        )
    if literal.kind == "spelt":
        found = _by_rule(literal.value, target.lang)
        return found.get(f"spellout-cardinal-{gender}", found["spellout-numbering"])
    digits = re.sub(
        r"\d[\d.,]*\d", lambda found: _localised(found[0], source, target), literal.text
    )
    if not literal.value:
        return digits
    count = 1 if literal.text == "1" and literal.value != 10**9 else 2
    scale = _by_rule(count * literal.value, target.lang)["spellout-numbering"]
    return f"{digits} {scale.partition(' ')[2] or scale}"


def _localised(digits: str, source: Grammar, target: Grammar) -> str:
    """Swap the marks of a number that follows its language's rules. "1.2.3" stays."""
    group, decimal = source.section.group_mark, source.section.decimal_mark
    whole = rf"(?:[1-9]\d{{0,2}}(?:{re.escape(group)}\d{{3}})+|\d+)"
    if not re.fullmatch(rf"{whole}(?:{re.escape(decimal)}\d+)?", digits):
        return digits
    marks = {group: target.section.group_mark, decimal: target.section.decimal_mark}
    return digits.translate(str.maketrans(marks))
