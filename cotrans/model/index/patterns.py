"""Regular expressions over a sentence's tokens."""

from dataclasses import dataclass

from cotrans.model.index.conditions import Condition


@dataclass(frozen=True, eq=False)
class Token:
    """With `is_joined`, no space may follow the token."""

    condition: Condition
    is_joined: bool = False


@dataclass(frozen=True, eq=False)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True, eq=False)
class Choice:
    """With no parts, it matches nowhere."""

    parts: tuple["Pattern", ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


Pattern = Token | Series | Choice | Repeat


def may_be_empty(pattern: Pattern) -> bool:
    match pattern:
        case Series(parts):
            return all(map(may_be_empty, parts))
        case Choice(parts):
            return any(map(may_be_empty, parts))
        case Repeat(part, least):
            return least == 0 or may_be_empty(part)
    return False
