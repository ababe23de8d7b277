import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.contexts.batches import BATCH_BYTES, sliced
from cotrans.contexts.parse import parse_articles


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.text(max_size=12), max_size=20), max_size=3))
def test_slices_keep_every_row_in_order_and_stay_within_the_limit(groups):
    batches = (pa.record_batch({"text": pa.array(group, pa.string())}) for group in groups)
    found = [batch["text"].to_pylist() for batch in sliced(batches, "text", 16)]
    assert [text for part in found for text in part] == [text for part in groups for text in part]
    assert all(len(part) == 1 or len("".join(part).encode()) <= 16 for part in found)


def test_the_parser_gets_a_large_batch_in_slices():
    sizes = []

    def annotate(texts):
        sizes.append(sum(map(len, texts)))
        return pa.record_batch({"paragraph": range(len(texts))})

    articles = {"document_id": "a", "seed": 0, "has_trees": False, "text": "x" * (BATCH_BYTES // 4)}
    parsed = parse_articles("en", annotate, int, iter([pa.RecordBatch.from_pylist([articles] * 8)]))
    assert sum(map(len, parsed)) == 8
    assert sizes == [BATCH_BYTES] * 2
