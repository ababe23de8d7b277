import pytest

from cotrans.languages import known_languages
from cotrans.translate.grammar import grammar_of, target_relations


@pytest.mark.parametrize(
    ("lang", "drafted", "polished"),
    [
        ("en", "a old man with a university degree", "an old man with a university degree"),
        ("es", "nivel de el mar", "nivel del mar"),
        ("es", "calidad de la agua fría", "calidad del agua fría"),
        ("es", "a la alta montaña", "a la alta montaña"),
        ("es", "se quejar de el ruido", "quejarse del ruido"),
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


@pytest.mark.parametrize("lang", known_languages())
def test_every_language_words_every_function_word(lang):
    english, grammar = grammar_of("en"), grammar_of(lang)
    names = {*english.determiners.values(), *english.function_words.values()}
    silent = {name for name in names if not grammar.function_word(name, feminine=True)}
    assert silent <= {"it", "will", "would"}
    assert {name for own in grammar.prepositions.values() for name in own} <= {
        *english.prepositions
    }
