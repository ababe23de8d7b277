"""Count words and (relation, head, dependent) triples in parsed sentences.

Tasks read the sentences in Arrow and send what they find to buckets, where it is added up.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.contexts.batches import grouped
from cotrans.contexts.keys import combined, encoded, hashed, run_starts, slot_keys
from cotrans.lake.buckets import BLOCKS, Buckets, read_blocks, unbundle
from cotrans.lake.scanning import Batches
from cotrans.lake.schemas import TRIPLES
from cotrans.model.vocabulary import TAGS
from cotrans.store.tables import regrouped

TRIPLE = ("relation", "head", "head_pos", "dependent", "dependent_pos")
# A wording is these as lines of one string, which is moved in a sixth of the steps. A sentence
# has no line break. The wordings of one triple sort as their surfaces do.
LINES = (*TRIPLE, "surface")
WORD_COUNTS = pa.schema([("lemma", pa.string()), ("pos", pa.string()), ("count", pa.int64())])
OCCURRENCES = pa.schema(
    [("wording", pa.string()), ("relation", pa.int32())]
    + [(name, pa.int64()) for name in ("head_key", "dependent_key", "example_id")]
)
CARRIED = pa.schema(
    [("wording", pa.string())] + [(name, pa.int64()) for name in ("key", "count", "example_id")]
)
SHOWN = ("key", "head_key", "dependent_key", "count", "relation_count")
COUNTED = ", ".join([*(f"{name} long" for name in SHOWN), BLOCKS])
RELATION_COUNTS = "relation string, count long"
# A task adds up what it has whenever it has gathered this many more rows.
ROWS_AT_ONCE = 1 << 19

Sentences = Iterable[pa.Table]


def count_words(buckets: Buckets, sentences: Sentences) -> Batches:
    """Yield blocks of partial counts of the content words."""
    for rows in sentences:
        lemmas, tags = (encoded(pc.list_flatten(rows[name])) for name in ("lemmas", "pos"))
        size = len(tags.dictionary)
        counts = np.bincount(lemmas.indices.to_numpy() * size + tags.indices.to_numpy())
        lemma, tag = np.divmod(seen := np.flatnonzero(counts), size)
        columns = [lemmas.dictionary.take(lemma), tags.dictionary.take(tag), counts[seen]]
        words = pa.table(columns, WORD_COUNTS).filter(pc.is_in(columns[1], pa.array(TAGS)))
        yield from buckets.blocks(words, hashed(words["lemma"]))


def add_words(blocks: Batches) -> Batches:
    words = WORD_COUNTS.empty_table()
    for rows in regrouped(read_blocks(blocks, WORD_COUNTS), ROWS_AT_ONCE):
        words = grouped(pa.concat_tables([words, rows]), ["lemma", "pos"], count=("count", "sum"))
    yield from words.to_batches()


def count_relations(sentences: Sentences) -> Batches:
    totals = Counter[str]()
    for rows in sentences:
        for triples in rows["triples"].chunks:
            counts = triples.flatten().field("relation").value_counts()
            totals.update({row["values"]: row["counts"] for row in counts.tolist()})
    if totals:
        yield pa.record_batch({"relation": list(totals), "count": list(totals.values())})


def send_occurrences(buckets: Buckets, relations: Iterable[str], sentences: Sentences) -> Batches:
    """Yield blocks of OCCURRENCES, each in its triple's bucket. A relation goes by its place."""
    names = pa.array(list(relations), pa.string())
    for rows in sentences:
        found = list_occurrences(rows)
        slots = slot_keys(found)
        columns = [
            pc.binary_join_element_wise(*(found[name].cast(pa.string()) for name in LINES), "\n"),
            pc.index_in(found["relation"], names),
            slots["head"],
            slots["dependent"],
            found["sentence_id"],
        ]
        yield from buckets.blocks(pa.table(columns, OCCURRENCES), combined(*slots.values()))


def list_occurrences(sentences: pa.Table) -> pa.Table:
    """Return a row for each time that a triple occurs."""
    nested, lemmas, tags = (
        sentences[name].combine_chunks() for name in ("triples", "lemmas", "pos")
    )
    links, owners = nested.flatten(), pc.list_parent_indices(nested).to_numpy()
    columns = {name: links.field(name) for name in ("relation", "surface")}
    for role in ("head", "dependent"):
        for name, tokens in ((role, lemmas), (f"{role}_pos", tags)):
            places = tokens.offsets.to_numpy()[owners] + links.field(role).to_numpy()
            columns[name] = tokens.values.take(places)
    return pa.table(columns | {"sentence_id": sentences["sentence_id"].to_numpy()[owners]})


def count_triples(buckets: Buckets, relations: Mapping[str, int], blocks: Batches) -> Batches:
    """Yield COUNTED: each triple, which carries its commonest wording and a sentence with that."""
    wordings = None
    for rows in regrouped(read_blocks(blocks, OCCURRENCES), ROWS_AT_ONCE):
        once = rows.append_column("times", pa.repeat(1, len(rows)))
        wordings = _add_wordings(pa.concat_tables([wordings, once]) if wordings else once)
    if not wordings:
        return
    heads, times = wordings["head_key"].to_numpy(), wordings["times"].to_numpy()
    keys = combined(heads, wordings["dependent_key"].to_numpy())
    commonest, counts = _commonest(keys, times, wordings["wording"])
    totals = np.array(list(relations.values()))[wordings["relation"].to_numpy()]
    columns = {name: wordings[name] for name in wordings.column_names}
    triples = pa.table(columns | {"key": keys, "count": counts, "relation_count": totals})
    yield from buckets.bundles(triples, commonest, heads, SHOWN, CARRIED)


def _add_wordings(rows: pa.Table) -> pa.Table:
    """Make one row of those with the same wording."""
    wordings = encoded(rows["wording"])
    codes, size = wordings.indices.to_numpy(), len(wordings.dictionary)
    members, times = np.empty(size, np.int64), np.zeros(size, np.int64)
    members[codes] = np.arange(len(codes))
    np.add.at(times, codes, rows["times"].to_numpy())
    columns = {name: rows[name].to_numpy()[members] for name in OCCURRENCES.names[1:]}
    np.minimum.at(columns["example_id"], codes, rows["example_id"].to_numpy())
    return pa.table({"wording": wordings.dictionary, **columns, "times": times})


def _commonest(
    keys: np.ndarray, times: np.ndarray, wordings: pa.ChunkedArray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the row of each triple's commonest wording, and for every row its triple's count."""
    triples = pa.array(keys).dictionary_encode().indices.to_numpy()
    counts, most = np.zeros((2, len(keys)), np.int64)
    np.add.at(counts, triples, times)
    np.maximum.at(most, triples, times)
    best = np.flatnonzero(times == most[triples])
    is_tied = np.bincount(triples[best])[triples[best]] > 1
    tied = best[is_tied]
    rivals = pa.table({"triple": triples[tied], "wording": wordings.take(tied)})
    tied = tied[pc.sort_indices(rivals, [(name, "ascending") for name in rivals.column_names])]
    return np.concatenate([best[~is_tied], tied[run_starts(triples[tied])]]), counts[triples]


def list_triples(scored: Batches) -> Batches:
    """Turn scored bundles into rows of the table."""
    if found := unbundle(scored, CARRIED):
        rows, carried = found
        triples = carried.take(rows["place"].combine_chunks())
        lines = pc.split_pattern(triples["wording"], "\n", max_splits=len(LINES) - 1)
        columns = {name: pc.list_element(lines, place) for place, name in enumerate(LINES)}
        columns |= {name: triples[name] for name in ("count", "example_id")}
        columns |= {name: rows[name].combine_chunks() for name in ("loglik", "ppmi", "logdice")}
        yield pa.record_batch(columns).select(list(TRIPLES.stored.columns))
