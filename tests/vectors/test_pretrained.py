import gzip

import pytest

from cotrans.errors import CotransError
from cotrans.vectors.pretrained import read_vectors

CLEAN = {"river": [0.5, -1.0], "stone": [0.25, 2.0]}


def read(tmp_path, content, name="words.vec"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return {key: vector.tolist() for key, vector in read_vectors(path, lambda key: True).items()}


@pytest.mark.parametrize(
    "content",
    [
        "2 2\nriver 0.5 -1\nstone 0.25 2\n",
        "river 0.5 -1\nstone 0.25 2",
        "\ufeff2 2\r\nriver 0.5 -1 \r\n\r\nstone 2.5e-1 2 \r\n",
        "river\t0.5\t-1\nstone\t0.25\t2\nriver\t9\t9\n",
        " 2  2\n  river  0.5 -1\nstone   0.25  2\n",
    ],
)
def test_layouts_give_the_same_vectors(tmp_path, content):
    assert read(tmp_path, content) == CLEAN


def test_a_compressed_file_is_read(tmp_path):
    assert read(tmp_path, gzip.compress(b"river 0.5 -1\nstone 0.25 2\n"), "words.vec.gz") == CLEAN


@pytest.mark.parametrize("header", ["", "3 2\n"])
@pytest.mark.parametrize("key", ["dar él", "10\xa0km", "\xa0", "1984"])
def test_a_key_may_hold_spaces_or_be_a_number(tmp_path, header, key):
    found = read(tmp_path, f"{header}{key} 1 0\nriver 0.5 -1\nstone 0.25 2\n")
    assert found == {key: [1, 0]} | CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("3 2\nriver 0.5 -1\n", "promises 3 words and it has 1"),
        ("2 2\nriver 0.5 -1\nstone 0.25", "line 3 has fewer than 2 numbers"),
        ("1 2\nriver nan 1\n", "line 2 has a value that is not a finite"),
        ("1 2\nriver 0,5 1\n", "line 2"),
        (b"1 2\nriver \x00\x00\x80\xbf\x00\x00\x80\xbf", "not binary"),
        ("", "a word and its numbers"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(CotransError, match=cause):
        read(tmp_path, content)
