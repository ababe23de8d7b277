"""One map-reduce over `sentences`: the positional index, and what all occurrences show.

That is each word's forms, conjuncts and best sentence, and each pair's morphosyntax and best
sentences. Until the driver numbers them, a sentence is its shard's key and its row, `packed`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa

from cotrans.model.arrays import MISSING, ArrayWriter, StartsWriter, ranks_in_groups, save_arrays
from cotrans.model.index.building import COLUMNS as INDEX_COLUMNS
from cotrans.model.index.building import Columns, Part, build_shard, is_full, read_part
from cotrans.model.index.shard import COLUMNS as KINDS
from cotrans.model.index.shard import packed, unpacked
from cotrans.model.index.writer import IndexWriter, Titles
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.vocabulary import Vocabulary
from cotrans.model.writers.coordination import coordinated_keys, counted, write_coordination
from cotrans.model.writers.forms import count_forms, merge_forms, save_forms
from cotrans.model.writers.morphosyntax import count_flags, morphosyntax_flags, write_morphosyntax
from cotrans.model.writers.occurrences import Encoded, SentenceEncoder
from cotrans.store.blocks import Block, Results, binary_cell, split_by_range

COLUMNS = [*INDEX_COLUMNS, "features", "labels"]
INDEX = "index"  # the blocks that no reducer needs
EXAMPLE_TOKENS = 20
SHARDS_A_TASK = 256
OCCURRENCES_AT_ONCE = 1_200_000
STRETCH_BYTES = 4 << 20


@dataclass(frozen=True)
class ExampleMapper:
    encoder: SentenceEncoder
    pair_bounds: np.ndarray
    word_bounds: np.ndarray

    def __call__(self, task: int, batches: Iterator[pa.RecordBatch]) -> Iterator[Block]:
        sentences, vocabulary = self.encoder.encoded(batches), self.encoder.vocabulary
        for key in count(task * SHARDS_A_TASK):
            parts, found, first = list[Part](), list[dict[str, pa.Table]](), key << 32
            for batch, encoded in sentences:
                parts.append(read_part(batch))
                found.append(_evidence(batch, encoded, vocabulary, first))
                first += len(batch)
                if sum(len(tables["pairs"]) for tables in found) >= OCCURRENCES_AT_ONCE:
                    yield from self._evidence_blocks(found)
                if is_full(parts):
                    break
            if found:
                yield from self._evidence_blocks(found)
            if not parts:
                return
            yield from _shard_blocks(key, build_shard(parts))

    def _evidence_blocks(self, found: list[dict[str, pa.Table]]) -> Iterator[Block]:
        """Yield what some batches showed, and empty the list."""

        def joined(name: str) -> pa.Table:
            return pa.concat_tables([tables.pop(name) for tables in found]).combine_chunks()

        pairs = joined("pairs")
        yield from split_by_range("pairs", pairs["owner"].to_numpy(), self.pair_bounds, pairs)
        words = _best_sentences(joined("words"), 1)
        yield from split_by_range("words", words["owner"].to_numpy(), self.word_bounds, words)
        forms = merge_forms(joined("forms"))
        yield from split_by_range("forms", forms["word"].to_numpy(), self.word_bounds, forms)
        conjuncts = joined("conjuncts")
        found.clear()
        # The higher id of the two is the rarer word's, which spreads the keys more evenly.
        rarer = unpacked(conjuncts["key"].to_numpy())[1]
        yield from split_by_range("conjuncts", rarer, self.word_bounds, conjuncts)


def _shard_blocks(key: int, columns: Columns) -> Iterator[Block]:
    """A row is a stretch of a column's bytes."""
    for name in list(columns):
        column = np.ascontiguousarray(columns.pop(name), KINDS.get(name)).view(np.uint8)
        for start in range(0, max(len(column), 1), STRETCH_BYTES):
            stretch = binary_cell(pa.py_buffer(column[start : start + STRETCH_BYTES]))
            yield Block(INDEX, key, pa.table({"column": [name], "bytes": stretch}))


def _shard_columns(rows: pa.Table) -> Columns:
    stretches = defaultdict[str, list[pa.Buffer]](list)
    for name, stretch in zip(rows["column"].to_pylist(), rows["bytes"], strict=True):
        stretches[name].append(stretch.as_buffer())
    return {
        name: np.frombuffer(b"".join(own), KINDS.get(name, np.uint8))
        for name, own in stretches.items()
    }


def _evidence(
    batch: pa.RecordBatch, encoded: Encoded, vocabulary: Vocabulary, first: int
) -> dict[str, pa.Table]:
    forms, pos, features, labels = (
        batch[name].flatten() for name in ("forms", "pos", "features", "labels")
    )
    sizes, words, tokens = encoded.sizes, encoded.words, np.arange(len(encoded.words))
    sentence_of = np.repeat(np.arange(len(sizes)), sizes)
    heads = batch["heads"].flatten().to_numpy()
    heads = np.where(heads < 0, tokens, heads + (np.cumsum(sizes) - sizes)[sentence_of])
    features = features.dictionary_encode()
    # Sentences of a middling length come first, in an order that their ids fix.
    penalties = np.minimum(np.abs(sizes - EXAMPLE_TOKENS) // 4, 127)
    priorities = (penalties << 24 | batch["sentence_id"].to_numpy() & 0xFFFFFF).astype(np.int32)

    def mentions(owners: np.ndarray, sentences: np.ndarray) -> pa.Table:
        columns = {"owner": owners.astype(np.int32), "priority": priorities[sentences]}
        return pa.table(columns | {"sentence": first + sentences})

    flags = morphosyntax_flags(pos, features, heads, encoded.heads, encoded.dependents)
    known = words != MISSING
    return {
        "pairs": mentions(encoded.rows, encoded.sentences).append_column("flags", pa.array(flags)),
        "words": _best_sentences(mentions(words[known], sentence_of[known]), 1),
        "forms": count_forms(vocabulary, words, forms, features, heads > tokens),
        "conjuncts": pa.table({"key": coordinated_keys(words, heads, labels)}),
    }


def _best_sentences(mentions: pa.Table, limit: int) -> pa.Table:
    """Sort the rows by owner and priority, and keep each owner's first distinct sentences."""
    keys = packed(mentions["owner"].to_numpy(), mentions["priority"].to_numpy())
    order = np.argsort(keys)
    order = order[np.diff(keys[order], prepend=-1) != 0]
    owners = unpacked(keys[order])[0]
    return mentions.take(order[ranks_in_groups(owners - owners[:1].sum()) < limit])


@dataclass(frozen=True)
class ExampleReducer:
    pair_bounds: np.ndarray
    sentences_per_pair: int

    def __call__(self, part: int, tables: Mapping[str, pa.Table]) -> Iterator[Block]:
        if "pairs" in tables:
            first, stop = self.pair_bounds[part : part + 2]
            pairs = tables["pairs"].combine_chunks()
            rows, flags = pairs["owner"].to_numpy() - first, pairs["flags"].to_numpy()
            yield Block("morphosyntax", part, count_flags(rows, flags, stop - first))
            best = _best_sentences(pairs, self.sentences_per_pair)
            lengths = np.bincount(best["owner"].to_numpy() - first, minlength=stop - first)
            yield Block("lengths", part, pa.table({"length": lengths.astype(np.int32)}))
            yield Block("pairs", part, best.select(["sentence"]))
        if "words" in tables:
            yield Block("words", part, _best_sentences(tables["words"], 1))
            yield Block("forms", part, merge_forms(tables["forms"]))
            yield Block("conjuncts", part, counted(tables["conjuncts"]["key"].to_numpy()))


def write_examples(
    folder: Path, shards: Results, results: Results, titles: Titles, model: MonolingualModel
) -> dict[str, int]:
    """Write the mappers' shards, and the reducers' results."""
    keys, starts = [], []
    with IndexWriter(folder / "index", titles) as index:
        for key, shard in shards(INDEX):
            keys.append(key)
            starts.append(index.sentences)
            index.add(_shard_columns(shard))

    def numbers(rows: pa.Table) -> np.ndarray:
        own_keys, own_rows = unpacked(rows["sentence"].to_numpy())
        return np.array(starts, np.int64)[np.searchsorted(keys, own_keys)] + own_rows

    kind = np.int32 if index.sentences < 2**31 else np.int64
    with ArrayWriter(folder, "pair_sentences", kind) as sentences:
        for _, rows in results("pairs"):
            sentences.write(numbers(rows))
    with StartsWriter(folder, "pair_starts") as pair_starts:
        for _, rows in results("lengths"):
            pair_starts.write_lengths(rows["length"])
    word_sentences = np.full(len(model.vocabulary), MISSING, kind)
    for _, rows in results("words"):
        word_sentences[rows["owner"].to_numpy()] = numbers(rows)
    save_arrays(folder, word_sentences=word_sentences)
    write_morphosyntax(folder, results, model)
    conjuncts = (rows for _, rows in results("conjuncts"))
    write_coordination(folder / "coordination", conjuncts, len(model.vocabulary))
    forms = pa.concat_tables(rows for _, rows in results("forms"))
    save_forms(folder / "forms", forms, len(model.vocabulary))
    return index.counts | {"sentences": index.sentences, "forms": len(forms)}
