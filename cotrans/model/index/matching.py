"""Find a pattern's matches in a shard: look up its rarest part, and grow those in both directions.

A match is a start and a stop, as `packed` joins them. All of a shard's matches grow at once.
"""

import math
import time
from dataclasses import dataclass
from itertools import count

import numpy as np

from cotrans.errors import CotransError
from cotrans.model.index.patterns import Choice, Pattern, Repeat, Series, Token, may_be_empty
from cotrans.model.index.shard import BOUNDARY, Shard, packed, unpacked

# The share of the tokens that a regular expression is taken to match, before it has been run.
REGEX_SHARE = 0.01
_NO_MATCHES = np.empty(0, np.int64)


class RunawayError(CotransError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"The query was stopped, since it {reason}. Add a word or a lemma to it, or shorten "
            "its gaps, as in []{0,3}."
        )


@dataclass(frozen=True)
class Budget:
    """`deadline` is in the thread's CPU time, so that a busy machine stops no query."""

    deadline: float = math.inf
    matches: float = math.inf  # partial ones, at once

    def check(self, matches: int) -> None:
        if matches > self.matches:
            raise RunawayError("matches in too many ways")
        if time.thread_time() > self.deadline:
            raise RunawayError("takes too long")


class Matcher:
    def __init__(self, shard: Shard, budget: Budget | None = None) -> None:
        self.shard, self.budget = shard, budget or Budget()
        self._listed: dict[Token, np.ndarray | None] = {}
        self._costs: dict[Pattern, float] = {}

    def matches(self, pattern: Pattern) -> np.ndarray:
        """Return the matches in order, less those that lie inside another. None may be empty."""
        found = _distinct(self._find(pattern))
        if isinstance(pattern, Token):
            return found
        longest = found[np.diff(found >> 32, append=-1) != 0]
        stops = unpacked(longest)[1]
        return longest[stops > np.maximum.accumulate(np.append(0, stops))[:-1]]

    def count(self, pattern: Pattern) -> int:
        """Count every way of matching, which for a phrase is once at each place."""
        if isinstance(pattern, Token) and not pattern.is_joined:
            return self.shard.count(self._types(pattern))
        return len(self._find(pattern))

    def _find(self, pattern: Pattern) -> np.ndarray:
        match pattern:
            case Token():
                types = self._types(pattern)
                self.budget.check(self.shard.count(types))
                positions = self.shard.positions(types)
                if pattern.is_joined:
                    positions = positions[~self.shard.has_space_after(positions)]
                return packed(positions, positions + 1)
            case Choice(parts):
                found = _NO_MATCHES
                for part in parts:
                    found = self._joined(found, self._find(part))
                return found
            case Repeat(part, least, most):
                rest = Repeat(part, least - 1, None if most is None else most - 1)
                return self._grow(self._find(part), rest, forward=True)
            case Series(parts):
                at = min(range(len(parts)), key=lambda place: self._cost(parts[place]))
                found = self._find(parts[at])
                sides = [(Series(parts[at + 1 :]), True), (Series(parts[:at]), False)]
                for side, forward in sorted(sides, key=lambda each: self._cost(each[0])):
                    found = self._grow(found, side, forward=forward)
                return found

    def _grow(self, found: np.ndarray, pattern: Pattern, *, forward: bool) -> np.ndarray:
        """Extend each match by the pattern, in every way that it can be."""
        self.budget.check(len(found))
        if not len(found):
            return found
        match pattern:
            case Token():
                return self._step(found, pattern, forward=forward)
            case Series(parts):
                for part in parts if forward else reversed(parts):
                    found = self._grow(found, part, forward=forward)
                return found
            case Choice(parts):
                grown = _NO_MATCHES
                for part in parts:
                    grown = self._joined(grown, self._grow(found, part, forward=forward))
                return _distinct(grown)
            case Repeat():
                return self._repeat(found, pattern, forward=forward)

    def _step(self, found: np.ndarray, token: Token, *, forward: bool) -> np.ndarray:
        positions = found & 0xFFFFFFFF if forward else (found >> 32) - 1
        types = self.shard.tokens.take(positions)
        if (listed := self._looked_up(token)) is not None:
            holds = self.shard.is_among(types, listed)
        else:
            holds = token.condition.holds(self.shard, types) & (types != BOUNDARY)
        if token.is_joined:
            holds &= ~self.shard.has_space_after(positions)
        return found[holds] + (1 if forward else -(1 << 32))

    def _repeat(self, found: np.ndarray, repeat: Repeat, *, forward: bool) -> np.ndarray:
        may_stay = may_be_empty(repeat.part)
        least = 0 if may_stay else repeat.least
        rounds, size = [_NO_MATCHES], 0
        for times in count():
            if times >= least:
                rounds.append(found)
                self.budget.check(size := size + len(found))
            if times == repeat.most or not len(found):
                break
            grown = self._grow(found, repeat.part, forward=forward)
            found = np.setdiff1d(_distinct(grown), _distinct(found), True) if may_stay else grown
        return _distinct(np.concatenate(rounds))

    def _joined(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        self.budget.check(len(first) + len(second))
        return np.concatenate([first, second])

    def _cost(self, pattern: Pattern) -> float:
        """Estimate how many positions `_find` starts from."""
        if pattern not in self._costs:
            self._costs[pattern] = math.inf if may_be_empty(pattern) else self._estimate(pattern)
        return self._costs[pattern]

    def _estimate(self, pattern: Pattern) -> float:
        match pattern:
            case Token(condition):
                if self._looked_up(pattern) is None and condition.is_slow():
                    return REGEX_SHARE * len(self.shard.tokens)
                return self.shard.count(self._types(pattern))
            case Series(parts):
                return min(map(self._cost, parts))
            case Choice(parts):
                return sum(map(self._cost, parts))
            case Repeat(part):
                return self._cost(part)

    def _looked_up(self, token: Token) -> np.ndarray | None:
        if token not in self._listed:
            types = token.condition.listed(self.shard)
            self._listed[token] = None if types is None else types[types != BOUNDARY]
        return self._listed[token]

    def _types(self, token: Token) -> np.ndarray:
        if (types := self._looked_up(token)) is None:
            self.budget.check(0)
            holds = token.condition.holds(self.shard, np.arange(len(self.shard.type_tags)))
            holds[BOUNDARY] = False
            types = self._listed[token] = np.flatnonzero(holds)
        return types


def _distinct(found: np.ndarray) -> np.ndarray:
    # np.unique hashes, which takes many times as long as sorting.
    found = np.sort(found)
    return found[np.diff(found, prepend=-1) != 0]
