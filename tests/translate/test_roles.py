"""Who does what to whom, and whether it is done, denied or asked for."""

import pytest

from tests.translate.test_answers import cases

INTO_SPANISH = """I like coffee = me gusta el café; we like the houses = nos gustan las casas
    I like you = me gustas; the workers do not like wine = a los trabajadores no les gusta el vino
    they like to sing = les gusta cantar; give her the book = darle el libro
    nobody paid = nadie pagó; they paid nothing = no pagaron nada
    we did not find anybody = no encontramos a nadie; they never pay = nunca pagan
    very little water = muy poca agua; the same day = el mismo día
    enough money = suficiente dinero; as cheap as bread = tan barato como pan
    it has nothing to do with me = no tiene que ver conmigo
    I am 30 years old = tengo 30 años de edad"""
INTO_ENGLISH = """me gusta este café = I like this coffee; nos gustan las casas = we like the houses
    me gustas = I like you; no me gusta = I do not like it
    a los trabajadores les gusta cantar = the workers like to sing
    me duele el cuerpo = the body hurts me; cayó el gobierno = the government fell
    no pagó nadie = nobody paid; no encontramos nada = we do not find anything
    no pagamos nunca = we never pay; lo vendieron = they sold it; véndela = sell it
    pague sus impuestos = pay your taxes; no venda la casa = do not sell the house
    véndeme la casa = sell me the house; dame el libro = give me the book
    muy poca agua = very little water; tiene que ver con el agua = has to do with the water
    difícil de vender = difficult to sell; tan barato como el pan = as cheap as the bread
    demasiada sal = too much salt
    me importa = I care about it; al pagar = upon paying"""


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_SPANISH))
def test_into_spanish(forward, typed, answer):
    assert forward.translate(typed).candidates[0].text == answer


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_ENGLISH))
def test_into_english(backward, typed, answer):
    assert backward.translate(typed).candidates[0].text == answer


def test_a_time_after_a_verb_is_not_its_subject(backward):
    found = backward.translate("cayó el lunes", top=100).candidates
    assert found and all(each.text.endswith("Monday") for each in found)


def test_a_pronoun_s_complement_is_not_lost(forward):
    found = forward.translate("do you like coffee?", top=100).candidates
    assert found and all("café" in each.text for each in found)


def test_only_a_term_loses_its_to(backward):
    found = backward.translate("carta al banco", top=100).candidates
    assert found and all(" to " in each.text or " at " in each.text for each in found)
