import pytest

import cotrans
from cotrans.resolve.spelling import corrections, regional_variants


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("energia", "energía"), ("ARBOLES", "árbol"), ("montanas", "montaña"), ("ﬁesta", "fiesta")],
)
def test_every_query_finds_the_same_word(demo_store, typed, lemma):
    model = cotrans.load(demo_store)
    assert model.sketch(typed, "es").word.lemma == lemma
    assert model.similar(typed, "es").lemma == lemma
    assert model.translate(typed, source="es").reading["head"] == lemma


@pytest.mark.parametrize(
    ("british", "american"),
    [
        ("colours", "colors"),
        ("centre", "center"),
        ("organised", "organized"),
        ("anaemia", "anemia"),
    ],
)
def test_regional_spellings(british, american):
    assert american in regional_variants(british, "en")


def test_the_nearest_correction_comes_first_and_then_the_commonest():
    assert corrections("recieve", ["believe", "relieve", "receive", "rain"]) == [
        "relieve",
        "receive",
        "believe",
    ]
