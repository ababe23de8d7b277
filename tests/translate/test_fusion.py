from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cotrans.model.vocabulary import NOUN, Vocabulary, save_vocabulary
from cotrans.translate.candidates.affixes import derivatives, shared_edges
from cotrans.translate.caution import cautious, restrained

NOUNS = ["camión", "cohete", "camionero", "lanzacohetes", "mar", "machete"]
LOGITS = st.floats(-8, 12)


class Book(SimpleNamespace):
    __hash__ = object.__hash__


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder, counts = tmp_path_factory.mktemp("words"), [60, 50, 40, 30, 20, 10]
    save_vocabulary(folder, pa.table({"lemma": NOUNS, "pos": ["NOUN"] * 6, "count": counts}))
    return Book(vocabulary=Vocabulary(folder))


@pytest.mark.parametrize(
    ("stem", "built"), [("camión", {"camionero"}), ("cohete", {"lanzacohetes"}), ("mar", set())]
)
def test_derivatives_begin_or_end_with_their_stem(book, stem, built):
    words, _ = derivatives(book, NOUN, np.array([NOUNS.index(stem)]))
    assert {NOUNS[word] for word in words} - {stem} == built


def test_an_edge_is_measured_against_its_stem(book):
    starts, ends = shared_edges(book, np.array([2, 3, 5]), np.array([0, 1, 4]))
    assert starts.tolist() == [4 / 8, 0, 0]
    assert ends.tolist() == [0, 6 / 7, 0]


@settings(derandomize=True)
@given(LOGITS, LOGITS)
def test_one_word_leads_only_over_the_best_pair_and_none_together(fused, pair):
    margin = fused - np.logaddexp(0, pair)
    assume(abs(margin) > 1e-6)
    (lowered,) = cautious(np.array([fused]), np.array([pair]))
    assert lowered <= fused
    assert (lowered > pair) == (margin > 0)


@pytest.mark.parametrize(
    ("changes", "pair", "leads"),
    [
        ({}, -1, True),
        ({}, 1, False),
        ({"frequency.surplus": 3}, -1, False),
        ({"spelling.copy.dependent": 1}, -1, False),
        ({"frequency.surplus": 3, "lexicon.trust.head": 0}, 1, True),
        ({"frequency.surplus": 3, "structure.particle": True}, 1, True),
    ],
)
def test_one_parts_translation_leads_only_where_it_stands_for_the_whole(changes, pair, leads):
    features = {
        "lexicon.trust.head": 0.8,
        "lexicon.trust.dependent": 0,
        "spelling.copy.head": 0,
        "spelling.copy.dependent": 0,
        "frequency.surplus": 0,
        "structure.particle": False,
    }
    columns = {name: np.array([value]) for name, value in (features | changes).items()}
    assert (restrained(columns, np.array([5.0]), np.array([pair]))[0] > pair) == leads
