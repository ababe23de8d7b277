"""Export the 2017 paper's space from its tables."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, save_strings
from cotrans.model.citius import save_citius
from cotrans.model.monolingual import MonolingualModel
from cotrans.store.tables import Snapshot, regrouped

ROWS_AT_ONCE = 1_000_000


def write_citius(
    folder: Path, models: Sequence[MonolingualModel], contexts: Snapshot, space: Snapshot
) -> dict[str, int]:
    names = contexts.read(["context"])["context"].combine_chunks().sort()
    save_strings(folder / "contexts", names.to_pylist(), searchable=False)
    counts = {"contexts": len(names)}
    for model in models:
        words, numbers, loglik = _cells(model, names, space)
        known = words != MISSING
        save_citius(folder / model.lang, words[known], numbers[known], loglik[known], len(names))
        counts[f"{model.lang} cells"] = len(words)
    return counts


def _cells(model: MonolingualModel, names: pa.Array, space: Snapshot) -> list[np.ndarray]:
    batches = space.batches(["lemma", "pos", "context", "loglik"], pc.field("lang") == model.lang)
    parts = [(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))]
    for table in regrouped(batches, ROWS_AT_ONCE):
        words = model.vocabulary.encode(table["lemma"], table["pos"])
        numbers = pc.index_in(table["context"], names).to_numpy()
        parts.append((words, numbers, table["loglik"].to_numpy().astype(np.float32)))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]
