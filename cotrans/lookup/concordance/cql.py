"""Parse a subset of CQL, the query language of the Corpus Workbench and Sketch Engine."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from cotrans.errors import CotransError
from cotrans.model.index import conditions
from cotrans.model.index.conditions import AllOf, AnyOf, Attribute, Condition, Not
from cotrans.model.index.patterns import Choice, Pattern, Repeat, Series, Token, may_be_empty
from cotrans.model.index.shard import folded
from cotrans.resolve.spelling import tidy_query

LONGEST_QUERY, DEEPEST, MOST_REPEATS = 1_000, 20, 100
TAG_ATTRIBUTES = ("pos", "tag")
# Each with its column, and whether it ignores letter case.
TEXT_ATTRIBUTES: dict[str, tuple[Attribute, bool]] = {
    "word": ("forms", False),
    "lc": ("forms", True),
    "lemma": ("lemmas", False),
    "lemma_lc": ("lemmas", True),
}
QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_STRING = r'"((?:[^"\\]|\\.)*)"'
_BRACKET = re.compile(r'\[\s*\]|\[[\s!(]*\w+\s*!?=|^[\s(]*\[[^\]]*"')
_TWO_STRINGS = re.compile(rf"[\s(]*{_STRING}[\s()|?*+{{}}\d,%c]*{_STRING}")
_WORDS = re.compile(r"[\w' -]+(\|[\w' -]+)*")
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
T = TypeVar("T")


def is_cql(typed: str) -> bool:
    """Tell whether a query has a token in square brackets, or several in quotes."""
    text = typed[: LONGEST_QUERY + 1].translate(_STRAIGHT_QUOTES)
    return bool(_BRACKET.search(text) or _TWO_STRINGS.match(text))


def parse_cql(typed: str, tags: Collection[str]) -> Pattern:
    """`tags` are the corpus's parts of speech."""
    if len(typed) > LONGEST_QUERY:
        raise CotransError(f"Too long: a CQL query has at most {LONGEST_QUERY:,} characters.")
    pattern = _Parser(tidy_query(typed).translate(_STRAIGHT_QUOTES), tags).query()
    if may_be_empty(pattern):
        raise CotransError("Every part of the query is optional. Give one that must be there.")
    return pattern


class _Parser:
    def __init__(self, text: str, tags: Collection[str]) -> None:
        self.text, self.tags = text, tags
        self.at = self.depth = 0

    def query(self) -> Pattern:
        pattern = self._choice()
        # No match leaves its sentence in any case.
        self._take(r"within\s*<s\s*/?>|within\s+s\b")
        self._take(";")
        self._expect("$", "a token or the end of the query")
        return pattern

    def _choice(self) -> Pattern:
        return self._several(self._series, r"\|", Choice)

    def _series(self) -> Pattern:
        return self._several(self._repeat, r'(?=[\["(])', Series)

    def _repeat(self) -> Pattern:
        part = self._element()
        if sign := self._take(r"[?*+]"):
            return Repeat(part, *QUANTIFIERS[sign[0]])
        if not self._take(r"\{"):
            return part
        bounds = self._expect(r"(?=,?\s*\d)(\d*)\s*(?:(,)\s*(\d*))?\s*\}", "{2} or {0,3}")
        least = int(bounds[1] or 0)
        most = int(bounds[3]) if bounds[3] else None if bounds[2] else least
        if not least <= (MOST_REPEATS if most is None else most) <= MOST_REPEATS:
            raise CotransError(f"A repeat goes from fewer to more, and to {MOST_REPEATS} at most.")
        return Repeat(part, least, most)

    def _element(self) -> Pattern:
        if self._take(r"\("):
            return self._nested(self._choice)
        if self._take('(?=")'):
            return Token(self._value("word"))
        self._expect(r"\[", 'a token, such as [lemma="rain"], [] or "rain"')
        if self._take(r"\]"):
            return Token(AllOf())
        condition = self._any_of()
        self._expect(r"\]", "], & or |")
        return Token(condition)

    def _any_of(self) -> Condition:
        return self._several(lambda: self._several(self._test, "&", AllOf), r"\|", AnyOf)

    def _test(self) -> Condition:
        is_negated = bool(self._take("!"))
        if self._take(r"\("):
            condition = self._nested(self._any_of)
        else:
            names = [*TEXT_ATTRIBUTES, *TAG_ATTRIBUTES]
            name = self._expect(rf"({'|'.join(names)})\b", f"one of {', '.join(names)}")[1]
            operator = self._expect("!==|!=|==|=", "= or !=")[0]
            condition = self._value(name, is_literal=operator.endswith("=="))
            is_negated ^= operator.startswith("!")
        return Not(condition) if is_negated else condition

    def _value(self, name: str, *, is_literal: bool = False) -> Condition:
        text = self._expect(_STRING, "a value between double quotes")[1]
        any_case = bool(self._take(r"%c\b"))
        if is_literal:
            text = re.sub(r'\\(["\\])', r"\1", text)
        if name in TAG_ATTRIBUTES:
            return self._tagged(text, is_literal=is_literal)
        column, ignores_case = TEXT_ATTRIBUTES[name]
        any_case |= ignores_case
        if not (is_literal or _WORDS.fullmatch(text)):
            _matching(text, [""])
            return conditions.Matches(column, text, any_case)
        words = [text] if is_literal else text.split("|")
        key = folded if any_case else _straight
        return AnyOf(tuple(conditions.Equals(column, word, key) for word in words))

    def _tagged(self, text: str, *, is_literal: bool) -> Condition:
        tags = {text.upper()}.intersection(self.tags) if is_literal else _matching(text, self.tags)
        if not tags:
            known = ", ".join(sorted(self.tags))
            raise CotransError(f"No part of speech is {text[:40]!r}. The corpus has {known}.")
        return conditions.Tagged(frozenset(tags))

    def _several(self, one: Callable[[], T], between: str, join: Callable[[tuple], T]) -> T:
        parts = [one()]
        while self._take(between):
            parts.append(one())
        return parts[0] if len(parts) == 1 else join(tuple(parts))

    def _nested(self, inner: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > DEEPEST:
            raise CotransError(f"A CQL query nests at most {DEEPEST} parentheses.")
        found = inner()
        self._expect(r"\)", ")")
        self.depth -= 1
        return found

    def _take(self, expression: str) -> re.Match[str] | None:
        self.at += self.text[self.at : self.at + 1] == " "
        if found := re.compile(expression).match(self.text, self.at):
            self.at = found.end()
        return found

    def _expect(self, expression: str, what: str) -> re.Match[str]:
        if found := self._take(expression):
            return found
        rest = self.text[self.at :]
        place = f"at {rest[:20]!r} (character {self.at + 1})" if rest else "at the end"
        raise CotransError(f"Cannot read the CQL query {place}. Expected {what}.")


def _straight(text: str) -> str:
    return text.replace("’", "'")


def _matching(expression: str, texts: Collection[str]) -> set[str]:
    """Return the texts that an expression matches whole, in any letter case, or refuse it."""
    import pyarrow as pa
    import pyarrow.compute as pc

    strings = pa.array(list(texts), pa.string())
    try:
        # Alone first, since "a)|(b" would be valid between the parentheses.
        pc.match_substring_regex(strings, expression)
        found = pc.match_substring_regex(strings, f"^(?:{expression})$", ignore_case=True)
    except pa.ArrowInvalid as error:
        raise CotransError(f"Cannot read {expression[:40]!r} in the CQL query. {error}") from None
    return set(strings.filter(found).to_pylist())
