"""Count the forms of each word, with their morphology."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.model.arrays import MISSING, group_starts, save_arrays, save_strings
from cotrans.model.forms import BEFORE_HEAD
from cotrans.model.vocabulary import ADJ, PROPN, Vocabulary

KEYS = ["word", "text", "features"]
COUNTED = pa.schema(
    {"word": pa.int32(), "text": pa.string(), "features": pa.string(), "count": pa.int64()}
)


def count_forms(
    vocabulary: Vocabulary,
    words: np.ndarray,
    forms: pa.Array,
    features: pa.Array,
    before_head: np.ndarray,
) -> pa.Table:
    """Count tokens; the arrays are parallel, and a function word's id is MISSING."""
    before = before_head & (vocabulary.tags[words] == ADJ)
    tokens = pa.table({"word": words, "text": forms, "features": features, "before": before})
    found = tokens.filter(words != MISSING).group_by([*KEYS, "before"], use_threads=False)
    distinct = found.aggregate([([], "count_all")])
    named = vocabulary.tags[distinct["word"].to_numpy()] == PROPN
    texts, features = (distinct[name].cast(pa.string()) for name in KEYS[1:])
    order = pc.if_else(distinct["before"], BEFORE_HEAD, "")
    columns = [
        distinct["word"],
        pc.if_else(named, texts, pc.utf8_lower(texts)),
        pc.binary_join_element_wise(features, order, "|"),
        distinct["count_all"],
    ]
    return pa.table(columns, schema=COUNTED)


def merge_forms(counted: pa.Table) -> pa.Table:
    summed = counted.group_by(KEYS, use_threads=False).aggregate([("count", "sum")])
    return summed.select([*KEYS, "count_sum"]).rename_columns(COUNTED.names)


def save_forms(folder: Path, merged: pa.Table, size: int) -> None:
    """`size` is the vocabulary's."""
    order = [("word", "ascending"), ("count", "descending")]
    rows = merged.sort_by(order + [(name, "ascending") for name in KEYS[1:]])
    features = rows["features"].combine_chunks().dictionary_encode()
    words = rows["word"].to_numpy()
    save_strings(folder / "texts", rows["text"].to_pylist())
    save_arrays(
        folder,
        words=words,
        starts=group_starts(words, size),
        features=features.indices.to_numpy(),
        counts=rows["count"].to_numpy().astype(np.int32),
    )
    morphologies = [
        dict(part.partition("=")[::2] for part in text.split("|") if part)
        for text in features.dictionary.to_pylist()
    ]
    (folder / "features.json").write_text(json.dumps(morphologies))
