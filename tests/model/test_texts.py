import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from cotrans.model.texts import Texts, TextWriter


@given(st.lists(st.text(max_size=3), max_size=8))
def test_texts_are_read_as_they_were_written(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("texts") / "texts"
    with TextWriter(folder) as writer:
        writer.write([pa.array(texts[:2], pa.string()), pa.array(texts[2:], pa.string())])
    read = Texts(folder)
    assert [read[number] for number in range(len(texts))] == texts
