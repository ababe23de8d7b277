"""The parsed sentence, as Arrow holds it."""

import pyarrow as pa

TRIPLE = pa.struct(
    [
        ("relation", pa.string()),
        ("head", pa.int16()),
        ("dependent", pa.int16()),
        ("surface", pa.string()),
    ]
)

SENTENCES = pa.schema(
    [
        ("paragraph", pa.int32()),
        ("text", pa.string()),
        ("forms", pa.list_(pa.string())),
        ("lemmas", pa.list_(pa.string())),
        ("pos", pa.list_(pa.string())),
        ("features", pa.list_(pa.string())),
        ("labels", pa.list_(pa.string())),
        ("heads", pa.list_(pa.int16())),
        ("triples", pa.list_(TRIPLE)),
        ("pattern", pa.int64()),
    ]
)

# Positions are 16-bit, and a sentence has no more tokens than its paragraph has characters.
LONGEST_PARAGRAPH = 10_000
