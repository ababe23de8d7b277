import pytest

from cotrans.syntax.parser import load_parser
from tests.syntax.samples import triples


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "Cooks use sharp knives.", "nsubj use cook, amod knife sharp, vobj use knife"),
        ("en", "Drugs were banned by the state.", "vobj ban drug, obl:by ban state"),
        ("en", "She picked the boxes up.", "vobj pick up box"),
        ("en", "They write long and dull reports.", "amod report long, amod report dull"),
        ("en", "He sold a coffee table.", "compound table coffee"),
        ("en", "It rained heavily.", "advmod rain heavily"),
        ("en", "They live in the north of Spain.", "obl:in live north, nmod:of north Spain"),
        ("en", "The best players won bigger prizes.", "amod player good, amod prize big"),
        ("en", "A broken window fell.", "amod window broken"),
        ("es", "El jurado quiere darle un premio importante.", "vobj dar premio"),
        ("es", "La empresa envía cartas largas.", "vobj enviar carta, amod carta largo"),
        ("es", "Los vecinos pintaron las puertas cerradas.", "amod puerta cerrado"),
        ("es", "Se vendieron muchas casas viejas.", "vobj vender casa"),
        ("es", "La ley fue aprobada por el rey.", "vobj aprobar ley, obl:por aprobar rey"),
        ("es", "El rey derrotó a sus enemigos.", "vobj derrotar enemigo"),
        ("es", "La batalla del río tuvo lugar ayer.", "vobj tener lugar, nmod:de batalla río"),
        ("es", "Tiene buena suerte y un gran coche.", "amod suerte bueno, amod coche grande"),
        ("pt", "A chuva destruiu as casas dos reis.", "vobj destruir casa, nmod:de casa rei"),
        ("pt", "O governo tomou decisões difíceis.", "amod decisão difícil"),
        ("fr", "Il boit un verre d’eau.", "vobj boire verre, nmod:de verre eau"),
        ("fr", "La loi a été votée par l'assemblée.", "vobj voter loi, obl:par voter assemblée"),
        ("it", "Il governo ha preso decisioni difficili.", "vobj prendere decisione"),
        ("it", "Ha distrutto il tetto dell’albergo.", "nmod:di tetto albergo"),
    ],
)
def test_a_sentence_has_its_triples(lang, text, expected):
    assert set(expected.split(", ")) <= set(triples(lang, text))


@pytest.mark.parametrize(
    ("lang", "text", "absent"),
    [
        ("en", "She has a long-term plan.", "plan term"),
        ("en", "They did not buy 12 of them.", " buy "),
        ("es", "La luz pasa a través de la piel.", "piel"),
        ("es", "Los niños asistieron a la escuela.", "vobj"),
    ],
)
def test_what_is_no_collocation_is_left_out(lang, text, absent):
    assert absent not in ", ".join(triples(lang, text))


@pytest.mark.parametrize(
    ("lang", "text", "wording"),
    [
        ("en", "He made an important decision.", "made a decision"),
        ("en", "He made a bad error.", "made an error"),
        ("en", "She picked the heavy boxes up.", "picked the boxes up"),
        ("es", "Los vecinos pintaron las puertas cerradas.", "puertas cerradas"),
        ("fr", "Il boit un verre d'eau.", "verre d'eau"),
    ],
)
def test_a_triple_keeps_its_wording(lang, text, wording):
    [sentence] = load_parser(lang).annotate([text]).to_pylist()
    assert wording in [triple["surface"] for triple in sentence["triples"]]


def test_sentences_that_differ_in_names_and_numbers_share_a_pattern():
    texts = [
        "The village of Ashby had a population of 120 in 1990.",
        "The village of Bolton had a population of 4,300 in 2011.",
        "The village of Ashby had a church of stone in 1990.",
        "It rains.",
    ]
    first, second, other, short = load_parser("en").annotate(texts)["pattern"].to_pylist()
    assert first == second != other
    assert short == 0
