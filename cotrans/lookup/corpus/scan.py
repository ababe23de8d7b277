"""Find a lemma's rows in `triples`. Other columns are read only where there are any."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetFile

from cotrans.store.tables import Snapshot

# These stay codes into each file's dictionary, which saves making their strings.
CODED = ["head", "dependent", "relation", "head_pos", "dependent_pos"]


def triples_with(triples: Snapshot, lemma: str, columns: Sequence[str]) -> Iterator[pa.Table]:
    for file in triples.dataset().get_fragments():
        parquet = ParquetFile(file.open(), metadata=file.metadata, read_dictionary=CODED)
        for group in range(parquet.num_row_groups):
            ends = parquet.read_row_group(group, ["head", "dependent"]).columns
            if len(rows := np.union1d(*(_places(end.combine_chunks(), lemma) for end in ends))):
                yield parquet.read_row_group(group, columns).take(rows)


def _places(coded: pa.DictionaryArray, text: str) -> np.ndarray:
    return np.flatnonzero(coded.indices.to_numpy() == coded.dictionary.index(text).as_py())
