import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import power_divergence

import cotrans
from cotrans import CotransError
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.model.monolingual import MonolingualModel
from cotrans.store import Store
from cotrans.terminology.candidates import LONGEST_DOCUMENT
from cotrans.terminology.keyness import keyness
from cotrans.terminology.terms import key_terms
from tests.lookup.stores import DOCUMENT, common_words, copy_of


@pytest.fixture(scope="module")
def model(demo_store):
    return cotrans.load(demo_store)


@pytest.fixture(scope="module")
def terms(model):
    return {found.term: found for found in model.terms(DOCUMENT)}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 1_000), st.integers(0, 10**7), st.integers(1_000, 10**6))
def test_keyness_is_the_g_test(count, reference, size):
    expected = np.array([size, 1e9]) * (count + reference) / (size + 1e9)
    statistic = power_divergence([count, reference], expected, lambda_="log-likelihood").statistic
    signed = math.copysign(statistic, count / size - reference / 1e9)
    found = keyness(np.array([count], float), size, np.array([reference], float), 1e9)
    assert found[0] == pytest.approx(signed, rel=1e-6, abs=1e-6)


def test_inflections_count_as_one_term_in_its_dictionary_form(terms):
    assert (terms["heat pump"].count, terms["heat pump"].relation) == (3, "compound")
    assert terms["replace the filter"].count == 3
    example = terms["heat pump"].example
    assert [example.text[start:end] for start, end in example.marks] == ["heat", "pump"]


def test_terms_come_by_keyness(terms):
    scores = [found.keyness for found in terms.values()]
    assert scores == sorted(scores, reverse=True)
    assert terms["heat pump"].keyness > terms["copper coil"].keyness


def test_a_term_takes_the_place_of_its_parts_and_names_are_left_out(terms):
    assert terms["solar water heater"].count == 2
    assert not {"water heater", "heater", "pump"} & terms.keys()
    assert not any("madrid" in term.lower() for term in terms)


def test_a_verb_takes_its_objects_compound_along(model):
    found = {each.term for each in model.terms("We cleaned the heat pump.\n" * 2)}
    assert found == {"clean the heat pump", "heat pump"}


def test_single_nouns_can_be_left_out(model, terms):
    assert "filter" in terms
    assert all(" " in found.term for found in model.terms(DOCUMENT, words=False))


def test_single_nouns_leave_room_for_phrases(model):
    nouns = "Valves, taps and gaskets! " * 9
    assert [" " in found.term for found in model.terms(DOCUMENT + nouns, top=3)].count(True) == 2


def test_what_the_corpus_has_as_often_is_not_key(model, demo_store):
    noun = common_words(demo_store, "NOUN")[0]
    assert noun not in [found.term for found in model.terms(f"{DOCUMENT}We saw the {noun}.")]


def test_line_ends_inside_sentences_change_nothing(model, terms):
    wrapped = DOCUMENT.replace("heat pump", "heat \n  pump").replace("\n", "\r\n")
    assert model.terms(f"\ufeff{wrapped}") == list(terms.values())


def test_the_translator_is_told_how_each_term_was_parsed(demo_store):
    asked = []

    def translate(requests):
        asked.extend(requests)
        return cotrans.load(demo_store).translate_all(requests)

    corpus = ModelCorpus(MonolingualModel.exported(Store(demo_store).model_folder("en"), "en"))
    key_terms(DOCUMENT, corpus, translate)
    told = {each.expression: (each.relation, each.pos) for each in asked}
    assert told["filter"] == told["solar water heater"] == (None, "NOUN")
    assert told["heat pump"] == ("compound", None)


def test_a_saved_entry_is_the_translation(demo_store, tmp_path):
    model = cotrans.load(copy_of(demo_store, tmp_path))
    model.glossary().save([("Heat pump", "bomba de calor")])
    accepted = [(t.term, t.translation) for t in model.terms(DOCUMENT) if t.accepted]
    assert accepted == [("heat pump", "bomba de calor")]


@pytest.mark.parametrize(
    ("document", "source", "message"),
    [
        ("  12 \n", "en", "no words"),
        ("a" * (LONGEST_DOCUMENT + 1), "en", "at most 5,000,000"),
        (f"{DOCUMENT} They said that it would not be theirs.", "es", "reads as English"),
    ],
    ids=["empty", "long", "language"],
)
def test_refusals(model, document, source, message):
    with pytest.raises(CotransError, match=message):
        model.terms(document, source=source)
