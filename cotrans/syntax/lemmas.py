"""Bring a model's lemmas to our conventions, and mend those that are wrong.

A doubtful lemma is worked out again from the form: the language's endings propose lemmas, and the
model's word list says how common each of them is.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from cotrans.languages import describe
from cotrans.syntax.wordlist import WordList

# A proposed lemma's weight is its frequency, times each of these that applies.
FROM_MODEL = 3.0
MISSING_WITNESS = 1 / 3
UNLISTED = 1 / 10
CHANGED_STEM = 1 / 20
AGAINST_FEATURES = 1 / 20
DOUBTED = 1 / 25
UNEXPLAINED = 1 / 100
_NEVER = "(?!)"


class Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    modifies_noun: bool


Repair = Callable[[Word], tuple[str, str]]


def keep_lemma(word: Word) -> tuple[str, str]:
    return word.lemma, word.pos


def lemma_repair(lang: str, words: WordList | None = None) -> Repair:
    """Return a function to a word's lemma and part of speech. With no word list it doubts none."""
    described = describe(lang)["syntax"].get("lemmas", {})
    inflections = {
        pos: Inflection(pos, rules, words or WordList()) for pos, rules in described.items()
    }

    def repair(word: Word) -> tuple[str, str]:
        form, lemma, pos, features, modifies_noun = word
        if pos == "PROPN":
            return form, pos
        form = form.lower()
        # The Spanish and Italian models append a verb's pronouns: "dar él".
        lemma = lemma.lower() if " " in form else lemma.lower().partition(" ")[0]
        adjectival = pos == "ADJ" or (pos == "VERB" and modifies_noun)
        if participle := adjectival and "VerbForm=Part" in features:
            lemma, pos = form, "ADJ"
        if inflection := inflections.get(pos):
            if form in inflection.fixed:
                lemma = inflection.fixed[form]
            elif words is not None or participle:
                lemma = inflection.mend(form, lemma, features)
        return lemma or form, pos

    return repair


class Inflection:
    """The rules of one part of speech; docs/languages.md explains their keys."""

    def __init__(self, pos: str, rules: dict[str, Any], words: WordList) -> None:
        self._words = words
        self._listed = words.lemmas.get(pos, frozenset())
        self.fixed = {
            form: lemma for lemma, forms in rules.get("fixed", {}).items() for form in forms.split()
        }
        self.fixed |= {form: form for form in rules.get("invariable", "").split()}
        self._trust = rules.get("trust", "listed")
        self._inflected = re.compile(rules.get("inflected", "")).search
        self._shaped = re.compile(rules.get("shape", "")).search
        self._doubted = re.compile(rules.get("doubted", _NEVER)).search
        self._clitics = re.compile(rules.get("clitics", _NEVER))
        self._stem_changes = [(re.compile(old), new) for old, new in rules.get("stems", [])]
        self._guesses = [(re.compile(old), new) for old, new in rules.get("guesses", [])]
        self._witnesses = {end: ends.split() for end, ends in rules.get("witnesses", {}).items()}
        self._endings: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
        for features, table in {"": rules.get("endings", {}), **rules.get("marked", {})}.items():
            for lemma_ending, endings in table.items():
                for ending in endings.split():
                    entry = lemma_ending, re.compile(features)
                    self._endings.setdefault(ending, []).append(entry)
        self._longest = max(map(len, self._endings), default=0)
        self._stems = lru_cache(maxsize=20_000)(self._changed_stems)

    def mend(self, form: str, lemma: str, features: str) -> str:
        if self._trust != "explained":
            if self._is_sound(lemma):
                return lemma
            if form in self._listed and self._is_sound(form):
                return form
        if not self._inflected(f"{form} {features}"):
            return form if self._is_sound(form) else lemma
        if self._is_sound(lemma) and self._explains(form, lemma, features):
            return lemma
        weights = self._proposals(form, features)
        weights[lemma] = weights.get(lemma, UNEXPLAINED) * FROM_MODEL
        scored = [
            (weight * self._prior(one), one) for one, weight in weights.items() if self._shaped(one)
        ]
        return max(scored)[1] if scored else lemma

    def _is_sound(self, lemma: str) -> bool:
        if self._doubted(lemma):
            return False
        if lemma in self._listed:
            return True
        if self._listed and self._trust != "known":
            return False
        return lemma in self._words and bool(self._shaped(lemma))

    def _explains(self, form: str, lemma: str, features: str) -> bool:
        """Say whether the lemma gives the form with no change of stem."""
        for stem, ending in self._cuts(form):
            for lemma_ending, wanted in self._endings[ending]:
                if stem + lemma_ending == lemma and wanted.search(features):
                    return True
        return lemma in (form, self._guess(form))

    def _proposals(self, form: str, features: str) -> dict[str, float]:
        """Weigh the lemmas that could have given the form by how regularly they would."""
        weights = {form: 1.0, self._guess(form): 1.0}
        for stem, ending in self._cuts(form):
            for lemma_ending, wanted in self._endings[ending]:
                fit = 1.0 if wanted.search(features) else AGAINST_FEATURES
                for changed in self._stems(stem):
                    if (lemma := changed + lemma_ending) in self._words or lemma in self._listed:
                        weight = fit if changed == stem else fit * CHANGED_STEM
                        weights[lemma] = max(weight, weights.get(lemma, 0.0))
        return weights

    def _cuts(self, form: str) -> Iterator[tuple[str, str]]:
        for bare in {form, self._clitics.sub("", form)}:
            for cut in range(max(2, len(bare) - self._longest), len(bare)):
                if bare[cut:] in self._endings:
                    yield bare[:cut], bare[cut:]

    def _changed_stems(self, stem: str) -> set[str]:
        stems = {stem}
        for old, new in self._stem_changes:
            stems.update([old.sub(new, one) for one in stems if old.search(one)])
        return stems

    def _prior(self, lemma: str) -> float:
        prior = self._words.frequency(lemma)
        prior *= 1.0 if lemma in self._listed else UNLISTED
        prior *= DOUBTED if self._doubted(lemma) else 1.0
        ending = max(filter(lemma.endswith, self._witnesses), key=len, default="")
        for other in self._witnesses.get(ending, ()):
            prior *= 1.0 if lemma.removesuffix(ending) + other in self._words else MISSING_WITNESS
        return prior

    def _guess(self, form: str) -> str:
        return next((old.sub(new, form) for old, new in self._guesses if old.search(form)), form)
