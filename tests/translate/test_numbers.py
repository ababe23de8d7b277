import pytest
from hypothesis import given
from hypothesis import strategies as st

from cotrans.languages import known_languages
from cotrans.translate.analysis.numbers import read_number
from cotrans.translate.analysis.tokenizer import tokenize
from cotrans.translate.generation.numbers import write_number
from cotrans.translate.grammar import grammar_of
from cotrans.translate.phrase import Literal

ENGLISH, SPANISH = map(grammar_of, ("en", "es"))


def read(text, grammar):
    tokens = tokenize(text, grammar)
    stop, literal = read_number(tokens, 0, grammar)
    return literal, len(tokens) - stop


@pytest.mark.parametrize("grammar", [ENGLISH, SPANISH], ids=["en", "es"])
@given(st.integers(2, 10**13), st.sampled_from(["", "masculine", "feminine"]))
def test_a_number_in_words_is_read_back(grammar, value, gender):
    literal, left = read(
        write_number(Literal("spelt", "", value), grammar, grammar, gender), grammar
    )
    assert (literal.value, left) == (value, 0)


@given(st.decimals(0, 10**10, places=2))
def test_marks_are_swapped_and_digits_kept(value):
    spanish = write_number(read(f"{value:,}", ENGLISH)[0], ENGLISH, SPANISH)
    assert spanish == f"{value:,}".translate(str.maketrans(",.", ".,"))
    assert write_number(read(spanish, SPANISH)[0], SPANISH, ENGLISH) == f"{value:,}"


@pytest.mark.parametrize("text", ["two three", "five and six", "twenty thirty", "ten five"])
def test_neighbouring_numbers_are_not_added(text):
    assert read(text, ENGLISH)[1] > 0


@pytest.mark.parametrize(
    ("english", "spanish"),
    [("5 billion", "5 mil millones"), ("1 million", "1 millón"), ("2 trillion", "2 billones")],
)
def test_scales_keep_their_value(english, spanish):
    assert write_number(read(english, ENGLISH)[0], ENGLISH, SPANISH) == spanish
    assert write_number(read(spanish, SPANISH)[0], SPANISH, ENGLISH) == english


@pytest.mark.parametrize("lang", known_languages())
@given(
    st.text(st.characters(categories=["L", "N"], max_codepoint=0x17F) | st.sampled_from(" -%$+/&"))
)
def test_every_letter_and_digit_lands_in_a_token(lang, text):
    grammar = grammar_of(lang)
    if not any(word.lower() in grammar.section.splits for word in text.replace("-", " ").split()):
        kept = "".join(token.text for token in tokenize(text, grammar))
        assert [*filter(str.isalnum, kept)] == [*filter(str.isalnum, text)]
