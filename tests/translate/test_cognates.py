from cotrans.model.lexicon import Listed
from cotrans.translate.candidates.cognates import CognateGuesser

STEMS = ["bio", "geo", "socio", "eco", "zoo", "teo", "mito", "ideo", "tecno", "crono"]
LEARNED = [
    *((f"{stem}logy", f"{stem}logía") for stem in STEMS),
    *((f"hydro{rest}", f"hidro{rest}") for rest in ("sol", "gel", "metal", "motor")),
]
NATIVE = [
    (f"{stem}ness", "cualidad")
    for stem in ["dark", "kind", "soft", "weak", "sick", "bold", "cold", "calm", "fair"]
]
GUESSER = CognateGuesser([Listed(*pair, "NOUN") for pair in LEARNED + NATIVE])


def test_a_word_takes_its_start_and_its_end_from_different_cognates():
    assert GUESSER.ending("hydrocosmology").tags == ("NOUN",)
    assert GUESSER.respell("hydrocosmology", "NOUN") == "hidrocosmología"


def test_an_ending_that_has_no_cognates_gives_no_guess():
    assert GUESSER.ending("greenness") is None
