import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import power_divergence

import cotrans
from cotrans import CotransError
from cotrans.formats.documents import Document, text_document
from cotrans.terminology.acronyms import defined_acronyms
from cotrans.terminology.keyness import keyness
from cotrans.terminology.termhood import THRESHOLD
from cotrans.translate import Request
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


TURBINES = """A vertical axis wind turbine (VAWT) needs no yaw drive.
We built two vertical-axis wind turbines. The VAWTs were quiet.
A small vertical axis wind turbine has a low angle of attack.
The angle of attack is small when the VAWT turns. Each wind turbine stands on a mast.
"""


def listed(model, text, **options):
    return {found.term: found for found in model.terms(text, top=500, **options)}


def test_inflections_count_as_one_term_in_its_dictionary_form(model, terms):
    pump = terms["heat pump"]
    assert (pump.count, pump.relation, pump.variants) == (3, "compound", ["heat pumps"])
    assert [pump.example.text[start:end] for start, end in pump.example.marks] == ["heat", "pump"]
    assert listed(model, DOCUMENT)["replace the filter"].count == 3
    assert "copper coil" in listed(model, "They sell copper coils. We bent the copper coils.")


def test_adjectives_agree_with_a_singular_headword(model):
    text = "Las válvulas térmicas fallan. Cambiamos las válvulas térmicas de las calderas."
    assert listed(model, text, source="es")["válvula térmica"].count == 2


def test_terms_come_by_score(terms):
    scores = [found.score for found in terms.values()]
    assert scores == sorted(scores, reverse=True)
    assert terms["heat pump"].keyness > terms["copper coil"].keyness


def test_a_term_takes_the_place_of_its_parts_and_names_are_left_out(model):
    assert listed(model, DOCUMENT)["solar water heater"].count == 2
    assert (
        not {"water heater", "heater", "pump", "madrid", "Madrid"} & listed(model, DOCUMENT).keys()
    )


def test_long_terms_are_whole_and_tied_to_their_acronyms(model):
    found = listed(model, TURBINES)
    whole = found["vertical axis wind turbine"]
    assert (whole.count, whole.acronym, whole.variants) == (
        3,
        "VAWT",
        ["vertical-axis wind turbines"],
    )
    assert (found["VAWT"].count, found["VAWT"].long_form) == (3, whole.term)
    assert found["angle of attack"].relation == "nmod:of"
    assert found["wind turbine"].score < whole.score
    assert not {"axis turbine", "vertical turbine", "axis wind turbine", "axis wind"} & found.keys()
    assert b"Short for vertical axis wind turbine." in model.export("csv", [found["VAWT"]])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Then the tip speed ratio (TSR) rises.", [("TSR", "tip speed ratio")]),
        ("Take an ECG (electrocardiogram).", [("ECG", "electrocardiogram")]),
        ("The body for equestrian riding (FEI) met (in May).", []),
    ],
)
def test_acronyms(sentence, expected):
    assert list(defined_acronyms(sentence, {"for", "the"})) == expected


def test_capitals_and_headings_change_no_count(model):
    for text in (
        DOCUMENT.upper(),
        f"Heat Pump\n{DOCUMENT}",
        DOCUMENT.replace("copper coil", "Copper Coil"),
    ):
        found = listed(model, text)
        assert (found["heat pump"].count, found["copper coil"].count) == (3, 2)


def test_a_verb_takes_its_objects_compound_along(model):
    found = listed(model, "We cleaned the heat pump.\n" * 2)
    assert "clean the heat pump" in found and "clean the pump" not in found


def test_single_words_can_be_left_out(model):
    assert "filter" in listed(model, DOCUMENT)
    assert all(" " in term for term in listed(model, DOCUMENT, words=False))


def test_top_gives_that_many_and_all_those_above_the_threshold(model):
    ranked = model.terms(TURBINES + DOCUMENT, top=500)
    good = [term for term in ranked if term.score >= THRESHOLD]
    assert 2 < len(good) < len(ranked) - 1
    assert model.terms(TURBINES + DOCUMENT, all=True) == good
    assert model.terms(TURBINES + DOCUMENT, all=True, top=2) == good[:2]
    assert model.terms(TURBINES + DOCUMENT, top=len(good) + 1) == ranked[: len(good) + 1]


def test_documents_are_counted_together_and_a_foreign_one_is_named(model, caplog):
    foreign = Document("b.txt", ["El técnico y los vecinos ya tienen las bombas, pero sin agua."])
    found = listed(model, iter([text_document(DOCUMENT, "en"), foreign] * 2))
    assert found["heat pump"].count == 6 and "agua" not in found
    assert "b.txt reads as Spanish" in caplog.text


@pytest.mark.parametrize("text", ["The.", "It is.", "a - - b -", "Pump", "- x-ray-", "Ü-Ü (ÜÜ)"])
def test_a_text_may_have_hardly_any_words(model, text):
    assert all(term.term.lower() in text.lower() for term in model.terms(text, top=5))


def test_what_the_corpus_has_as_often_is_not_key(model, demo_store):
    noun = common_words(demo_store, "NOUN")[0]
    assert noun not in [found.term for found in model.terms(f"{DOCUMENT}We saw the {noun}.")]


def test_line_ends_inside_sentences_change_nothing(model, terms):
    wrapped = DOCUMENT.replace("heat pump", "heat \n  pump").replace("\n", "\r\n")
    assert model.terms(f"\ufeff{wrapped}") == list(terms.values())


def test_a_phrases_translation_is_that_of_translate(model):
    phrases = model.terms(TURBINES + DOCUMENT, top=30, words=False)
    answers = model.translate_all([Request(term.term, pos=term.pos) for term in phrases])
    expected = [answer.candidates[0].text if answer.candidates else None for answer in answers]
    assert any(expected) and [term.translation for term in phrases] == expected


def test_a_saved_entry_is_the_translation(demo_store, tmp_path):
    model = cotrans.load(copy_of(demo_store, tmp_path))
    model.glossary().save([("Heat pump", "bomba de calor")])
    accepted = [(t.term, t.translation) for t in model.terms(DOCUMENT) if t.accepted]
    assert accepted == [("heat pump", "bomba de calor")]


@pytest.mark.parametrize(
    ("document", "source", "message"),
    [
        ("  12 \n", "en", "no words"),
        ("a" * 10_000_001, "en", "at most 10,000,000"),
        (f"{DOCUMENT} They said that it would not be theirs.", "es", "reads as English"),
    ],
    ids=["empty", "long", "language"],
)
def test_refusals(model, document, source, message):
    with pytest.raises(CotransError, match=message):
        model.terms(document, source=source)


def test_a_term_headed_by_an_acronym_is_translated_as_translate_does(model):
    term = listed(model, "We sold a large VAWT. They built a large VAWT.")["large VAWT"]
    assert term.translation == model.translate("large VAWT").candidates[0].text
