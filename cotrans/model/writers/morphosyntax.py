"""Count each pair's word order, number, articles and prepositions."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, ArrayWriter, save_arrays
from cotrans.model.examples import SHARE_STEPS, Morphosyntax
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import DEPENDENT, locate, slot_key, unpack
from cotrans.model.vocabulary import tag_numbers
from cotrans.model.writers.pairs import numbered
from cotrans.store.blocks import Results, as_matrix, matrix_column

# A pair's shares are smoothed towards its dependent's, which count as this many occurrences.
PRIOR_COUNT = 1.5
FIELDS = len(Morphosyntax._fields)


def morphosyntax_flags(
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

    plural, content_before = having("Number=Plur"), np.cumsum(tag_numbers(pos) != MISSING)
    seen = {
        "first": dependent < head,
        "adjacent": np.abs(content_before[head] - content_before[dependent]) == 1,
        "plural": plural[dependent],
        "definite": governing(having("Definite=Def|Poss=Yes"))[dependent],
        "indefinite": governing(having("Definite=Ind"))[dependent],
        "marked": governing(numbered(pos, ["ADP"]) != MISSING)[dependent],
        "under_plural": plural[head],
        "under_reflexive": governing(having("Reflex=Yes"))[head],
    }
    return np.packbits(
        np.column_stack([seen[name] for name in Morphosyntax._fields]), axis=1, bitorder="little"
    )[:, 0]


def count_flags(rows: np.ndarray, flags: np.ndarray, size: int) -> pa.Table:
    """Return how often each of `size` pairs is seen, and the share of that with each flag."""
    seen = np.bincount(rows, minlength=size).astype(np.int32)
    shares = np.empty((size, FIELDS), np.float16)
    for field in range(FIELDS):
        shares[:, field] = np.bincount(rows, flags >> field & 1, size) / np.maximum(seen, 1)
    return pa.table({"seen": seen, "shares": matrix_column(shares)})


def write_morphosyntax(folder: Path, results: Results, model: MonolingualModel) -> None:
    """Average what `count_flags` gave by the dependent's slot, and smooth each pair's shares."""

    def parts() -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        first = 0
        for _, rows in results("morphosyntax"):
            _, dependents, relations = unpack(model.pairs.keys[first : first + len(rows)])
            slots = locate(model.slots.keys, slot_key(dependents, relations, DEPENDENT))
            shares = as_matrix(rows["shares"]).astype(np.float32)
            yield slots, rows["seen"].to_numpy().astype(np.float32)[:, None], shares
            first += len(rows)

    # A slot averages its pairs unweighted, so that one fixed phrase does not dominate.
    sums = np.zeros((FIELDS + 1, len(model.slots.keys)), np.float32)
    for slots, seen, shares in parts():
        for total, column in zip(sums, np.hstack([shares, seen > 0]).T, strict=True):
            np.add.at(total, slots, column)
    general = np.ascontiguousarray((sums[:FIELDS] / np.maximum(sums[FIELDS], 1)).T)
    save_arrays(folder, slot_habits=np.rint(general * SHARE_STEPS).astype(np.uint8))
    with ArrayWriter(folder, "pair_habits", np.uint8, FIELDS) as habits:
        for slots, seen, shares in parts():
            smoothed = (shares * seen + PRIOR_COUNT * general[slots]) / (seen + PRIOR_COUNT)
            habits.write(np.rint(smoothed * SHARE_STEPS))
