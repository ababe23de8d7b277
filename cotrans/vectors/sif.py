"""Usage vectors: the mean SIF embedding of the sentences in which a word or a pair occurs.

The driver learns what each word adds to a sentence, and tasks sum over every occurrence.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from cotrans.model.arrays import MISSING, group_starts
from cotrans.model.pairs import take, unpack
from cotrans.model.storage import map_array
from cotrans.model.usage import quantised
from cotrans.model.writers.occurrences import Encoded, SentenceEncoder
from cotrans.store.blocks import Block, as_matrix, matrix_column, split_by_range

# Shipped beside the encoder's files: each word's weight, and its weighted vector.
WEIGHTS, DAMPED = "weights.npy", "damped.npy"
SENTENCES_AT_ONCE, ROWS_AT_ONCE = 190_000, 30_000


def incidence(starts: np.ndarray, members: np.ndarray, size: int) -> csr_array:
    ones = np.ones(len(members), np.float32)
    return csr_array(
        (ones, members.astype(np.int32), starts.astype(np.int32)), (len(starts) - 1, size)
    )


def sentence_shares(bags: csr_array, weights: np.ndarray) -> np.ndarray:
    """Return what turns each sentence's weighted sum into a mean that damps short ones."""
    return 1 / (bags @ weights + 2)


@dataclass(frozen=True)
class UsageMapper:
    """An owner is a pair's row, or a word's id plus the number of pairs."""

    encoder: SentenceEncoder
    bounds: np.ndarray  # of each part's owners

    def __call__(self, task: int, batches: Iterator[pa.RecordBatch]) -> Iterator[Block]:
        group: list[tuple[np.ndarray, Encoded]] = []
        for batch, encoded in self.encoder.encoded(batches):
            group.append((batch["sentence_id"].to_numpy(), encoded))
            if sum(len(ids) for ids, _ in group) >= SENTENCES_AT_ONCE:
                yield from self._sums(group)
        if group:
            yield from self._sums(group)

    def _sums(self, group: list[tuple[np.ndarray, Encoded]]) -> Iterator[Block]:
        """Empty the group, and yield each owner's sum as a direction and a scale."""
        weights, damped, keys = (
            map_array(Path(self.encoder.shipped, name)) for name in (WEIGHTS, DAMPED, "keys.npy")
        )
        owners, sentences, size = _mentions(group, len(keys))
        group.clear()
        is_weighed = (owners >= len(keys)) & (owners < len(keys) + len(weights))
        words = (owners[is_weighed] - len(keys)).astype(np.int32)
        ones = np.ones(len(words), np.float32)
        bags = csr_array((ones, (sentences[is_weighed], words)), (size, len(weights)))
        shares = sentence_shares(bags, weights)
        vectors = bags @ damped
        vectors *= shares[:, None]
        starts = np.append(np.flatnonzero(np.diff(owners, prepend=-1)), len(owners))
        distinct, mentions = owners[starts[:-1]], incidence(starts, sentences, size)
        for first in range(0, len(distinct), ROWS_AT_ONCE):
            own, rows = distinct[first:][:ROWS_AT_ONCE], mentions[first : first + ROWS_AT_ONCE]
            sums = rows @ vectors - _own_words(own, keys, damped) * (rows @ shares)[:, None]
            scales = np.maximum(np.abs(sums).max(axis=1), np.float32(1e-20)) / 127
            directions = matrix_column(np.rint(sums / scales[:, None]).astype(np.int8))
            table = pa.table({"owner": own, "scale": scales, "direction": directions})
            blocks = split_by_range("sums", own, self.bounds, table)
            yield from (block for block in blocks if len(block.rows))


def _mentions(
    group: list[tuple[np.ndarray, Encoded]], pairs: int
) -> tuple[np.ndarray, np.ndarray, int]:
    """Return each occurrence's owner and sentence, by owner, and the number of sentences."""
    # Numbered by id, sentences are summed in an order that does not depend on the table's files.
    numbers = np.argsort(np.argsort(np.concatenate([ids for ids, _ in group])))
    bits, keys, first = len(numbers).bit_length(), [], 0
    for ids, encoded in group:
        own, known = numbers[first : first + len(ids)], encoded.words != MISSING
        words = encoded.words[known].astype(np.int64) + pairs
        keys += [encoded.rows << bits | own[encoded.sentences]]
        keys += [words << bits | np.repeat(own, encoded.sizes)[known]]
        first += len(ids)
    ordered = np.concatenate(keys)
    ordered.sort()
    return ordered >> bits, (ordered & (1 << bits) - 1).astype(np.int32), len(numbers)


def _own_words(owners: np.ndarray, keys: np.ndarray, damped: np.ndarray) -> np.ndarray:
    """Return what the owners' own words add to a sentence. Pairs come first among them."""
    heads, dependents, _ = unpack(keys[owners[owners < len(keys)]])
    own = take(damped, np.append(heads, owners[len(heads) :] - len(keys)))
    own[: len(heads)] += take(damped, dependents)
    return own


@dataclass(frozen=True)
class UsageReducer:
    bounds: np.ndarray

    def __call__(self, part: int, tables: Mapping[str, pa.Table]) -> Iterator[Block]:
        """Yield a unit vector for each of the part's owners, zero for one that no task saw."""
        first, stop = self.bounds[part : part + 2].tolist()
        owners = tables["sums"]["owner"].to_numpy() - first
        order, starts = np.argsort(owners, kind="stable"), group_starts(owners, stop - first)
        scales, directions = (
            tables["sums"]["scale"].to_numpy(),
            as_matrix(tables["sums"]["direction"]),
        )
        for start in range(0, stop - first, ROWS_AT_ONCE):
            own = starts[start : start + ROWS_AT_ONCE + 1]
            rows = order[own[0] : own[-1]]
            scaling = csr_array(
                (scales[rows], np.arange(len(rows)), own - own[0]), (len(own) - 1, len(rows))
            )
            vectors = quantised(scaling @ directions[rows].astype(np.float32))
            yield Block("vectors", part, pa.table({"vector": matrix_column(vectors)}))
