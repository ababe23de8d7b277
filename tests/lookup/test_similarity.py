"""Queries on two made-up languages, whose words' meanings are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.errors import CotransError
from cotrans.evaluate.words import agreement, precision
from cotrans.lookup.similarity.opposites import is_crossed
from cotrans.model.coordination import Coordination
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.writers.coordination import counted, write_coordination
from cotrans.store import Store
from tests.vectors.twins import HELD_OUT, MEANINGS, POS, WORDS, built_twins

EN, ES = WORDS["en"], WORDS["es"]
METHODS = ["best", "dense"]


@pytest.fixture(scope="module")
def across(tmp_path_factory):
    return built_twins(tmp_path_factory.getbasetemp()).similarities(across=True)


@pytest.fixture(scope="module")
def within(tmp_path_factory):
    return built_twins(tmp_path_factory.getbasetemp()).similarities(across=False)


@pytest.mark.parametrize("method", METHODS)
def test_similarity_follows_meaning_across_languages(across, method):
    pairs = np.random.default_rng(0).choice(np.flatnonzero(np.array(POS) == "NOUN"), (300, 2))
    ratings = [(EN[a], ES[b], MEANINGS[a] @ MEANINGS[b]) for a, b in pairs]
    found = agreement(across, ratings, method)
    assert found.interval[0] < found.score < found.interval[1]
    assert found.score > 0.6


@pytest.mark.parametrize("method", METHODS)
def test_similar_translates_words_outside_the_seed(across, method):
    found = precision(across, {EN[word]: {ES[word]} for word in HELD_OUT}, method)
    assert found.in_seed == 0
    assert 0.7 < found.precision_at_1 <= found.precision_at_5


@pytest.mark.parametrize("typed", ["{}s", " {} ", "the {}", '"{}"'])
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_a_word_is_found_as_it_is_typed(within, typed, case):
    found = within.similarity(case(typed.format(EN[1])), EN[5])
    assert found.similarity == within.similarity(EN[1], EN[5]).similarity
    assert found.fallback is None


def test_a_part_of_speech_that_the_word_lacks_is_said(within):
    found = within.similar(EN[1], pos="verb")
    assert found.neighbours == []
    assert "not known as VERB" in found.fallback


def test_similarity_is_symmetric_and_highest_for_a_word_and_itself(within):
    there, back = within.similarities([(EN[1], EN[5]), (EN[5], EN[1])])
    assert there.similarity == back.similarity < within.similarity(EN[1], EN[1]).similarity == 1


def test_a_pairs_number_does_not_depend_on_its_batch(across):
    pairs = [*zip(EN, ES[3:], strict=False), ("zzz", ES[1]), (f"{EN[1]} {EN[7]}", "qqq")]
    together = [found.similarity for found in across.similarities(pairs)]
    assert together == pytest.approx([across.similarity(*p).similarity for p in pairs], abs=2e-4)


def test_an_unknown_word_is_guessed_from_its_spelling_and_says_so(within):
    found = within.similar(EN[1] + "ness", explain=False)
    assert "spelling" in found.fallback
    assert EN[1] in [each.lemma for each in found.neighbours]


def test_translations_fall_by_the_number_shown(across):
    for word in EN[:40]:
        scores = [each.similarity for each in across.similar(word, explain=False).neighbours]
        assert scores == sorted(scores, reverse=True)
        assert scores[-1] > 0


def test_a_word_of_the_other_corpus_is_read_there(across):
    found = across.similarity(ES[1], ES[1])
    assert found.similarity == 1
    assert "es corpus" in found.fallback


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([EN[0], EN[1], "-", "of"]) | st.text(max_size=6), max_size=4))
def test_every_text_gets_a_number(across, parts):
    for method in METHODS:
        assert -1 <= across.similarity(" ".join(parts), ES[0], method=method).similarity <= 1


@pytest.mark.parametrize("method", METHODS)
def test_a_thesaurus_keeps_to_the_part_of_speech_and_leaves_out_the_word(within, method):
    found = within.similar(EN[3] + "s", top=7, method=method, explain=False)
    assert (found.lemma, found.pos) == (EN[3], POS[3])
    assert [each.pos for each in found.neighbours] == [POS[3]] * 7
    assert EN[3] not in [each.lemma for each in found.neighbours]
    scores = [each.similarity for each in found.neighbours]
    assert scores == sorted(scores, reverse=True)
    # The default thesaurus gives the language's own word2vec half the say.
    pair = EN[3], found.neighbours[0].lemma
    halves = [within.similarity(*pair, method=name).similarity for name in (method, "dense")]
    assert scores[0] == pytest.approx(np.mean(halves), abs=2e-4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"method": "x"}, "best, dense"), ({"pos": "x"}, "NOUN"), ({"top": 0}, "from 1")],
)
def test_a_bad_option_names_the_good_ones(within, options, cause):
    with pytest.raises(CotransError, match=cause):
        within.similar(EN[1], **options)


def test_an_overlong_text_is_refused(within):
    with pytest.raises(CotransError, match="250 characters"):
        within.similarity("a " * 200, "b")


def test_a_translation_of_the_words_opposite_is_crossed(demo_store, tmp_path):
    folder = Store(demo_store).model_folder("en", "es")
    sides = english, spanish = [MonolingualModel.exported(folder, lang) for lang in ("en", "es")]
    ids = []
    for side, lemmas in zip(sides, (("large", "small"), ("grande", "pequeño")), strict=True):
        ids.append(own := [side.vocabulary.find(lemma, "ADJ") for lemma in lemmas])
        keys = np.array([min(own) << 32 | max(own)] * 3)
        write_coordination(tmp_path / side.lang, [counted(keys)], len(side.vocabulary))
        side.coordination = Coordination(tmp_path / side.lang)
    (large, _), (grande, pequeno) = ids
    assert is_crossed(english, spanish, large, pequeno)
    assert not is_crossed(english, spanish, large, grande)
