"""A language's regular verb endings, by tense and person."""

from rapidfuzz.distance import Prefix

from cotrans.translate.grammar import PERSONS, Grammar

_FINITE = {
    "present": {"Tense": "Pres"},
    "past": {"Tense": "Past"},
    "future": {"Tense": "Fut"},
    "conditional": {"Mood": "Cnd"},
}


def ending_for(tense: str, person: str) -> str:
    """Return the name of a tense's and a person's rules in a language file."""
    return {"3s": tense, "3p": f"{tense}_plural"}.get(person, f"{tense}_{person}")


def regular_form(lemma: str, tense: str, person: str, grammar: Grammar) -> str:
    """A person that has no rule of its own is made from the third singular."""
    if grammar.has_ending(ending := ending_for(tense, person)):
        return grammar.regular(ending, lemma)
    return grammar.regular(f"third_to_{person}", grammar.regular(tense, lemma))


def _paradigm(lemma: str, grammar: Grammar) -> list[tuple[str, dict[str, str]]]:
    persons = sorted(PERSONS, key=lambda person: person != "3s") if grammar.agreement else ["3s"]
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
        (grammar.regular(name, lemma), {"VerbForm": kind})
        for name, kind in (("gerund", "Ger"), ("participle", "Part"))
    ]


def exact_features(text: str, lemma: str, grammar: Grammar) -> list[dict[str, str]]:
    """Return the morphology of each regular form that is written as a text is."""
    return [features for form, features in _paradigm(lemma, grammar) if form == text]


def verb_features(text: str, lemma: str, grammar: Grammar) -> dict[str, str]:
    """Return the morphology of the regular form that ends as a text does, whatever its stem."""
    forms = _paradigm(lemma, grammar)
    exact = [features for form, features in forms if form == text]
    endings = [(form[Prefix.similarity(form, lemma[:-2]) :], features) for form, features in forms]
    alike = [
        (len(ending), -at) for at, (ending, _) in enumerate(endings) if text.endswith(ending[-4:])
    ]
    if exact or text == lemma:
        return exact[0] if exact else {}
    # English has few irregular forms but past ones.
    return endings[-max(alike)[1]][1] if alike else {"VerbForm": "Fin"} | _FINITE["past"]
