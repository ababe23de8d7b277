"""Words that carry grammar are not translated as the content words that they look like."""

import pytest

from tests.translate.test_answers import cases

INTO_SPANISH = """please pay = por favor pagar; can I pay? = ¿puedo pagar?
    at most 5 days = como máximo 5 días; about 20 workers = aproximadamente 20 trabajadores
    as well as milk = además de leche; rather than sugar = en lugar de azúcar
    prior to the war = antes de la guerra; for two years = durante dos años
    there was a war = había una guerra; a 5-year-old bridge = un puente de 5 años
    they were born in Spain = nacieron en España; too few workers = demasiado pocos trabajadores
    either coal or iron = o carbón o hierro"""
INTO_ENGLISH = """por favor pague = please pay; unos 20 trabajadores = about 20 workers
    a favor de la ley = in favour of the law; en contra de la ley = against the law
    a causa de la lluvia = because of the rain; al lado del río = next to the river
    a cambio de dinero = in exchange for money; no hay casas = there are no houses
    hubo una guerra = there was a war; no hay nadie = there is nobody
    tampoco pagamos = we do not pay either; voy a la ciudad = I go to the city
    de 5 a 10 días = from 5 to 10 days; voy a pagar = I will pay
    pagaremos mañana = we will pay tomorrow"""


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_SPANISH))
def test_into_spanish(forward, typed, answer):
    assert forward.translate(typed).candidates[0].text == answer


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_ENGLISH))
def test_into_english(backward, typed, answer):
    assert backward.translate(typed).candidates[0].text == answer


def test_an_adjective_s_infinitive_is_no_noun(forward):
    assert forward.translate("easy to use").candidates[0].text.endswith(" usar")


def test_a_linking_verb_keeps_its_particle(forward):
    found = forward.translate("keep off the grass", top=100).candidates
    assert found and all(" de " in each.text for each in found)
