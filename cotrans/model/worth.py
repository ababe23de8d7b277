"""How much a pair is worth keeping, when a model or a pack cannot hold them all."""

from collections.abc import Sequence

import numpy as np

from cotrans.model.pairs import unpack
from cotrans.model.vocabulary import PROPN

# Absolute discounting: a pair seen n times is expected about n - 0.7 times in as much new text.
DISCOUNT = 0.7
# Terms are mostly noun phrases, and names are mostly copied.
NOUN_PHRASE_RELATIONS = ("amod", "compound", "nmod:of", "nmod:de", "nmod:di")
NOUN_PHRASE_WEIGHT, NAME_WEIGHT = 5, 0.4
LEVELS = 1 << 17


def worth_levels(
    keys: np.ndarray, counts: np.ndarray, relations: Sequence[str], tags: np.ndarray
) -> np.ndarray:
    """Return a level below LEVELS for each pair, higher the likelier a query is to need it.

    Of pairs that are worth the same, those of commoner words are higher. `tags` is by word.
    """
    heads, dependents, numbers = unpack(keys)
    is_noun_phrase = np.isin(relations, NOUN_PHRASE_RELATIONS)[numbers]
    has_name = (tags[heads] == PROPN) | (tags[dependents] == PROPN)
    weights = np.where(is_noun_phrase, NOUN_PHRASE_WEIGHT, 1) * np.where(has_name, NAME_WEIGHT, 1)
    worth = (16 * (4 + np.log2((counts - DISCOUNT) * weights))).astype(np.int32)
    rarity = (10 * np.log2(np.maximum(heads, dependents) + 1)).astype(np.int32)
    return np.minimum(worth << 8 | 255 - rarity, LEVELS - 1)


def least_level(histogram: np.ndarray, limit: int) -> int:
    """Return the lowest level from which there are at most `limit` pairs."""
    return int(np.count_nonzero(np.cumsum(histogram[::-1]) > limit))
