"""Word a collocation as a dictionary would: "a decision made" is "make a decision"."""

from collections.abc import Container

from cotrans.languages import describe
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.model.arrays import MISSING


def cited(
    corpus: ModelCorpus, surface: str, relation: str, lemma: str, pos: str, form: str = ""
) -> str:
    """`lemma` and `pos` are the head's, and so is `form`, which the corpus may lack."""
    if pos != "VERB" or relation in ("nsubj", "advmod"):
        return surface
    word = corpus.number(lemma, pos)
    forms = [] if word == MISSING else corpus.model.forms.of(word)
    # "Affected by rain" has no active wording that keeps its preposition.
    if relation == f"obl:{describe(corpus.lang)['language'].get('agent_preposition')}":
        participles = {each.text for each in forms if each.features.get("VerbForm") == "Part"}
        if not participles.isdisjoint(surface.split(" ")):
            return surface
    return with_bare_verb(surface, lemma, {form} if form else {each.text for each in forms})


def with_bare_verb(surface: str, lemma: str, forms: Container[str]) -> str:
    """Put the verb, which stands in one of these forms, first and in its bare form."""
    words = surface.split(" ")
    verb = next((word for word in words if word in forms), None)
    if verb is None:
        return surface
    for word in (verb, lemma.partition(" ")[2]):
        if word in words:
            words.remove(word)
    return " ".join([lemma, *words])
