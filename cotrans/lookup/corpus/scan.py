"""Find a lemma's rows in a large table. Other columns are read only where there are any."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import numpy as np
import pyarrow as pa
from pyarrow.parquet import ParquetFile

from cotrans.store.tables import Snapshot

# These stay codes into each file's dictionary, which saves making their strings.
CODED = ["head", "dependent", "relation", "head_pos", "dependent_pos", "lemmas.list.element"]


def triples_with(triples: Snapshot, lemma: str, columns: Sequence[str]) -> Iterator[pa.Table]:
    def rows(ends: pa.Table) -> np.ndarray:
        return np.union1d(*(_places(end.combine_chunks(), lemma) for end in ends.columns))

    return _scan(triples, ["head", "dependent"], rows, columns)


def sentences_with(
    sentences: Snapshot, lemmas: Sequence[str], columns: Sequence[str]
) -> Iterator[pa.Table]:
    """Yield the sentences that have all the lemmas."""

    def rows(table: pa.Table) -> np.ndarray:
        lists = table["lemmas"].combine_chunks()
        starts = lists.offsets.to_numpy()
        found = (starts.searchsorted(_places(lists.values, each), "right") - 1 for each in lemmas)
        return np.unique(reduce(np.intersect1d, found))

    return _scan(sentences, ["lemmas"], rows, columns)


def _scan(
    table: Snapshot,
    keys: Sequence[str],
    rows_of: Callable[[pa.Table], np.ndarray],
    columns: Sequence[str],
) -> Iterator[pa.Table]:
    for file in table.dataset().get_fragments():
        coded = [column.path for column in file.metadata.schema if column.path in CODED]
        parquet = ParquetFile(file.open(), metadata=file.metadata, read_dictionary=coded)
        for group in range(parquet.num_row_groups):
            if len(rows := rows_of(parquet.read_row_group(group, keys))):
                yield parquet.read_row_group(group, columns).take(rows)


def _places(coded: pa.DictionaryArray, text: str) -> np.ndarray:
    return np.flatnonzero(coded.indices.to_numpy() == coded.dictionary.index(text).as_py())
