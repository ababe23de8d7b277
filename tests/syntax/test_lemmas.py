import pytest

from cotrans.syntax.lemmas import BESIDE_NOUN, MODIFIES_NOUN, TaggedWord, lemma_repair
from cotrans.syntax.parser import load_parser

THIRD = "Mood=Ind|Number=Sing|Person=3|VerbForm=Fin"
PRETERITE = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
FEMININE = "Gender=Fem|Number=Sing"


@pytest.mark.parametrize(
    ("lang", "form", "model_lemma", "pos", "features", "lemma"),
    [
        ("es", "darle", "dar él", "VERB", "VerbForm=Inf", "dar"),
        ("es", "sentir", "sentirir", "VERB", "VerbForm=Inf", "sentir"),
        ("es", "envía", "envíar", "VERB", THIRD, "enviar"),
        ("es", "vendieron", "vendar", "VERB", "Mood=Ind|Number=Plur|Person=3", "vender"),
        ("es", "crea", "creer", "VERB", THIRD, "crear"),
        ("es", "crea", "creer", "VERB", "Mood=Sub|Person=3", "crear"),
        ("es", "venda", "vender", "VERB", "Mood=Sub|Person=3", "vender"),
        ("es", "dijo", "decir", "VERB", THIRD, "decir"),
        ("es", "largas", "larga", "ADJ", "Gender=Fem|Number=Plur", "largo"),
        ("es", "nómada", "nómado", "ADJ", "Gender=Fem|Number=Sing", "nómada"),
        ("es", "presidentes", "president", "NOUN", "Number=Plur", "presidente"),
        ("es", "órdenes", "órden", "NOUN", "Number=Plur", "orden"),
        ("es", "tranvías", "tranvías", "NOUN", "Number=Sing", "tranvía"),
        ("es", "sífilis", "sífili", "NOUN", "Number=Plur", "sífilis"),
        ("es", "incas", "inco", "ADJ", "Gender=Fem|Number=Plur", "inca"),
        ("es", "cómics", "cómics", "NOUN", "Number=Plur", "cómic"),
        ("es", "finanzas", "finanza", "NOUN", "Number=Plur", "finanzas"),
        ("es", "hervir", "hervir", "VERB", "VerbForm=Inf", "hervir"),
        ("es", "deificado", "deificar", "VERB", "VerbForm=Part", "deificar"),
        ("en", "contours", "contours", "NOUN", "Number=Sing", "contour"),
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
    assert repair(TaggedWord(form, model_lemma, pos, features))[:2] == (lemma, pos)


@pytest.mark.parametrize(
    ("lang", "word", "expected"),
    [
        ("es", TaggedWord("caliza", "calizar", "VERB", THIRD), ("caliza", "NOUN", FEMININE)),
        ("es", TaggedWord("obsoleta", "obsoletar", "VERB", THIRD), ("obsoleto", "ADJ", FEMININE)),
        ("es", TaggedWord("Qumrán", "qumer", "VERB", THIRD), ("Qumrán", "PROPN", "")),
        ("es", TaggedWord("zarpó", "zarpó", "NOUN", ""), ("zarpar", "VERB", PRETERITE)),
        ("es", TaggedWord("ayuda", "ayudo", "ADJ", FEMININE), ("ayuda", "NOUN", FEMININE)),
        (
            "es",
            TaggedWord("férrea", "férrea", "NOUN", "", MODIFIES_NOUN),
            ("férreo", "ADJ", FEMININE),
        ),
        (
            "es",
            TaggedWord("obtusa", "obtusa", "NOUN", "", BESIDE_NOUN),
            ("obtuso", "ADJ", FEMININE),
        ),
        ("es", TaggedWord("autora", "autora", "NOUN", "", BESIDE_NOUN), ("autora", "NOUN", "")),
        ("es", TaggedWord("es", "es", "NOUN", ""), ("es", "X", "")),
        ("es", TaggedWord("«", "«", "PROPN", ""), ("«", "PUNCT", "")),
        ("en", TaggedWord("unopposed", "unoppose", "VERB", ""), ("unopposed", "ADJ", "Degree=Pos")),
        ("en", TaggedWord("sibling", "sible", "VERB", ""), ("sibling", "NOUN", "Number=Sing")),
        (
            "en",
            TaggedWord("claws", "claws", "NOUN", "Number=Sing"),
            ("claw", "NOUN", "Number=Plur"),
        ),
        ("en", TaggedWord("citadel", "citadel", "PROPN", ""), ("citadel", "NOUN", "Number=Sing")),
        ("en", TaggedWord("van", "van", "PROPN", ""), ("van", "PROPN", "")),
    ],
)
def test_a_word_that_its_tag_cannot_explain_gets_another(lang, word, expected):
    assert load_parser(lang).lexicon.repair(word) == expected


@pytest.mark.parametrize("engine", ["compiled", "spacy"])
@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("es", "Defendió los derechos humanos.", {"humanos": "humano ADJ"}),
        ("es", "Tuvo una muerte prematura.", {"prematura": "prematuro ADJ"}),
        ("es", "Es el mejor libro y el peor.", {"mejor": "mejor ADJ", "peor": "peor ADJ"}),
        ("es", "La reina vio a su novia.", {"reina": "reina NOUN", "novia": "novia NOUN"}),
        ("en", 'It is called Rio (lit. "river").', {"lit": "lit X"}),
        ("en", "She lit the lamp.", {"lit": "light VERB"}),
    ],
)
def test_repairs_see_a_words_neighbours(engine, lang, text, expected):
    batch = load_parser(lang, engine=engine).annotate([text])
    columns = (batch[name].flatten().to_pylist() for name in ("forms", "lemmas", "pos"))
    found = {form: f"{lemma} {pos}" for form, lemma, pos in zip(*columns, strict=True)}
    assert {form: found[form] for form in expected} == expected


@pytest.mark.parametrize(
    ("lang", "form", "verb", "adjective"),
    [("es", "cerradas", "cerrar", "cerrado"), ("en", "broken", "break", "broken")],
)
def test_a_participle_is_an_adjective_only_where_it_modifies_a_noun(lang, form, verb, adjective):
    repair = lemma_repair(lang)
    assert repair(TaggedWord(form, verb, "VERB", "VerbForm=Part", MODIFIES_NOUN))[:2] == (
        adjective,
        "ADJ",
    )
    assert repair(TaggedWord(form, verb, "VERB", "VerbForm=Part"))[:2] == (verb, "VERB")


def test_another_parsers_lemma_is_not_doubted():
    assert lemma_repair("es")(TaggedWord("Vendas", "Vendar", "VERB", THIRD))[:2] == (
        "vendar",
        "VERB",
    )
