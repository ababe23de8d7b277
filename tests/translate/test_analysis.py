import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.translate.analysis.analyser import Hints
from cotrans.translate.phrase import ROOT, UnreadableError


def read(translator, text, relation=None, pos=None):
    return translator.direction.analyser.analyse(text, Hints(relation, pos)).ranked[0].phrase


def links(translator, text, relation=None):
    phrase = read(translator, text, relation)
    return {(w.relation, phrase[w.head].lemma, w.lemma) for w in phrase if w.head != ROOT}


@pytest.mark.parametrize(
    "text", ["heavy rain", "heavy rains", "Heavy Rain", "HEAVY  RAIN.", "the heavy rains"]
)
def test_case_number_and_articles_leave_the_reading_alone(forward, text):
    assert links(forward, text) == {("amod", "rain", "heavy")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("to pay attention", {("vobj", "pay", "attention")}),
        ("made a decision", {("vobj", "make", "decision")}),
        ("coal mines", {("compound", "mine", "coal")}),
        ("cause serious damage", {("vobj", "cause", "damage"), ("amod", "damage", "serious")}),
    ],
)
def test_english_fragments(forward, text, expected):
    assert links(forward, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tomar decisiones", {("vobj", "tomar", "decisión")}),
        ("drogas duras", {("amod", "droga", "duro")}),
        ("minas de carbón", {("nmod:de", "mina", "carbón")}),
    ],
)
def test_spanish_fragments(backward, text, expected):
    assert links(backward, text) == expected


def test_a_named_relation_overrules_the_counts(forward):
    assert links(forward, "cause damage") == {("vobj", "cause", "damage")}
    assert links(forward, "cause damage", "compound") == {("compound", "damage", "cause")}


WORDS = "the a of to in and not up 's 3 heavy rain pay made cause mines slowly Rome , - can"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_words_give_a_tree_or_a_message(forward, text):
    try:
        phrase = read(forward, text)
    except UnreadableError as error:
        assert str(error)
        return
    for word in phrase:
        for _ in phrase:
            word = word if word.head == ROOT else phrase[word.head]
        assert word.head == ROOT
    assert sum(word.head == ROOT for word in phrase) == 1


@pytest.mark.parametrize("pos", ["NOUN", "VERB"])
def test_a_named_part_of_speech_overrules_the_counts(forward, pos):
    assert read(forward, "cause", pos=pos)[0].pos == pos


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("built by workers", "participle"),
        ("the bridge was built", "participle"),
        ("built a bridge", "past"),
    ],
)
def test_a_past_form_is_a_participle_in_a_passive(forward, text, form):
    verb = next(word for word in read(forward, text) if word.pos == "VERB")
    assert verb.features["Form"] == form
