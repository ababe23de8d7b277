import pytest

from cotrans.syntax.lemmas import Word, lemma_repair
from cotrans.syntax.parser import load_parser

THIRD = "Mood=Ind|Number=Sing|Person=3|VerbForm=Fin"


@pytest.mark.parametrize(
    ("lang", "form", "model_lemma", "pos", "features", "lemma"),
    [
        ("es", "darle", "dar él", "VERB", "VerbForm=Inf", "dar"),
        ("es", "sentir", "sentirir", "VERB", "VerbForm=Inf", "sentir"),
        ("es", "envía", "envíar", "VERB", THIRD, "enviar"),
        ("es", "vendieron", "vendar", "VERB", "Mood=Ind|Number=Plur|Person=3", "vender"),
        ("es", "crea", "creer", "VERB", THIRD, "crear"),
        ("es", "crea", "creer", "VERB", "Mood=Sub|Person=3", "creer"),
        ("es", "dijo", "decir", "VERB", THIRD, "decir"),
        ("es", "largas", "larga", "ADJ", "Gender=Fem|Number=Plur", "largo"),
        ("es", "nómada", "nómado", "ADJ", "Gender=Fem|Number=Sing", "nómada"),
        ("es", "presidentes", "president", "NOUN", "Number=Plur", "presidente"),
        ("es", "órdenes", "órden", "NOUN", "Number=Plur", "orden"),
        ("es", "tranvías", "tranvías", "NOUN", "Number=Sing", "tranvía"),
        ("es", "sífilis", "sífili", "NOUN", "Number=Plur", "sífilis"),
        ("en", "healthier", "healthier", "ADJ", "Degree=Cmp", "healthy"),
        ("en", "clever", "clever", "ADJ", "Degree=Pos", "clever"),
        ("en", "species", "specie", "NOUN", "Number=Plur", "species"),
        ("en", "found", "find", "VERB", "Tense=Past|VerbForm=Fin", "find"),
        ("en", "Andes", "ande", "PROPN", "Number=Plur", "Andes"),
        ("pt", "fornecido", "fornecir", "VERB", "VerbForm=Part", "fornecer"),
        ("pt", "variáveis", "variávei", "NOUN", "Number=Plur", "variável"),
        ("fr", "donne", "donne", "VERB", THIRD, "donner"),
        ("fr", "sert", "servir", "VERB", THIRD, "servir"),
        ("it", "gestiscono", "gestiscere", "VERB", "Mood=Ind|Number=Plur|Person=3", "gestire"),
        ("it", "comandi", "comandi", "NOUN", "Gender=Masc|Number=Plur", "comando"),
    ],
)
def test_a_wrong_lemma_is_mended_and_a_right_one_kept(
    lang, form, model_lemma, pos, features, lemma
):
    repair = load_parser(lang).lexicon.repair
    assert repair(Word(form, model_lemma, pos, features, False)) == (lemma, pos)


@pytest.mark.parametrize(
    ("lang", "form", "verb", "adjective"),
    [("es", "cerradas", "cerrar", "cerrado"), ("en", "broken", "break", "broken")],
)
def test_a_participle_is_an_adjective_only_where_it_modifies_a_noun(lang, form, verb, adjective):
    repair = lemma_repair(lang)
    assert repair(Word(form, verb, "VERB", "VerbForm=Part", True)) == (adjective, "ADJ")
    assert repair(Word(form, verb, "VERB", "VerbForm=Part", False)) == (verb, "VERB")


def test_another_parsers_lemma_is_not_doubted():
    assert lemma_repair("es")(Word("Vendas", "Vendar", "VERB", THIRD, False)) == ("vendar", "VERB")
