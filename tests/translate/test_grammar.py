import pytest

from cotrans.languages import known_languages
from cotrans.translate.grammar import PERSONS, grammar_of, target_relations


@pytest.mark.parametrize(
    ("lang", "drafted", "polished"),
    [
        ("en", "a old man with a university degree", "an old man with a university degree"),
        ("es", "nivel de el mar", "nivel del mar"),
        ("es", "calidad de la agua fría", "calidad del agua fría"),
        ("es", "a la alta montaña", "a la alta montaña"),
        ("es", "una águila y iglesias", "un águila e iglesias"),
        ("pt", "viver em a cidade de o rei", "viver na cidade do rei"),
        ("fr", "niveau de le eau de le lac", "niveau de l'eau du lac"),
        ("it", "livello di il mare in la isola di i re", "livello del mare nell'isola dei re"),
        ("it", "a il stato", "allo stato"),
    ],
)
def test_contractions_and_elisions(lang, drafted, polished):
    assert grammar_of(lang).polish(drafted) == polished


@pytest.mark.parametrize(
    ("lang", "ending", "lemma", "form"),
    [
        ("en", "plural", "city", "cities"),
        ("es", "plural", "canción", "canciones"),
        ("es", "plural", "luz", "luces"),
        ("es", "feminine", "conservador", "conservadora"),
        ("es", "feminine", "mayor", "mayor"),
        ("es", "past", "hacer", "hizo"),
        ("es", "past", "distinguir", "distinguió"),
        ("es", "past_plural", "construir", "construyeron"),
        ("es", "participle", "descubrir", "descubierto"),
        ("es", "present", "mantener", "mantiene"),
        ("es", "gerund", "leer", "leyendo"),
        ("pt", "plural", "animal", "animais"),
        ("fr", "feminine", "ancien", "ancienne"),
        ("it", "plural", "banca", "banche"),
    ],
)
def test_regular_endings(lang, ending, lemma, form):
    assert grammar_of(lang).regular(ending, lemma) == form


@pytest.mark.parametrize(
    ("relation", "source", "target", "usual"),
    [
        ("compound", "en", "es", "nmod:de"),
        ("nmod:de", "es", "en", "compound"),
        ("obl:with", "en", "es", "obl:con"),
        ("obl:en", "es", "fr", "obl:dans"),
        ("nmod:for", "en", "it", "nmod:per"),
        ("vobj", "pt", "en", "vobj"),
    ],
)
def test_the_usual_target_relation(relation, source, target, usual):
    assert next(iter(target_relations(relation, grammar_of(source), grammar_of(target)))) == usual


def function_names(grammar):
    """A rule may read some words as several function words, with a person."""
    return {name for own in grammar.function_words.values() for name in own.split()} - {*PERSONS}


@pytest.mark.parametrize("lang", known_languages())
def test_every_language_names_its_function_words_as_english_does(lang):
    english, grammar = grammar_of("en"), grammar_of(lang)
    assert {*grammar.determiners.values()} <= {*english.section.determiners}
    read = {name.removesuffix("_progressive") for name in function_names(grammar)}
    by_rule = {rule["name"] for rule in grammar.section.in_context}
    assert read - (by_rule & english.prepositions.keys()) <= {*english.section.function_words}
    assert grammar.section.pronouns.keys() == english.section.pronouns.keys()
    prepositions = [
        {name for own in each.prepositions.values() for name in own} for each in (grammar, english)
    ]
    assert prepositions[0] <= prepositions[1]


def test_english_and_spanish_word_all_of_each_others_function_words():
    for ours, theirs in (("en", "es"), ("es", "en")):
        source, target = grammar_of(ours), grammar_of(theirs)
        prepositions = [names[0] for names in source.prepositions.values()]
        names = [*source.determiners.values(), *function_names(source), *prepositions]
        assert [name for name in names if not target.can_word(name)] == []


@pytest.mark.parametrize("preposition", ["without", "against", "before", "after", "from"])
def test_a_preposition_with_a_meaning_becomes_only_its_equivalents(preposition):
    spanish = grammar_of("es")
    for relation in target_relations(f"nmod:{preposition}", grammar_of("en"), spanish):
        assert preposition in spanish.prepositions[relation.removeprefix("nmod:")]
