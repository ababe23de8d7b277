"""Write the `triples` and `contexts` tables as sorted integer keys."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, group_starts, save_arrays
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    ROLES,
    SCORES,
    Pairs,
    locate,
    pair_key,
    slot_key,
    unpack,
)
from cotrans.model.spelling import signatures
from cotrans.model.texts import save_texts
from cotrans.model.vocabulary import PROPN, Vocabulary
from cotrans.store.tables import TRIPLE_COLUMNS, Snapshot, regrouped

CONTEXT_COLUMNS = ["lemma", "pos", "relation", "role", "rank", "collocate", "collocate_pos"]
ROWS_AT_ONCE = 1_000_000
KEPT = pa.schema(
    {"key": pa.int64(), "count": pa.int64(), "surface": pa.large_string()}
    | dict.fromkeys(SCORES, pa.float32())
)


def numbered(column: pa.Array | pa.ChunkedArray, names: Sequence[str]) -> np.ndarray:
    """Return each value's place among the names, as int64, or MISSING."""
    places = pc.index_in(column, pa.array(names, column.type)).fill_null(MISSING)
    return places.to_numpy().astype(np.int64)


def write_pairs(folder: Path, triples: Snapshot, vocabulary: Vocabulary, limit: int) -> int:
    """Keep the `limit` commonest pairs, and return how many there are."""
    names = {name for batch in triples.batches(["relation"]) for name in batch[0].unique().tolist()}
    relations = sorted(names)[:NO_RELATION]
    kept = KEPT.empty_table()
    batches = triples.batches([*TRIPLE_COLUMNS, *SCORES, "surface"])
    for table in regrouped(batches, ROWS_AT_ONCE):
        kept = pa.concat_tables([kept, _encoded(table, vocabulary, relations)])
        if len(kept) > 2 * limit:
            kept = _commonest(kept, limit)
    kept = _commonest(kept, limit)
    kept = kept.take(np.argsort(kept["key"].to_numpy()))
    keys, counts = kept["key"].to_numpy(), kept["count"].to_numpy()
    save_arrays(
        folder,
        keys=keys,
        counts=counts.astype(np.int32),
        logdice=kept["logdice"].to_numpy().astype(np.float16),
        scores=np.column_stack([kept[name].to_numpy() for name in SCORES]),
        relation_totals=np.bincount(unpack(keys)[2], counts, NO_RELATION + 1),
        spellings=signatures(vocabulary.lemma_column.to_pylist()),
    )
    save_texts(folder / "surfaces", kept["surface"])
    (folder / "relations.json").write_text(json.dumps(relations))
    return len(keys)


def _encoded(table: pa.Table, vocabulary: Vocabulary, relations: list[str]) -> pa.Table:
    heads = vocabulary.encode(table["head"], table["head_pos"]).astype(np.int64)
    dependents = vocabulary.encode(table["dependent"], table["dependent_pos"])
    keys = pair_key(heads, dependents, numbered(table["relation"], relations))
    named = (vocabulary.tags[heads] == PROPN) | (vocabulary.tags[dependents] == PROPN)
    # A pair seen once is evidence for common words, and mere bulk for names.
    wanted = (keys >= 0) & ~(named & (table["count"].to_numpy() == 1))
    columns = table.select(KEPT.names[1:]).add_column(0, "key", pa.array(keys))
    return columns.filter(wanted).cast(KEPT, safe=False)


def _commonest(pairs: pa.Table, limit: int) -> pa.Table:
    if len(pairs) <= limit:
        return pairs
    keys = pairs["key"].to_numpy()
    rarer_word = np.maximum(*unpack(keys)[:2])
    return pairs.take(np.lexsort((keys, rarer_word, -pairs["count"].to_numpy()))[:limit])


def write_slots(folder: Path, contexts: Snapshot, pairs: Pairs, vocabulary: Vocabulary) -> int:
    """Write every slot that a kept pair fills, with its salient collocates."""
    heads, dependents, relations = unpack(pairs.keys)
    filled = [slot_key(heads, relations, HEAD), slot_key(dependents, relations, DEPENDENT)]
    keys, places = np.unique(np.concatenate(filled), return_inverse=True)
    parts = [np.empty((3, 0), np.int32)]
    for table in regrouped(contexts.batches(CONTEXT_COLUMNS), ROWS_AT_ONCE):
        words = vocabulary.encode(table["lemma"], table["pos"]).astype(np.int64)
        relations = numbered(table["relation"], pairs.relations)
        slots = locate(keys, slot_key(words, relations, numbered(table["role"], ROLES)))
        others = vocabulary.encode(table["collocate"], table["collocate_pos"])
        rows = np.stack([slots, table["rank"].to_numpy(), others]).astype(np.int32)
        parts.append(rows[:, (slots != MISSING) & (others != MISSING)])
    slots, ranks, others = np.concatenate(parts, axis=1)
    save_arrays(
        folder,
        keys=keys,
        totals=np.bincount(places, np.tile(pairs.counts, 2)).astype(np.int32),
        starts=group_starts(slots, len(keys)).astype(np.int32),
        collocates=others[np.argsort(slots.astype(np.int64) << 32 | ranks)],
    )
    return len(keys)
