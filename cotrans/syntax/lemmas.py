"""Bring a model's lemmas to our conventions, and mend those that are wrong.

A doubtful lemma is worked out again from the form: the language's endings propose lemmas, and the
model's word list says which of them exist.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cotrans.languages import describe
from cotrans.syntax.wordlist import UNRANKED, WordList

# A word list holds misspellings too. A lemma ranked this many times lower than its form is one.
RARER = 25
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
            elif words or participle:
                lemma = inflection.mend(form, lemma, features)
        return lemma or form, pos

    return repair


class Inflection:
    """The rules of one part of speech; docs/languages.md explains their keys."""

    def __init__(self, pos: str, rules: dict[str, Any], words: WordList) -> None:
        self._rank = words.rank
        self._listed = words.lemmas.get(pos, frozenset())
        self.fixed = {
            form: lemma for lemma, forms in rules.get("fixed", {}).items() for form in forms.split()
        }
        self.fixed |= {form: form for form in rules.get("invariable", "").split()}
        self._inflected = re.compile(rules.get("inflected", "")).search
        self._doubted = re.compile(rules.get("doubted", _NEVER)).search
        self._clitics = re.compile(rules.get("clitics", _NEVER))
        self._stem_changes = [(re.compile(old), new) for old, new in rules.get("stems", [])]
        self._guesses = [(re.compile(old), new) for old, new in rules.get("guesses", [])]
        self._witnesses = {end: ends.split() for end, ends in rules.get("witnesses", {}).items()}
        self._endings: dict[str, list[str]] = {}
        for lemma_ending, endings in rules.get("endings", {}).items():
            for ending in endings.split():
                self._endings.setdefault(ending, []).append(lemma_ending)
        self._longest = max(map(len, self._endings), default=0)

    def mend(self, form: str, lemma: str, features: str) -> str:
        if not self._doubted(lemma):
            if lemma in self._listed:
                return lemma
            if form in self._listed and not self._doubted(form):
                return form
        if not self._inflected(f"{form} {features}"):
            return lemma
        return self._best_known(form, lemma) or self._guess(form) or lemma

    def _best_known(self, form: str, model_lemma: str) -> str:
        """Prefer a listed lemma, then the one with most of its forms known, then the commonest."""
        lowest = min(RARER * self._rank(form), UNRANKED - 1)
        known = []
        for stem, ending in self._analyses(form):
            lemma = stem + ending
            listed, rank = lemma in self._listed, self._rank(lemma)
            if listed or rank <= lowest:
                witnesses = self._witnesses.get(ending, ())
                seen = sum(self._rank(stem + other) < UNRANKED for other in witnesses)
                known.append((lemma == form, listed, seen, -rank, lemma == model_lemma, lemma))
        return max(known)[-1] if known else ""

    def _analyses(self, form: str) -> Iterator[tuple[str, str]]:
        """Yield each stem and lemma ending that could have given the form."""
        for bare in {form, self._clitics.sub("", form)}:
            for cut in range(max(2, len(bare) - self._longest), len(bare)):
                if endings := self._endings.get(bare[cut:]):
                    stems = {bare[:cut]}
                    for old, new in self._stem_changes:
                        stems.update([old.sub(new, stem) for stem in stems if old.search(stem)])
                    yield from ((stem, ending) for stem in stems for ending in endings)

    def _guess(self, form: str) -> str:
        return next((old.sub(new, form) for old, new in self._guesses if old.search(form)), "")
