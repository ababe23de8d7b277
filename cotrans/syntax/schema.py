"""The parsed sentence, as Arrow holds it."""

import pyarrow as pa


def _sentences(repeated: pa.DataType) -> pa.Schema:
    """`repeated` is the type of the strings that have few distinct values."""
    positions = [("head", pa.int16()), ("dependent", pa.int16())]
    triple = pa.struct([("relation", repeated), *positions, ("surface", pa.string())])
    tokens = ("forms", "lemmas", "pos", "features", "labels")
    return pa.schema(
        [
            ("paragraph", pa.int32()),
            ("text", pa.string()),
            *((name, pa.list_(repeated)) for name in tokens),
            ("heads", pa.list_(pa.int16())),
            ("triples", pa.list_(triple)),
            ("pattern", pa.int64()),
        ]
    )


SENTENCES = _sentences(pa.string())
# With dictionaries, sentences take a third of the memory and are written in half the time.
ENCODED_SENTENCES = _sentences(pa.dictionary(pa.int32(), pa.string()))

# Positions are 16-bit, and a sentence has no more tokens than its paragraph has characters.
LONGEST_PARAGRAPH = 10_000
