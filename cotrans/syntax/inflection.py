"""Work out a lemma from a form, for one part of speech.

The language's endings propose lemmas, and the model's word list says how common each of them is.
"""

import re
from functools import lru_cache
from typing import Any

from cotrans.syntax.wordlist import WordList

# A proposed lemma's weight is its frequency, times each of these that applies.
FROM_MODEL = 3.0
MISSING_WITNESS = 1 / 3
UNLISTED = 1 / 10
CHANGED_STEM = 1 / 20
AGAINST_FEATURES = 1 / 20
DOUBTED = 1 / 25
UNEXPLAINED = 1 / 100
# A likelier mood's lemma wins unless it is rarer than this, relative to the tagged mood's lemma.
LIKELIER_READING = 1 / 4
SHORTEST_STEM = 2
_NEVER = "(?!)"


class Inflection:
    """The rules of one part of speech; docs/adding-a-language.md explains their keys."""

    def __init__(self, pos: str, rules: dict[str, Any], words: WordList) -> None:
        self._words = words
        self._listed = words.lemmas.get(pos, frozenset())
        self.fixed = {
            form: lemma for lemma, forms in rules.get("fixed", {}).items() for form in forms.split()
        }
        self.fixed |= {form: form for form in rules.get("invariable", "").split()}
        self.never = frozenset(rules.get("never", "").split())
        self.is_typical = re.compile(rules.get("typical", _NEVER)).search
        self.is_unmistakable = re.compile(rules.get("unmistakable", _NEVER)).search
        self.follow_nouns: bool = rules.get("follow_nouns", False)
        self._features = [(re.compile(end), found) for end, found in rules.get("features", [])]
        self._likelier: dict[str, str] = rules.get("likelier", {})
        self._trust = rules.get("trust", "listed")
        self._inflected = re.compile(rules.get("inflected", "")).search
        self._shaped = re.compile(rules.get("shape", "")).search
        self._doubted = re.compile(rules.get("doubted", _NEVER)).search
        self._clitics = re.compile(rules["clitics"]) if "clitics" in rules else None
        self._stem_changes = [(re.compile(old), new) for old, new in rules.get("stems", [])]
        self._guesses = [(re.compile(old), new) for old, new in rules.get("guesses", [])]
        self._witnesses: dict[str, str] = rules.get("witnesses", {})
        self._attested_by: dict[str, str] = rules.get("attested_by", {})
        self._endings: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
        for features, table in {"": rules.get("endings", {}), **rules.get("marked", {})}.items():
            for lemma_ending, endings in table.items():
                for ending in endings.split():
                    entry = lemma_ending, re.compile(features)
                    self._endings.setdefault(ending, []).append(entry)
        self._tails = {ending[cut:] for ending in self._endings for cut in range(len(ending))}
        self._stems = lru_cache(maxsize=20_000)(self._changed_stems)
        self._prior = lru_cache(maxsize=20_000)(self._weigh)

    def mend(self, form: str, lemma: str, features: str) -> str:
        """Return the form's lemma, given the model's guess at it."""
        if form in self.fixed:
            return self.fixed[form]
        is_sound = self._is_sound(lemma)
        if is_sound and (lemma == form or self._trust != "explained"):
            return lemma
        if self._trust != "explained" and form in self._listed and self._is_sound(form):
            return form
        if not self._inflected(f"{form} {features}"):
            return form if self._is_sound(form) else lemma
        if is_sound and self._explains(form, lemma, features):
            return lemma
        weights = self._proposals(form, features)
        weights[lemma] = weights.get(lemma, UNEXPLAINED) * FROM_MODEL
        fitting = list(filter(self._shaped, weights))
        if len(fitting) > 1:
            return max([(weights[one] * self._prior(one), one) for one in fitting])[1]
        return fitting[0] if fitting else lemma

    def likelier_reading(self, form: str, lemma: str, features: str) -> tuple[str, str]:
        """Return the lemma and features to keep where the form also fits a commoner mood."""
        for tagged, likelier in self._likelier.items():
            if tagged in features:
                changed = features.replace(tagged, likelier)
                other = self.mend(form, lemma, changed)
                common = self._prior(other) > LIKELIER_READING * self._prior(lemma)
                same_stem = other != lemma and len(other) == len(lemma)
                if same_stem and common and self._explains(form, other, changed):
                    return other, changed
        return lemma, features

    def features_of(self, form: str) -> str:
        """Return the features that the form's ending shows."""
        return next((found for ending, found in self._features if ending.search(form)), "")

    def is_listed(self, lemma: str) -> bool:
        return lemma in self._listed

    def is_attested(self, lemma: str) -> bool:
        """Say whether the lemma is listed, or the vocabulary has it and another of its forms."""
        if lemma in self._listed or not self._attested_by:
            return True
        forms = _forms_of(lemma, self._attested_by)
        return lemma in self._words and any(form in self._words for form in forms)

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
        if lemma == form:
            return True
        for stem, ending in self._cuts(form):
            for lemma_ending, wanted in self._endings[ending]:
                if stem + lemma_ending == lemma and wanted.search(features):
                    return True
        return lemma == self._guess(form)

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

    def _cuts(self, form: str) -> list[tuple[str, str]]:
        """Return the ways to cut the form, with and without its clitics, into stem and ending."""
        cuts = []
        for bare in {form, self._clitics.sub("", form)} if self._clitics else (form,):
            for cut in range(len(bare) - 1, SHORTEST_STEM - 1, -1):
                ending = bare[cut:]
                if ending not in self._tails:
                    break
                if ending in self._endings:
                    cuts.append((bare[:cut], ending))
        return cuts

    def _changed_stems(self, stem: str) -> tuple[str, ...]:
        stems = {stem}
        for old, new in self._stem_changes:
            if any(map(old.search, stems)):
                stems.update([old.sub(new, one) for one in stems])
        return tuple(stems)

    def _weigh(self, lemma: str) -> float:
        prior = self._words.frequency(lemma)
        prior *= 1.0 if lemma in self._listed else UNLISTED
        prior *= DOUBTED if self._doubted(lemma) else 1.0
        for form in _forms_of(lemma, self._witnesses):
            prior *= 1.0 if form in self._words else MISSING_WITNESS
        return prior

    def _guess(self, form: str) -> str:
        for old, new in self._guesses:
            if old.search(form):
                return old.sub(new, form)
        return form


def _forms_of(lemma: str, endings: dict[str, str]) -> list[str]:
    """`endings` goes from a lemma's ending to those of its forms."""
    ending = max(filter(lemma.endswith, endings), key=len, default="")
    return [lemma.removesuffix(ending) + other for other in endings.get(ending, "").split()]
