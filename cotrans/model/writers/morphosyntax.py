"""Count each pair's word order, number, articles and prepositions."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING
from cotrans.model.examples import SHARE_STEPS, Morphosyntax
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, locate, slot_key, unpack

# A pair's shares are smoothed towards its dependent's, which count as this many occurrences.
PRIOR_COUNT = 1.5


def morphosyntax_flags(
    words: np.ndarray,
    pos: pa.Array,
    features: pa.DictionaryArray,
    heads: np.ndarray,
    head: np.ndarray,
    dependent: np.ndarray,
) -> np.ndarray:
    """Return a byte for each (head, dependent) of token positions, a bit a `Morphosyntax` field."""

    def having(pattern: str) -> np.ndarray:
        matches = pc.match_substring_regex(features.dictionary, pattern)
        return matches.to_numpy(zero_copy_only=False)[features.indices.to_numpy()]

    def governing(tokens: np.ndarray) -> np.ndarray:
        found = np.zeros(len(heads), bool)
        found[heads[tokens]] = True
        return found

    plural, content_before = having("Number=Plur"), np.cumsum(words != MISSING)
    seen = {
        "first": dependent < head,
        "adjacent": np.abs(content_before[head] - content_before[dependent]) == 1,
        "plural": plural[dependent],
        "definite": governing(having("Definite=Def|Poss=Yes"))[dependent],
        "indefinite": governing(having("Definite=Ind"))[dependent],
        "marked": governing(pc.equal(pos, "ADP").to_numpy(zero_copy_only=False))[dependent],
        "under_plural": plural[head],
        "under_reflexive": governing(having("Reflex=Yes"))[head],
    }
    return np.packbits(
        np.column_stack([seen[name] for name in Morphosyntax._fields]), axis=1, bitorder="little"
    )[:, 0]


def morphosyntax_shares(
    rows: np.ndarray, observed: np.ndarray, model: MonolingualModel
) -> dict[str, np.ndarray]:
    """Average the occurrences' bytes by pair, and by the dependent's slot."""
    _, dependents, relations = unpack(model.pairs.keys)
    slots = locate(model.slots.keys, slot_key(dependents, relations, DEPENDENT))
    seen = np.bincount(rows, minlength=len(slots)).astype(np.float32)
    size, columns = len(model.slots.keys), len(Morphosyntax._fields)
    by_pair = np.empty((len(slots), columns), np.uint8)
    by_slot = np.empty((size, columns), np.uint8)
    # A slot averages its pairs unweighted, so that one fixed phrase does not dominate.
    pair_counts = np.maximum(np.bincount(slots, seen > 0, size), 1)
    for column in range(columns):
        marked = np.bincount(rows[observed >> column & 1 == 1], minlength=len(slots))
        general = np.bincount(slots, marked / np.maximum(seen, 1), size) / pair_counts
        own = (marked + PRIOR_COUNT * general[slots]) / (seen + PRIOR_COUNT)
        by_slot[:, column] = np.rint(general * SHARE_STEPS)
        by_pair[:, column] = np.rint(own * SHARE_STEPS)
    return {"pair_habits": by_pair, "slot_habits": by_slot}
