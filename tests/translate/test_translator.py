from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.errors import CotransError
from cotrans.translate import METHODS, Request, Translator
from cotrans.translate.ranker import read_weights

PHRASES = ["heavy rain", "coal mines", "pay attention", "river", "cause serious damage", "qzx"]


def texts(result):
    return [candidate.text for candidate in result.candidates]


def test_an_unattested_pair_is_inflected(forward):
    first = forward.translate("cold decisions").candidates[0]
    assert (first.text, first.count, first.example) == ("decisiones frías", 0, None)


def test_an_answer_shows_its_evidence(forward):
    result = forward.translate("hard drugs", explain=True)
    found = result.candidates[0]
    assert (found.relation, found.head, found.dependent) == ("amod", "droga", "duro")
    assert found.count > 0 and "dura" in found.example and found.title
    assert 0 < found.confidence < 1 and found.reasons
    assert 0 <= result.compositionality <= 1
    assert "hard" in next(c["collocates"] for c in result.contexts if c["word"] == "drug")


@pytest.mark.parametrize(("typed", "meant"), [("mountaiin", "mountain"), ("drgus", "drugs")])
def test_an_unknown_word_gets_the_corrected_phrase_and_no_guess(forward, typed, meant):
    result = forward.translate(f"heavy {typed}")
    assert not result.candidates
    assert typed in result.message and result.suggestions[0] == f"heavy {meant}"


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (Request(""), "Nothing to translate"),
        (Request("of the"), "Nothing to translate"),
        (Request("rain " * 21), "Too long"),
        (Request("x" * 1_000_000), "Too long"),
        (Request("heavy rain", "object"), "Unknown relation"),
        (Request("heavy rain", context="word " * 2000), "Too long"),
    ],
)
def test_a_bad_line_loses_no_other(forward, request_, cause):
    before, bad, after = forward.translate_all(["coal mines", request_, "coal mines"])
    assert cause in bad.message and not bad.candidates
    assert before.candidates and texts(before) == texts(after)


@pytest.mark.parametrize("options", [{"method": "neural"}, {"top": 0}, {"top": 101}])
def test_bad_options_are_refused(forward, options):
    with pytest.raises(CotransError):
        forward.translate("heavy rain", **options)


def test_an_answer_does_not_depend_on_its_batch(forward):
    together = forward.translate_all(PHRASES)
    for phrase, found in zip(PHRASES, together, strict=True):
        alone = forward.translate(phrase)
        assert texts(alone)[:1] == texts(found)[:1]
        scores = [[c.score for c in result.candidates] for result in (alone, found)]
        assert scores[0] == pytest.approx(scores[1], abs=1e-3)


def test_requests_are_streamed(forward):
    endless = ("heavy rain" for _ in count())
    assert len(list(islice(forward.translate_all(endless), 3))) == 3


def test_threads_share_a_translator(forward):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(forward.translate, PHRASES * 4))
    assert found == [forward.translate(phrase) for phrase in PHRASES] * 4


def test_a_context_changes_only_its_own_line(forward):
    context = "Doctors treat the patients in the hospital."
    plain, informed = forward.translate_all(["hard drugs", Request("hard drugs", None, context)])
    alone = forward.translate("hard drugs")
    assert plain.candidates[0].score == pytest.approx(alone.candidates[0].score, abs=1e-3)
    assert [c.score for c in informed.candidates] != [c.score for c in plain.candidates]


WORDS = "the a of to in and not up more was 's 3 heavy rain pay made cause mines slowly Rome"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=20),
    st.sampled_from(["best"] * 6 + list(METHODS)),
)
def test_any_text_gets_candidates_or_a_message(forward, text, method):
    result = forward.translate(text, method=method, explain=True)
    assert result.expression == text
    assert result.message or result.candidates
    assert all(texts(result))


def test_a_long_stream_gives_what_single_calls_do(forward):
    found = [texts(result)[:1] for result in forward.translate_all(PHRASES * 40)]
    assert found == [texts(forward.translate(phrase))[:1] for phrase in PHRASES] * 40


def test_a_passive_keeps_its_agent(forward):
    candidates = forward.translate("built by workers").candidates
    assert {candidate.relation for candidate in candidates} == {"obl:por"}


def test_weights_for_other_evidence_are_refused(model_folder):
    weights = read_weights()
    weights["pair"].names[0] = "coordination.target.head"
    with pytest.raises(CotransError, match="another version"):
        Translator(model_folder, "en", "es", weights).translate("heavy rain")
