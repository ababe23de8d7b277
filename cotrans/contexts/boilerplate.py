"""Sentences that bots repeat over many articles, with only names and numbers changed."""

import pyarrow as pa
import pyarrow.compute as pc

from cotrans.contexts.batches import grouped
from cotrans.lake.buckets import Buckets, read_blocks
from cotrans.lake.scanning import Batches
from cotrans.store.tables import regrouped

USES = pa.schema(
    [
        ("pattern", pa.int64()),
        ("document_id", pa.string()),
        ("sentences", pa.int64()),
        ("example_id", pa.int64()),
    ]
)
PATTERN_COLUMNS = ["pattern", "document_id", "sentence_id"]
SENTENCES_AT_ONCE = 1 << 19


def list_patterns(buckets: Buckets, sentences: Batches) -> Batches:
    """Yield blocks of each article's uses of each pattern, in the pattern's bucket."""
    for rows in regrouped(sentences, SENTENCES_AT_ONCE):
        uses = grouped(
            rows.filter(pc.not_equal(rows["pattern"], 0)),
            ["pattern", "document_id"],
            sentences=("sentence_id", "count"),
            example_id=("sentence_id", "min"),
        )
        yield from buckets.blocks(uses.cast(USES), uses["pattern"].to_numpy())


def find_boilerplate(min_documents: int, blocks: Batches) -> Batches:
    """Yield the patterns that this many articles share, each with one sentence to count."""
    patterns = grouped(
        pa.Table.from_batches(read_blocks(blocks, USES), USES),
        ["pattern"],
        documents=("document_id", "count_distinct"),
        sentences=("sentences", "sum"),
        example_id=("example_id", "min"),
    )
    yield from patterns.filter(pc.greater_equal(patterns["documents"], min_documents)).to_batches()
