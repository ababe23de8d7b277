"""Find the occurrences of a word, and of two linked words, in a shard."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cotrans.lookup.concordance.request import Link
from cotrans.lookup.corpus import Slot
from cotrans.model.index.shard import Links, Shard, packed
from cotrans.resolve.lexemes import Lexeme


def word_matches(shard: Shard, word: Lexeme) -> np.ndarray:
    positions = np.sort(shard.positions(_types(shard, word)))
    return packed(positions, positions + 1)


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
        for role in roles:
            heads, dependents = (words, others) if role == "head" else (others, words)
            for dependent in dependents:
                links = shard.links(_types(shard, dependent))
                for head, relation, times in _tally(shard, links, heads):
                    ends = (head, dependent) if role == "head" else (dependent, head)
                    counts[*ends, Slot(relation, role)] += times
    return [Link(times, *key) for key, times in counts.items()]


def _tally(shard: Shard, links: Links, heads: list[Lexeme]) -> list[tuple[Lexeme, str, int]]:
    governors = shard.tokens[links.heads]
    return [
        (head, shard.relations[relation], times)
        for head in heads
        for relation, times in enumerate(
            np.bincount(links.relations[shard.is_among(governors, _types(shard, head))]).tolist()
        )
        if times
    ]


def _types(shard: Shard, word: Lexeme) -> np.ndarray:
    return shard.types_of_word(word.lemma, word.pos)
