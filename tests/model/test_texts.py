import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from cotrans.model.texts import Texts, TextWriter


@given(st.lists(st.text(max_size=3), max_size=8), st.randoms(use_true_random=False))
def test_texts_are_read_in_the_order_given_at_closing(tmp_path_factory, texts, chance):
    folder, order = tmp_path_factory.mktemp("texts") / "texts", list(range(len(texts)))
    chance.shuffle(order)
    writer = TextWriter(folder)
    writer.write([pa.array(texts[:2], pa.string()), pa.array(texts[2:], pa.string())])
    writer.close(np.array(order, np.int64))
    read = Texts(folder)
    assert [read[number] for number in range(len(texts))] == [texts[at] for at in order]
