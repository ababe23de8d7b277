from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.syntax.paragraphs import LONGEST_TOKEN, tidy_paragraphs
from cotrans.syntax.schema import LONGEST_PARAGRAPH


def test_spaces_marks_and_accents_are_made_plain():
    typed = ["\ufeff cafe\u0301\u00a0 con\tle\u00adche\r", "", "sí"]
    assert tidy_paragraphs(typed) == (["café con leche", "sí"], [0, 2])


def test_a_long_paragraph_is_cut_between_sentences():
    pieces, sources = tidy_paragraphs(["Ask J. Smith about young trees. " * 1000])
    assert set(sources) == {0}
    assert len(pieces) == 4
    assert all(piece.startswith("Ask") and piece.endswith("trees.") for piece in pieces)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("aB. \n", min_size=1, max_size=12), st.integers(1, 6000))
def test_pieces_are_bounded_and_keep_every_letter(unit, times):
    pieces, _ = tidy_paragraphs([unit * times])
    assert "".join(pieces).replace(" ", "") == "".join((unit * times).split())
    for piece in pieces:
        assert len(piece) <= LONGEST_PARAGRAPH
        assert all(0 < len(chunk) <= LONGEST_TOKEN for chunk in piece.split(" "))
