"""A batch of `sentences` in the model's numbers, as a task reads it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.pairs import locate, pair_key
from cotrans.model.storage import map_array
from cotrans.model.vocabulary import Vocabulary
from cotrans.model.writers.pairs import numbered
from cotrans.store.boilerplate import without_boilerplate
from cotrans.store.tables import BATCH_ROWS, regrouped

COLUMNS = ["sentence_id", "pattern", "lemmas", "pos", "triples"]


class Encoded(NamedTuple):
    """Tokens count from the batch's start."""

    sizes: np.ndarray  # each sentence's tokens
    words: np.ndarray  # each token's id, or MISSING
    # One element for each occurrence of a pair that the model has:
    rows: np.ndarray
    sentences: np.ndarray
    heads: np.ndarray
    dependents: np.ndarray


def files_for_tasks(model: MonolingualModel) -> dict[str, Path]:
    """Name what a `SentenceEncoder` needs shipped."""
    own = {name: model.own("pairs") / name for name in ("keys.npy", "relations.json")}
    return own | {"vocabulary": model.own("vocabulary")}


@dataclass(frozen=True)
class SentenceEncoder:
    shipped: PathLike[str]
    boilerplate: pa.Table

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(Path(self.shipped, "vocabulary"))

    def encoded(
        self, batches: Iterator[pa.RecordBatch]
    ) -> Iterator[tuple[pa.RecordBatch, Encoded]]:
        """Yield the sentences that were counted."""
        vocabulary, keys = self.vocabulary, map_array(Path(self.shipped, "keys.npy"))
        names = json.loads(Path(self.shipped, "relations.json").read_bytes())
        # Spark hands over small batches, and a large one is looked up faster.
        for table in regrouped(batches, BATCH_ROWS // 2):
            for batch in without_boilerplate(table, self.boilerplate).combine_chunks().to_batches():
                if len(batch):
                    yield batch, _encode(batch, vocabulary, keys, names)


def _encode(
    batch: pa.RecordBatch, vocabulary: Vocabulary, keys: np.ndarray, relations: list[str]
) -> Encoded:
    words = vocabulary.encode(batch["lemmas"].flatten(), batch["pos"].flatten())
    sizes, triples = pc.list_value_length(batch["pos"]).to_numpy(), batch["triples"].flatten()
    owners = np.repeat(np.arange(len(batch)), pc.list_value_length(batch["triples"]))
    firsts = (np.cumsum(sizes) - sizes)[owners]
    heads, dependents = (triples.field(name).to_numpy() + firsts for name in ("head", "dependent"))
    numbers = numbered(triples.field("relation"), relations)
    rows = locate(keys, pair_key(words[heads].astype(np.int64), words[dependents], numbers))
    kept = rows != MISSING
    return Encoded(sizes, words, rows[kept], owners[kept], heads[kept], dependents[kept])
