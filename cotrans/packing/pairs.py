"""Choose a language's pairs by their worth, and write them with the whole corpus's figures."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cotrans.model.arrays import MISSING, group_starts, save_arrays
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    PRUNED,
    locate,
    pair_key,
    slot_key,
    take,
    unpack,
)
from cotrans.model.pruned import save_pruned
from cotrans.model.storage import map_array
from cotrans.model.texts import save_deflated_texts
from cotrans.model.worth import worth_levels
from cotrans.packing.quantization import quantize, round_scores, round_shares, save_codes

# Columns to a byte, before `coarseness` multiplies them.
USAGE_WIDTH, PREFERENCE_WIDTH = 4, 6


def pairs_by_worth(model: MonolingualModel) -> np.ndarray:
    """Return the rows of the pairs, those first that a query is likeliest to need."""
    pairs = model.pairs
    levels = worth_levels(pairs.keys, pairs.counts, pairs.relations, model.vocabulary.tags)
    return np.argsort(-levels, kind="stable")


def write_pairs(
    model: MonolingualModel, target: MonolingualModel, rows: np.ndarray, coarseness: int
) -> None:
    """Write the sorted `rows`, the slots that they fill, and only the counts of the rest."""
    folder, pairs, usage = target.own("pairs"), model.pairs, model.usage.arrays
    save_arrays(
        folder,
        keys=pairs.keys[rows],
        counts=pairs.counts[rows],
        logdice=pairs.logdice[rows],
        relation_totals=pairs.relation_totals,
    )
    save_codes(folder / "scores", *round_scores(pairs.scores[rows]))
    save_deflated_texts(folder / "surfaces", _stored_texts(pairs.folder / "surfaces", rows))
    (folder / "relations.json").write_bytes((pairs.folder / "relations.json").read_bytes())
    if len(rows) < len(pairs.keys):
        save_pruned(folder / PRUNED, np.delete(pairs.keys, rows), np.delete(pairs.counts, rows))
    habits = round_shares(model.examples.arrays.pair_habits[rows])
    save_codes(target.own("examples") / "pair_habits", *habits)
    vectors = take(usage.pairs, model.usage.places(rows))
    save_codes(target.shared("usage") / "pairs", *quantize(vectors, USAGE_WIDTH * coarseness))
    save_arrays(target.shared("usage"), pair_places=np.empty(0, np.int32))
    _write_slots(model, target, pairs.keys[rows], coarseness)


def _write_slots(
    model: MonolingualModel, target: MonolingualModel, keys: np.ndarray, coarseness: int
) -> None:
    slots, (heads, dependents, relations) = model.slots, unpack(keys)
    is_kept = np.zeros(len(slots.keys), bool)
    for words, role in ((heads, HEAD), (dependents, DEPENDENT)):
        is_kept[locate(slots.keys, slot_key(words, relations, role))] = True
    kept = np.flatnonzero(is_kept)

    owners = np.repeat(np.arange(len(slots.keys)), np.diff(slots.starts))
    own, others = slots.keys[owners], slots.collocates.astype(np.int64)
    words, relations = own >> 1 >> NO_RELATION.bit_length(), own >> 1 & NO_RELATION
    as_head, as_dependent = pair_key(words, others, relations), pair_key(others, words, relations)
    has_pair = locate(keys, np.where(own & 1 == HEAD, as_head, as_dependent)) != MISSING
    save_arrays(
        target.own("pairs") / "slots",
        keys=slots.keys[kept],
        totals=slots.totals[kept].astype(np.int32),
        starts=group_starts(kept.searchsorted(owners[has_pair]), len(kept)).astype(np.int32),
        collocates=slots.collocates[has_pair],
    )
    habits = round_shares(model.examples.arrays.slot_habits[kept])
    save_codes(target.own("examples") / "slot_habits", *habits)
    preferences = model.usage.arrays.preferences
    codes = quantize(preferences[kept[kept < len(preferences)]], PREFERENCE_WIDTH * coarseness)
    save_codes(target.shared("usage") / "preferences", *codes)


def _stored_texts(folder: Path, rows: np.ndarray) -> Iterator[bytes]:
    """Yield some of a store's `Texts`, undecoded."""
    offsets = map_array(folder / "offsets.npy")
    with (folder / "text.bin").open("rb") as file:
        for start, stop in zip(offsets[rows].tolist(), offsets[rows + 1].tolist(), strict=True):
            file.seek(start)
            yield file.read(stop - start)
