from itertools import accumulate

import numpy as np
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.model.arrays import MISSING, ArrayWriter, StartsWriter, Strings, save_strings, spans
from cotrans.model.lexicon import Lexicon, Translations, save_lexicon
from cotrans.model.string_table import StringTable
from cotrans.model.vocabulary import Vocabulary, save_vocabulary
from cotrans.store.blocks import range_bounds, split_by_range


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("aAñ \n\xa0İ", max_size=3)), st.text("aAñ ", max_size=2))
def test_strings_behave_as_the_list_that_was_saved(tmp_path_factory, texts, sought):
    folder = tmp_path_factory.mktemp("strings")
    save_strings(folder, texts)
    strings = Strings(folder)
    assert [strings[index] for index in range(len(strings))] == texts
    assert strings.find(sought) == (texts.index(sought) if sought in texts else MISSING)
    assert strings.find_all(sought, any_case=True) == [
        index for index, text in enumerate(texts) if text.lower() == sought.lower()
    ]


def test_spans_are_joined_ranges():
    assert spans(np.array([5, 2, 0]), np.array([7, 2, 3])).tolist() == [5, 6, 0, 1, 2]


def test_vocabulary_is_numbered_by_count_with_fixed_ties_and_a_cap(tmp_path, monkeypatch):
    monkeypatch.setattr("cotrans.model.vocabulary.MOST_WORDS", 4)
    words = {
        "lemma": ["bank", "Bank", "bank", "the", "give up", "rare"],
        "pos": ["VERB", "PROPN", "NOUN", "DET", "VERB", "ADJ"],
        "count": [3, 2, 3, 99, 7, 1],
    }
    save_vocabulary(tmp_path, pa.table(words))
    vocabulary = Vocabulary(tmp_path)
    assert vocabulary.encode(pa.array(words["lemma"]), pa.array(words["pos"])).tolist() == [
        *(2, 3, 1, MISSING, 0, MISSING)
    ]
    assert vocabulary.readings("BANK") == [1, 2, 3]
    assert vocabulary.find("bank", "PROPN") == MISSING
    assert vocabulary.seen_at_least(3) == 3


def test_lexicon_puts_listed_translations_first(tmp_path):
    found = Translations(np.array([7, 8, 9]), np.array([0.1, 0.9, 0.2]), np.array([0, 0, 1], bool))
    save_lexicon(tmp_path, np.array([1, 1, 1]), found, 2)
    lexicon = Lexicon(tmp_path)
    assert lexicon.translations(1).ids.tolist() == [9, 8, 7]
    assert len(lexicon.translations(0).ids) == len(lexicon.translations(MISSING).ids) == 0


@given(st.lists(st.lists(st.integers(0, 2**40), max_size=4), max_size=4))
def test_arrays_written_in_stretches_load_whole(tmp_path_factory, stretches):
    folder = tmp_path_factory.mktemp("arrays")
    with ArrayWriter(folder, "rows", np.int64, 2) as rows, StartsWriter(folder, "starts") as starts:
        for stretch in stretches:
            rows.write(np.column_stack([stretch, stretch]))
            starts.write_lengths(stretch)
    numbers = [number for stretch in stretches for number in stretch]
    assert np.load(folder / "rows.npy").tolist() == [[number] * 2 for number in numbers]
    assert np.load(folder / "starts.npy").tolist() == list(accumulate(numbers, initial=0))


@given(st.lists(st.integers(0, 50), min_size=1, max_size=30), st.integers(1, 40))
def test_every_row_goes_to_the_one_part_whose_range_has_it(weights, parts):
    bounds, places = range_bounds(np.array(weights), parts), np.arange(len(weights))[::-1]
    blocks = list(split_by_range("rows", places, bounds, pa.table({"place": places})))
    assert len(blocks) <= parts
    for block in blocks:
        own = sorted(block.rows["place"].to_pylist())
        assert own and own == list(range(*bounds[block.part : block.part + 2]))
    assert sum(len(block.rows) for block in blocks) == len(weights)


@given(*[st.lists(st.text("abñ", max_size=3), max_size=12)] * 2)
def test_a_string_table_finds_first_places(listed, sought):
    table = StringTable(pa.array(listed, pa.large_string()))
    expected = [listed.index(text) if text in listed else MISSING for text in sought]
    column = pa.array(sought, pa.string())
    for given_as in (
        column,
        column.dictionary_encode(),
        pa.chunked_array([column[:2], column[2:]]),
    ):
        assert table.find(given_as).tolist() == expected
