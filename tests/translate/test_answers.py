"""First answers, by the kind of thing that people type."""

import pytest

INTO_SPANISH = {
    "the corpus chooses": """heavy rain = lluvia intensa; heavy industry = industria pesada
        hard drugs = drogas duras; fresh water = agua dulce; fresh fish = pescado fresco
        pay attention = prestar atención; pay taxes = pagar impuestos; coal mines = minas de carbón
        take a decision = tomar una decisión; red wine = vino tinto; olive oil = aceite de oliva""",
    "entries": """power stations = centrales eléctricas; the spreadsheets = las hojas de cálculo
        a nuclear power station = una central eléctrica nuclear; long-term plan = plan a largo plazo
        they gave up the plan = abandonaron el plan; she gave the plan up = ella abandonó el plan
        we realized = nos dimos cuenta""",
    "agreement": """the cold water = el agua fría; the white eagle = el águila blanca
        my niece = mi sobrina; the third day = el tercer día; better results = mejores resultados
        cheaper wine = vino más barato; the highest mountain = la montaña más alta
        coal and iron = carbón y hierro; trade and industry = comercio e industria""",
    "verbs": """went to the city = fue a la ciudad; we will build a bridge = construiremos un puente
        the houses were destroyed = las casas fueron destruidas; I think = pienso
        they have closed the mine = han cerrado la mina
        without paying taxes = sin pagar impuestos""",
    "messages": """taxes paid = impuestos pagados; house built = casa construida
        decision taken = decisión tomada; bridge not built = puente no construido
        they paid = pagaron""",
    "periphrases": """they have just closed the mine = acaban de cerrar la mina
        failed to pay taxes = no pagó impuestos; we have to pay = tenemos que pagar
        they do not have to pay = no tienen que pagar; we had to pay = tuvimos que pagar
        we will have to pay = vamos a tener que pagar; we ought to pay = deberíamos pagar
        they used to sell coal = solían vender carbón; we are going to pay = pagaremos""",
    "two verbs": """they began selling coal = empezaron a vender carbón
        keep paying taxes = seguir pagando impuestos; they avoid paying = evitan pagar""",
    "no subject": """built in Spain = construido en España; unless paid = a menos que pagado
        for workers only = solo para trabajadores""",
    "negation": """did not pay taxes = no pagó impuestos; don't drink = no beber
        non-toxic gas = gas no tóxico; nontoxic gas = gas no tóxico
        sugar-free bread = pan sin azúcar; not less than 30 days = no menos de 30 días
        no more than 5 days = no más de 5 días
        he can't read = él no puede leer; we found no gold = no encontramos ningún oro""",
    "numbers": """two million people = dos millones de personas; page 12 = página 12
        three billion years = tres mil millones de años; 1,250 workers = 1.250 trabajadores
        twenty-one days = veintiún días; two hundred houses = doscientas casas
        page 3.2 = página 3.2
        a 2.5% tax = un impuesto del 2,5%; the 19th century = el siglo XIX
        three-day strike = huelga de tres días; 5 kg of rice = 5 kg de arroz
        4 July 1990 = 4 de julio de 1990""",
    "amounts": """three times a day = tres veces al día; twice a week = dos veces a la semana
        two years ago = hace dos años; over 200 workers = más de 200 trabajadores
        workers under 18 = trabajadores de menos de 18; 20% off = 20% de descuento
        at least 30 days = al menos 30 días; too much water = demasiada agua
        half a year = medio año; fewer houses = menos casas; neither city = ninguna ciudad
        half a million workers = quinientos mil trabajadores
        unclosed mines = minas no cerradas; not destroyed = no destruido""",
    "names": """Tilda Quenby = Tilda Quenby; Dr. Green = Dr. Green; Bank of Spain = Banco de España
        Tilda Quenby's house = la casa de Tilda Quenby""",
    "typing": """HEAVY RAIN = lluvia intensa; Coal Mine = mina de carbón; coal-mine = mina de carbón
        coﬀee = café; "coal mine". = mina de carbón; colour = color
        microchemistry = microquímica""",
}
INTO_ENGLISH = """drogas duras = hard drugs; minas de carbón = coal mines; ríos = rivers
    energia solar = solar energy; ARBOL = tree; vino italiano = Italian wine; el lunes = the Monday
    hojas de calculo = spreadsheets; gas no tóxico = non-toxic gas; 1.250 casas = 1,250 houses
    mil millones de personas = one billion people; el siglo XIX = the 19th century
    no pagamos impuestos = we do not pay taxes; huelga de tres días = three-day strike
    cuatro veces al año = four times a year; una vez por semana = once a week
    hace dos años = two years ago; hasta 30 días = up to 30 days; hasta 1990 = until 1990
    al menos dos casas = at least two houses; no más de 10 kg = not more than 10 kg
    un mejor resultado = a better result; el mejor resultado = the best result
    se construyó el puente = the bridge was built; cortó el árbol = cut the tree
    volver a construir el puente = build the bridge again; hay que pagar = must pay
    acabo de construir una casa = I have just built a house; tenemos que pagar = we have to pay
    no tenemos que pagar = we do not have to pay; solían vender carbón = they used to sell coal
    ya no pagamos = we do not pay anymore; todavía no hemos pagado = we have not paid yet
    dejaron de vender carbón = they stopped selling coal; un poco peligroso = a bit dangerous
    solo para trabajadores = for workers only; de acuerdo con la ley = according to the law
    se construye en España = is built in Spain
    nada importante = not important"""


def cases(text):
    return [case.strip().split(" = ") for case in text.replace("\n", ";").split(";")]


@pytest.mark.parametrize(
    ("typed", "answer"), [c for own in INTO_SPANISH.values() for c in cases(own)]
)
def test_into_spanish(forward, typed, answer):
    assert forward.translate(typed).candidates[0].text == answer


@pytest.mark.parametrize(("typed", "answer"), cases(INTO_ENGLISH))
def test_into_english(backward, typed, answer):
    assert backward.translate(typed).candidates[0].text == answer


def test_a_positive_never_becomes_a_comparative(forward):
    found = [each.text for each in forward.translate("a good book", top=100).candidates]
    assert found and not any("mejor" in text for text in found)


def test_a_pair_s_sentences_show_its_noun_s_gender(forward):
    direction = forward.direction
    find, inflector = direction.target.vocabulary.find, direction.inflector

    def gender(verb, noun):
        row = direction.target.pairs.find(find(verb, "VERB"), find(noun, "NOUN"), "vobj")
        return inflector.gender_in_pair(direction.target_terms.of_word(find(noun, "NOUN")), row)

    assert gender("tomar", "decisión") is True
    assert gender("desempeñar", "papel") is False
    assert gender("pagar", "papel") is None


def test_a_preposition_with_a_meaning_is_not_guessed_away(forward):
    found = forward.translate("keep the wine out of the water", top=100).candidates
    assert found and all("fuera de" in each.text for each in found)


def test_a_phrase_that_the_parser_never_linked_is_counted(forward):
    best = forward.translate("hard and dangerous").candidates[0]
    assert (best.text, best.count) == ("duro y peligroso", 1)
    assert best.text in best.example


def test_little_is_an_amount_only_before_a_mass_noun(forward):
    assert forward.translate("a little water").candidates[0].text == "un poco de agua"
    assert not any("poco" in each.text for each in forward.translate("a little bridge").candidates)


def test_a_lifted_duty_is_no_ban(backward):
    found = backward.translate("no tenemos que pagar", top=100).candidates
    assert not any("must" in each.text for each in found)


def test_a_guessed_word_is_marked(forward):
    assert forward.translate("microchemistry").candidates[0].unattested == ["microquímica"]
    assert forward.translate("coal").candidates[0].unattested == []


def test_the_other_language_is_noticed(forward, backward):
    for translator, text, name in (
        (forward, "lluvia intensa", "Spanish"),
        (backward, "heavy rain", "English"),
    ):
        result = translator.translate(text)
        assert not result.candidates and f"looks like {name}" in result.message


def test_no_suggestion_is_the_opposite_of_what_was_typed(backward):
    assert backward.translate("importantee").suggestions == ["importante"]
    assert "importante" not in backward.translate("inimportante").suggestions
