from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.syntax.compiled.spellings import form_of
from cotrans.syntax.compiled.tokens import Chunks, Splitter

PIECES = """a word Word WORD año Él x7 1950 3.5 km e.g. Mr. St etc Sr. can't n't 's l' d’ dell' www.
.com http:// a@b.org :) ... -- - / , . ; ( ) « » " ' ¿ ? $ % ° + & 東"""
CHUNKS = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=4).map("".join)


@cache
def tokenizers(lang):
    tokenizer = spacy.blank(lang).tokenizer
    return tokenizer, Chunks(Splitter(tokenizer))


@pytest.mark.parametrize("lang", ["en", "es", "it", "pt"])
@settings(max_examples=300, derandomize=True, deadline=None)
@given(CHUNKS)
def test_a_chunk_is_split_as_spacy_splits_it(lang, chunk):
    tokenizer, chunks = tokenizers(lang)
    spellings, _, _ = chunks.tokenize([chunk])
    forms = [form_of(chunks.spellings.keys_in_order[number]) for number in spellings]
    assert forms == [token.text for token in tokenizer(chunk)]
