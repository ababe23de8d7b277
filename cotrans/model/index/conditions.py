"""What a pattern may ask of one token: its form, its lemma and its part of speech."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from cotrans.model.index.shard import Shard

Attribute = Literal["forms", "lemmas"]


class Condition(ABC):
    @abstractmethod
    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        """Tell for each of these types whether it meets the condition."""

    def listed(self, shard: Shard) -> np.ndarray | None:
        """Return the types that meet it, if they can be looked up without testing every type."""
        return None

    def is_slow(self) -> bool:
        """Tell whether testing every type means reading every string."""
        return False


@dataclass(frozen=True)
class Equals(Condition):
    """The form or the lemma is this text, once both have gone through `key`."""

    attribute: Attribute
    text: str
    key: Callable[[str], str] = str

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        return shard.is_among(types, self.listed(shard))

    def listed(self, shard: Shard) -> np.ndarray:
        return np.array(getattr(shard, self.attribute).rows_of(self.text, self.key), int)


@dataclass(frozen=True)
class Matches(Condition):
    """The whole form or lemma matches an expression of RE2, which takes linear time."""

    attribute: Attribute
    expression: str
    any_case: bool = False

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        import pyarrow.compute as pc

        strings = getattr(shard, self.attribute).as_arrow()
        takes_all = len(types) >= len(strings)
        found = pc.match_substring_regex(
            strings if takes_all else strings.take(types),
            f"^(?:{self.expression})$",
            ignore_case=self.any_case,
        ).to_numpy(zero_copy_only=False)
        return found[types] if takes_all else found

    def is_slow(self) -> bool:
        return True


@dataclass(frozen=True)
class Tagged(Condition):
    tags: frozenset[str]

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        return np.array([tag in self.tags for tag in shard.tags])[shard.type_tags[types]]


@dataclass(frozen=True)
class Not(Condition):
    part: Condition

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        return ~self.part.holds(shard, types)

    def is_slow(self) -> bool:
        return self.part.is_slow()


@dataclass(frozen=True)
class AllOf(Condition):
    """With no parts, any token meets it."""

    parts: tuple[Condition, ...] = ()

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        found = np.ones(len(types), bool)
        for part in sorted(self.parts, key=lambda part: part.is_slow()):
            found[found] = part.holds(shard, types[found])
        return found

    def listed(self, shard: Shard) -> np.ndarray | None:
        for at, part in enumerate(self.parts):
            if (types := part.listed(shard)) is not None:
                return types[AllOf(self.parts[:at] + self.parts[at + 1 :]).holds(shard, types)]
        return None

    def is_slow(self) -> bool:
        return any(part.is_slow() for part in self.parts)


@dataclass(frozen=True)
class AnyOf(Condition):
    parts: tuple[Condition, ...]

    def holds(self, shard: Shard, types: np.ndarray) -> np.ndarray:
        return reduce(np.logical_or, (part.holds(shard, types) for part in self.parts))

    def listed(self, shard: Shard) -> np.ndarray | None:
        lists = [types for part in self.parts if (types := part.listed(shard)) is not None]
        return reduce(np.union1d, lists) if len(lists) == len(self.parts) else None

    def is_slow(self) -> bool:
        return any(part.is_slow() for part in self.parts)
