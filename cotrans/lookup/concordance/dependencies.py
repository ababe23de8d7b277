"""Find the occurrences of a word, and of two linked words, in a shard."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cotrans.lookup.concordance.request import Link
from cotrans.lookup.corpus import Slot
from cotrans.model.index.shard import Links, Shard, packed
from cotrans.resolve.lexemes import Lexeme


class TokenMatches:
    """The matches of some types. They are counted at once, and listed only by `np.asarray`."""

    def __init__(self, shard: Shard, types: np.ndarray) -> None:
        self._shard, self._types, self._count = shard, types, shard.count(types)

    def __len__(self) -> int:
        return self._count

    def __array__(self, dtype: object = None, copy: object = None) -> np.ndarray:
        return self._listed

    @cached_property
    def _listed(self) -> np.ndarray:
        positions = np.sort(self._shard.positions(self._types))
        return packed(positions, positions + 1)


Matches = Sequence[np.ndarray | TokenMatches]  # for each shard


def word_matches(shard: Shard, word: Lexeme) -> TokenMatches:
    return TokenMatches(shard, _types(shard, word))


def link_matches(shard: Shard, word: Lexeme, other: Lexeme | None, slot: Slot) -> np.ndarray:
    """Return the stretch from one word to the other. Without `other`, any word will do."""
    if slot.relation not in shard.relations:
        return np.empty(0, np.int64)
    head, dependent = (word, other) if slot.role == "head" else (other, word)
    links = shard.links(_types(shard, dependent) if dependent else None)
    links = links.where(links.relations == shard.relations.index(slot.relation))
    if head:
        links = links.where(shard.is_among(shard.tokens[links.heads], _types(shard, head)))
    ends = links.heads, links.dependents
    return np.sort(packed(np.minimum(*ends), np.maximum(*ends) + 1))


def count_links(
    shards: Sequence[Shard], words: list[Lexeme], others: list[Lexeme], roles: Sequence[str]
) -> list[Link]:
    """Count every way in which one of `words`, in one of these roles, is linked to another."""
    counts = Counter[tuple[Lexeme, Lexeme, Slot]]()
    for shard in shards:
        ours, theirs = (_present(shard, side) for side in (words, others))
        for role in roles if ours and theirs else ():
            heads, dependents = (ours, theirs) if role == "head" else (theirs, ours)
            for dependent, types in dependents.items():
                for head, relation, times in _tally(shard, shard.links(types), heads):
                    ends = (head, dependent) if role == "head" else (dependent, head)
                    counts[*ends, Slot(relation, role)] += times
    return [Link(times, *key) for key, times in counts.items()]


def _present(shard: Shard, words: list[Lexeme]) -> dict[Lexeme, np.ndarray]:
    return {word: types for word in words if len(types := _types(shard, word))}


def _tally(
    shard: Shard, links: Links, heads: dict[Lexeme, np.ndarray]
) -> list[tuple[Lexeme, str, int]]:
    governors = shard.tokens[links.heads]
    return [
        (head, shard.relations[relation], times)
        for head, types in heads.items()
        for relation, times in enumerate(
            np.bincount(links.relations[shard.is_among(governors, types)]).tolist()
        )
        if times
    ]


def _types(shard: Shard, word: Lexeme) -> np.ndarray:
    return shard.types_of_word(word.lemma, word.pos)
