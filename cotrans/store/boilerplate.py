"""Leave boilerplate out of `sentences`, as every count does."""

import pyarrow as pa
import pyarrow.compute as pc

BOILERPLATE_COLUMNS = ["pattern", "example_id"]


def without_boilerplate(sentences: pa.Table, boilerplate: pa.Table) -> pa.Table:
    """Of the sentences that share a boilerplate pattern, keep only the one that was counted."""
    patterns, examples = (boilerplate[name].combine_chunks() for name in BOILERPLATE_COLUMNS)
    is_repeated = pc.is_in(sentences["pattern"], patterns)
    is_example = pc.is_in(sentences["sentence_id"], examples)
    return sentences.filter(pc.or_(is_example, pc.invert(is_repeated)))
