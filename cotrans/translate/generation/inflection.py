"""Inflect a word with the forms that the corpus has, or else by its language's regular endings."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from cotrans.model.arrays import MISSING
from cotrans.model.forms import Form
from cotrans.model.monolingual import MonolingualModel
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.grammar import Grammar

# A form that the tagger gave so seldom is more likely its mistake.
LEAST_SHARE = 0.002


def tense_of(features: Mapping[str, str]) -> str:
    """Name a verb's form in terms that all our languages share; "" is the infinitive."""
    kind, tense = features.get("VerbForm"), features.get("Tense")
    if kind == "Ger" or (kind == "Part" and tense == "Pres"):
        return "gerund"
    if kind == "Fin":
        return "past" if tense in ("Past", "Imp") else "present"
    return "participle" if kind == "Part" else ""


class Inflector:
    """Each method takes a word's id, or MISSING, and its lemma."""

    def __init__(self, model: MonolingualModel, grammar: Grammar) -> None:
        self.model, self.grammar = model, grammar
        self.is_feminine = lru_cache(REMEMBERED)(self._is_feminine)
        self.noun = lru_cache(REMEMBERED)(self._noun)
        self.adjective = lru_cache(REMEMBERED)(self._adjective)
        self.verb = lru_cache(REMEMBERED)(self._verb)
        self.graded = lru_cache(REMEMBERED)(self._graded)

    def _forms(self, word: int) -> list[Form]:
        forms = [] if word == MISSING else self.model.forms.of(word)
        return [form for form in forms if form.occurrences >= LEAST_SHARE * forms[0].occurrences]

    def _is_feminine(self, word: int, lemma: str) -> bool:
        forms, votes = self._forms(word), Counter[str]()
        for form in [form for form in forms if form.text == lemma] or forms:
            votes[form.features.get("Gender", "")] += form.occurrences
        if votes["Fem"] == votes["Masc"]:
            return bool(self.grammar.all_regular("feminine_noun", lemma))
        return votes["Fem"] > votes["Masc"]

    def _noun(self, word: int, lemma: str, plural: bool) -> str:
        regular, forms = self.grammar.regular("plural", lemma), self._forms(word)
        if not plural:
            # A lemmatiser makes "lanzagranada" of "lanzagranadas", which has no other form.
            seen = sum(form.occurrences for form in forms)
            invented = seen >= 20 and all(form.text != lemma for form in forms)
            return forms[0].text if invented else lemma
        other = "Masc" if self.is_feminine(word, lemma) else "Fem"
        plurals = [form for form in forms if _has(form, Number="Plur", required="Number")]
        own = [form.text for form in plurals if form.features.get("Gender") != other]
        if regular in own[:2] or not own:
            seen = sum(form.occurrences for form in forms)
            # "Information" has no plural in so many occurrences, so it has none.
            return lemma if not plurals and seen > 1000 else regular
        return own[0]

    def _adjective(self, word: int, lemma: str, feminine: bool, plural: bool, first: bool) -> str:
        if not self.grammar.agreement:
            return lemma
        regular = self.grammar.regular("feminine", lemma) if feminine else lemma
        regular = self.grammar.regular("plural", regular) if plural else regular
        wanted = {"Gender": "Fem" if feminine else "Masc", "Number": "Plur" if plural else "Sing"}
        forms = [
            form
            for form in self._forms(word)
            if _has(form, required="Number", **wanted) and "Degree" not in form.features
        ]
        # Before its noun, "grande" is "gran"; a mistagged form must not pass for such a change.
        placed = [form for form in forms if ("Order" in form.features) == first]
        if placed and placed[0].occurrences >= 5 and placed[0].text in regular[: len(lemma) - 1]:
            return placed[0].text
        known = {form.text for form in self._forms(word)}
        if regular in known:
            return regular
        if forms:
            return forms[0].text
        # A common adjective with no such feminine has one form for both, as "marrón" does.
        common = sum(form.occurrences for form in self._forms(word)) > 100
        return self.adjective(word, lemma, False, plural, first) if common and feminine else regular

    def intensifier(self, word: int, lemma: str) -> str:
        """Before an adjective, "mucho" is "muy"."""
        return next((form.text for form in self._forms(word)), lemma)

    def _graded(self, word: int, degree: str) -> str:
        """Return a comparative or superlative that is one word, or ""."""
        forms = (form for form in self._forms(word) if form.features.get("Degree") == degree)
        return next((form.text for form in forms), "")

    def _verb(self, word: int, lemma: str, tense: str, plural: bool) -> str:
        if not tense:
            return lemma
        verb, space, particle = lemma.partition(" ")
        if particle:
            return (
                self.verb(self.model.vocabulary.find(verb, "VERB"), verb, tense, plural)
                + space
                + particle
            )
        if tense == "present" and plural and not self.grammar.agreement:
            return lemma
        number = "Plur" if plural else "Sing"
        for form in self._forms(word):
            fits = _has(form, Person="3", Mood="Ind", Gender="Masc", Number=number)
            exact = tense_of(form.features) == tense and form.features.get("Tense") not in (
                "Imp",
                "Fut",
            )
            if fits and exact and (form.text != lemma or tense != "present"):
                return form.text
        by_number = self.grammar.all_regular(f"{tense}_plural", lemma) if plural else []
        return next(iter(by_number), self.grammar.regular(tense, lemma))


def _has(form: Form, required: str = "", **wanted: str) -> bool:
    """A form that does not state a feature has any value of it, unless that one is required."""
    features = form.features
    agrees = all(features.get(name, value) == value for name, value in wanted.items())
    return agrees and (not required or required in features)
