"""Write and read a verb's regular endings: its tense, its person and an attached pronoun."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rapidfuzz.distance import Prefix

from cotrans.translate.grammar import PERSONS, Grammar
from cotrans.translate.phrase import SELF, tense_of

_ENCLITIC = re.compile(r"(?:[aeií]r|ndo)(me|te|se|nos|l[aeo]s?)$")
_FINITE = {
    "present": {"Tense": "Pres"},
    "past": {"Tense": "Past"},
    "future": {"Tense": "Fut"},
    "conditional": {"Mood": "Cnd"},
    "imperfect": {"Tense": "Imp"},
}
_SINGLE_FORMS = {
    "gerund": {"VerbForm": "Ger"},
    "participle": {"VerbForm": "Part"},
    "hortative": {"VerbForm": "Fin", "Person": "1", "Number": "Plur", "Tense": "Pres"},
}


def ending_for(tense: str, person: str) -> str:
    """Return the name of a tense's and a person's rules in a language file."""
    return {"3s": tense, "3p": f"{tense}_plural"}.get(person, f"{tense}_{person}")


def regular_form(lemma: str, tense: str, person: str, grammar: Grammar) -> str:
    """A person that has no rule of its own is made from the third singular."""
    if grammar.has_ending(ending := ending_for(tense, person)):
        return grammar.regular(ending, lemma)
    return grammar.regular(f"third_to_{person}", grammar.regular(tense, lemma))


@lru_cache(10_000)
def _paradigm(lemma: str, grammar: Grammar) -> list[tuple[str, dict[str, str]]]:
    persons = sorted(PERSONS, key=lambda person: person != "3s") if grammar.agreement else ["3s"]
    persons += ["2p"] * grammar.has_ending("third_to_2p")
    forms = [
        (
            regular_form(lemma, tense, person, grammar),
            {
                "VerbForm": "Fin",
                "Person": person[0],
                "Number": "Plur" if person[1] == "p" else "Sing",
            }
            | features,
        )
        for tense, features in _FINITE.items()
        for person in persons
        if grammar.has_ending(tense)
    ]
    return forms + [
        (grammar.regular(name, lemma), features)
        for name, features in _SINGLE_FORMS.items()
        if grammar.has_ending(name)
    ]


def exact_features(text: str, lemma: str, grammar: Grammar) -> list[dict[str, str]]:
    """Return the morphology of each regular form that is written as a text is."""
    return [features for form, features in _paradigm(lemma, grammar) if form == text]


def verb_features(text: str, lemma: str, grammar: Grammar) -> dict[str, str]:
    """Return the morphology of the regular form that ends as a text does, whatever its stem."""
    if (exact := exact_features(text, lemma, grammar)) or text == lemma:
        return exact[0] if exact else {}
    forms = _paradigm(lemma, grammar)
    # "Defiendo" ends as a gerund does, but is too short to be "defendiendo".
    forms = [(f, own) for f, own in forms if own["VerbForm"] == "Fin" or len(f) <= len(text) + 1]
    endings = [(form[Prefix.similarity(form, lemma[:-2]) :], features) for form, features in forms]
    alike = [
        (len(ending), -at) for at, (ending, _) in enumerate(endings) if text.endswith(ending[-4:])
    ]
    # English has few irregular forms but past ones.
    return endings[-max(alike)[1]][1] if alike else {"VerbForm": "Fin"} | _FINITE["past"]


def enclitic_features(text: str, lemma: str, grammar: Grammar) -> dict[str, str]:
    """Return the morphology of an infinitive or a gerund that ends in a pronoun: "llamarme"."""
    found = _ENCLITIC.search(text) if grammar.section.drops_subjects else None
    is_infinitive = text.startswith(lemma)
    # "Comparte" and "duerme" only end like one.
    if not found or not (is_infinitive or found[0].startswith("ndo")):
        return {}
    name = SELF if found[1] == grammar.reflexive else grammar.pronouns.get(found[1])
    return {"VerbForm": "Inf" if is_infinitive else "Ger", "Clitic": name} if name else {}


def corrected_features(
    tagged: Mapping[str, str], seen: int, text: str, lemma: str, grammar: Grammar
) -> Mapping[str, str]:
    """Check a verb form's tags, which the corpus has `seen` times, against its ending."""
    if tagged.get("Person") in ("1", "2") or seen < 5:
        # The tagger seldom meets these forms, and the endings say more.
        return verb_features(text, lemma, grammar) or tagged
    if grammar.agreement and tagged.get("VerbForm") == "Fin":
        # It also takes "come" for a past, and "nací" for a plural.
        exact = exact_features(text, lemma, grammar)
        if exact and _tense_and_person(tagged) not in map(_tense_and_person, exact):
            return exact[0]
    return tagged


def _tense_and_person(features: Mapping[str, str]) -> tuple[str | None, ...]:
    return tense_of(features), features.get("Person"), features.get("Number")
