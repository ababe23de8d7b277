from cotrans.translate import Translator
from cotrans.translate.analysis.morphology import Reading
from cotrans.translate.candidates.option import Query


def test_a_noun_that_is_tagged_as_its_own_verb_s_gerund_derives_nothing(model_folder):
    """A real corpus has "fling" and "hamstring" so. The demo's tagger makes no such slip."""
    direction = Translator(model_folder, "en", "es").direction
    morphology, word = (
        direction.source_terms.morphology,
        direction.source.vocabulary.find("river", "NOUN"),
    )
    slips = tuple(Reading(word, "fling", pos, {}, spelling="fling") for pos in ("NOUN", "VERB"))
    real = morphology.readings
    morphology.readings = lambda text, *case: slips if text == "fling" else real(text, *case)

    found = direction.words.options(Query(word, "fling", "NOUN"))

    assert all(option.kind != "derivation" for option in found)
