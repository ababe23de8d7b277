"""Who does what to whom, and whether it is done, denied or asked for."""

import pytest

from cotrans.translate.conjugation import enclitic_features, verb_features
from cotrans.translate.grammar import grammar_of
from tests.translate.test_answers import cases

INTO_SPANISH = """I like coffee = me gusta el café; we like the houses = nos gustan las casas
    I like you = me gustas; the workers do not like wine = a los trabajadores no les gusta el vino
    they like to sing = les gusta cantar; give her the book = darle el libro
    nobody paid = nadie pagó; they paid nothing = no pagaron nada
    we did not find anybody = no encontramos a nadie; they never pay = nunca pagan
    very little water = muy poca agua; the same day = el mismo día
    enough money = suficiente dinero; as cheap as bread = tan barato como pan
    it has nothing to do with me = no tiene que ver conmigo
    I am 30 years old = tengo 30 años de edad
    they sold themselves = se vendieron; she bought herself a house = ella se compró una casa
    we paid it ourselves = lo pagamos nosotros mismos; I myself paid = yo mismo pagué
    no one paid = nadie pagó; no houses = ninguna casa; all workers = todos los trabajadores
    no houses sold = ninguna casa vendida; we've paid = hemos pagado; THEY'LL PAY = pagarán
    it's cheap = es barato; he'd paid = él había pagado; there's a house = hay una casa
    the house is being sold = la casa está siendo vendida
    they haven't paid yet = no han pagado todavía"""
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
    me importa = I care about it; al pagar = upon paying
    nos vendemos = we sell ourselves; me compré una casa = I bought a house
    le vendimos la casa al banco = we sold the house to the bank; la casa en sí = the house itself
    nosotros mismos pagamos = we ourselves pay; vendiéndola = selling it
    cayo el gobierno = the government fell; se firmo el contrato = the contract was signed
    firme el contrato = sign the contract; ellas pagan = they pay; usted paga = you pay
    debería haber pagado = should have paid; está siendo vendido = is being sold
    se lo vendí = I sold him it; véndemelo = sell me it
    el contrato no debe firmarse = the contract must not be signed
    el puente se construyó = the bridge was built"""


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_SPANISH))
def test_into_spanish(forward, typed, answer):
    assert forward.translate(typed).candidates[0].text == answer


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_ENGLISH))
def test_into_english(backward, typed, answer):
    assert backward.translate(typed).candidates[0].text == answer


@pytest.mark.parametrize(
    ("forms", "answer"),
    cases(
        """compro vendo = I {present}; compraste vendiste comprabas vendías = you {past}
        comprábamos vendíamos = we {past}; compráis vendéis = you {present}
        compremos vendamos = we {present}"""
    ),
)
def test_a_verb_keeps_its_person_and_tense_though_the_corpus_lacks_the_form(
    backward, forms, answer
):
    for form in forms.split():
        present, past = ("buy", "bought") if form.startswith("c") else ("sell", "sold")
        found = backward.translate(f"{form} la casa").candidates[0].text
        assert found == answer.format(present=present, past=past) + " the house"


@pytest.mark.parametrize(("form", "lemma"), [("defiendo", "defender"), ("pido", "pedir")])
def test_a_first_person_that_ends_like_a_participle_is_finite(form, lemma):
    features = verb_features(form, lemma, grammar_of("es"))
    assert (features["Person"], features["Tense"]) == ("1", "Pres")


@pytest.mark.parametrize(("form", "lemma"), [("comparte", "compartir"), ("duerme", "dormir")])
def test_a_verb_s_own_ending_is_no_pronoun(form, lemma):
    assert not enclitic_features(form, lemma, grammar_of("es"))
    assert enclitic_features(lemma + form[-2:], lemma, grammar_of("es"))["VerbForm"] == "Inf"


def test_a_pronoun_is_attached_to_its_verb_in_every_answer(forward):
    found = forward.translate("pay me Monday", top=100).candidates
    assert found and all("me" not in each.text.split() for each in found)


def test_a_time_after_a_verb_is_not_its_subject(backward):
    found = backward.translate("cayó el lunes", top=100).candidates
    assert found and all(each.text.endswith("Monday") for each in found)


def test_a_pronoun_s_complement_is_not_lost(forward):
    found = forward.translate("do you like coffee?", top=100).candidates
    assert found and all("café" in each.text for each in found)


def test_only_a_term_loses_its_to(backward):
    found = backward.translate("carta al banco", top=100).candidates
    assert found and all(" to " in each.text or " at " in each.text for each in found)
