from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.model.lexicon import Listed
from cotrans.translate.candidates.cognates import CognateGuesser
from cotrans.translate.candidates.substrings import SCANS, Substrings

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


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("abñ€ł^", max_size=200), st.text("abñ€ł^", min_size=1, max_size=7))
def test_indexed_substrings_are_those_that_a_scan_finds(text, piece):
    text, lines = text + piece, Substrings(text + piece)
    every = [at for at in range(len(text)) if text.startswith(piece, at)]
    assert all(lines.places(piece, 3) == every[:3] for _ in range(SCANS + 2))
    assert lines.count(piece) == len(every)
