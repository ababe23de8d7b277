"""Turn `triples` and `contexts` into sorted integer keys, by a map-reduce over ranges of words."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, ArrayWriter, StartsWriter, save_arrays, sums_by_key
from cotrans.model.pairs import (
    DEPENDENT,
    HEAD,
    NO_RELATION,
    RELATION_BITS,
    ROLES,
    SCORES,
    locate,
    pair_key,
    slot_key,
    unpack,
)
from cotrans.model.spelling import signatures
from cotrans.model.string_table import coded
from cotrans.model.texts import TextWriter
from cotrans.model.vocabulary import Vocabulary
from cotrans.model.worth import LEVELS, worth_levels
from cotrans.store.blocks import Block, Results, split_by_range
from cotrans.store.tables import TRIPLE_COLUMNS, regrouped

PAIR_COLUMNS = [*TRIPLE_COLUMNS, *SCORES, "surface"]
CONTEXT_COLUMNS = ["lemma", "pos", "relation", "role", "rank", "collocate", "collocate_pos"]
ROWS_AT_ONCE = 400_000
KEPT = pa.schema(
    {"key": pa.int64(), "count": pa.int32(), "surface": pa.string()}
    | dict.fromkeys(SCORES, pa.float32())
)
SALIENT = pa.schema({"slot": pa.int64(), "rank": pa.int32(), "collocate": pa.int32()})
Batches = Iterator[pa.RecordBatch]


def numbered(column: pa.Array | pa.ChunkedArray, names: Sequence[str]) -> np.ndarray:
    """Return each value's place among the names, as int64, or MISSING."""
    distinct, numbers = coded(column)
    places = pc.index_in(distinct, pa.array(names, distinct.type)).fill_null(MISSING)
    return places.to_numpy().astype(np.int64)[numbers]


@dataclass(frozen=True)
class PairMapper:
    shipped: PathLike[str]  # has the folder `vocabulary`
    relations: list[str]
    bounds: np.ndarray  # of each part's words
    least_level: int = 0

    def count_levels(self, task: int, triples: Batches) -> Iterator[Block]:
        histogram = np.zeros(LEVELS, np.int64)
        for _, _, _, levels in self._encoded(triples):
            histogram += np.bincount(levels[levels != MISSING], minlength=LEVELS)
        yield Block("levels", task, pa.table({"pairs": histogram}))

    def map_triples(self, task: int, triples: Batches) -> Iterator[Block]:
        for table, keys, slots, levels in self._encoded(triples):
            # A slot's total counts the pairs that are pruned too.
            counts = np.tile(table["count"].to_numpy(), 2)[slots.ravel() >= 0]
            filled, totals = sums_by_key(slots[slots >= 0], counts)
            yield from self._by_slot("totals", pa.table({"slot": filled, "total": totals}))
            kept = levels >= self.least_level
            pairs = table.select(KEPT.names[1:]).add_column(0, "key", pa.array(keys)).filter(kept)
            heads = unpack(keys[kept])[0]
            yield from split_by_range("pairs", heads, self.bounds, pairs.cast(KEPT, safe=False))
            columns = {"slot": slots[DEPENDENT][kept], "head": heads.astype(np.int32)}
            yield from self._by_slot("heads", pa.table(columns))

    def map_contexts(self, task: int, contexts: Batches) -> Iterator[Block]:
        vocabulary = Vocabulary(Path(self.shipped, "vocabulary"))
        for table in regrouped(contexts, ROWS_AT_ONCE):
            words = vocabulary.encode(table["lemma"], table["pos"]).astype(np.int64)
            relations = numbered(table["relation"], self.relations)
            slots = slot_key(words, relations, numbered(table["role"], ROLES))
            others = vocabulary.encode(table["collocate"], table["collocate_pos"])
            rows = pa.table([slots, table["rank"], others], schema=SALIENT)
            yield from self._by_slot("salient", rows.filter((slots >= 0) & (others != MISSING)))

    def _encoded(
        self, triples: Batches
    ) -> Iterator[tuple[pa.Table, np.ndarray, np.ndarray, np.ndarray]]:
        """Yield rows with their keys, (2, n) slots and levels, negative for an unknown word's."""
        vocabulary = Vocabulary(Path(self.shipped, "vocabulary"))
        for table in regrouped(triples, ROWS_AT_ONCE):
            words = np.array(
                [vocabulary.encode(table[role], table[f"{role}_pos"]) for role in ROLES], np.int64
            )
            relations = numbered(table["relation"], self.relations)
            keys = pair_key(words[HEAD], words[DEPENDENT], relations)
            levels, known = np.full(len(keys), MISSING), keys >= 0
            counts = table["count"].to_numpy()[known]
            levels[known] = worth_levels(keys[known], counts, self.relations, vocabulary.tags)
            yield table, keys, slot_key(words, relations, np.array([[HEAD], [DEPENDENT]])), levels

    def _by_slot(self, name: str, rows: pa.Table) -> Iterator[Block]:
        return split_by_range(name, rows["slot"].to_numpy() >> RELATION_BITS + 1, self.bounds, rows)


def reduce_pairs(part: int, tables: Mapping[str, pa.Table]) -> Iterator[Block]:
    """Sort the pairs that a range of words head, and describe the slots that kept pairs fill."""
    pairs = tables["pairs"].take(np.argsort(tables["pairs"]["key"].to_numpy()))
    yield Block("pairs", part, pairs)
    heads, _, relations = unpack(pairs["key"].to_numpy())
    dependent_slots, their_heads = (column.to_numpy() for column in tables["heads"].columns)
    filled = np.append(slot_key(heads, relations, HEAD), dependent_slots)
    keys = sums_by_key(filled, np.ones(len(filled), np.int8))[0]
    all_keys, totals = sums_by_key(*(column.to_numpy() for column in tables["totals"].columns))
    columns = {"key": keys, "total": totals[all_keys.searchsorted(keys)]}
    salient = tables.get("salient", SALIENT.empty_table())
    for name, (slots, order, words) in {
        "collocates": [column.to_numpy() for column in salient.columns],
        "heads": [dependent_slots, their_heads, their_heads],
    }.items():
        places = locate(keys, slots)
        places, order, words = (column[places != MISSING] for column in (places, order, words))
        columns[name] = np.bincount(places, minlength=len(keys))
        yield Block(name, part, pa.table({"word": words[np.argsort(places << 32 | order)]}))
    yield Block("slots", part, pa.table(columns))


def write_pairs(
    folder: Path, results: Results, relation_totals: Mapping[str, int], vocabulary: Vocabulary
) -> int:
    """Write what `reduce_pairs` gave, and return how many pairs there are."""
    with (
        ArrayWriter(folder, "keys", np.int64) as keys,
        ArrayWriter(folder, "counts", np.int32) as counts,
        ArrayWriter(folder, "logdice", np.float16) as logdice,
        ArrayWriter(folder, "scores", np.float32, len(SCORES)) as scores,
        TextWriter(folder / "surfaces") as surfaces,
    ):
        for _, pairs in results("pairs"):
            keys.write(pairs["key"])
            counts.write(pairs["count"])
            logdice.write(pairs["logdice"])
            scores.write(np.column_stack([pairs[name] for name in SCORES]))
            surfaces.write(pairs["surface"].chunks)
    totals = np.zeros(NO_RELATION + 1)
    totals[: len(relation_totals)] = list(relation_totals.values())
    spellings = signatures(vocabulary.lemma_column.to_pylist())
    save_arrays(folder, relation_totals=totals, spellings=spellings)
    (folder / "relations.json").write_text(json.dumps(list(relation_totals)))
    return keys.rows


def write_slots(folder: Path, results: Results) -> int:
    with (
        ArrayWriter(folder, "keys", np.int64) as keys,
        ArrayWriter(folder, "totals", np.int64) as totals,
        StartsWriter(folder, "starts") as starts,
        StartsWriter(folder, "head_starts") as head_starts,
    ):
        for _, slots in results("slots"):
            keys.write(slots["key"])
            totals.write(slots["total"])
            starts.write_lengths(slots["collocates"])
            head_starts.write_lengths(slots["heads"])
    for name in ("collocates", "heads"):
        with ArrayWriter(folder, name, np.int32) as words:
            for _, rows in results(name):
                words.write(rows["word"])
    return keys.rows
