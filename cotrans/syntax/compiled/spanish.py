"""Shortcuts through spaCy's Spanish lemmatizer, which tries every rule on every word with `re`."""

from collections.abc import Collection
from functools import cache, lru_cache, partial
from typing import Any

_CLASSES = {"NOUN": "noun", "ADJ": "adj", "VERB": "verb"}


class SpanishRules:
    def __init__(self, lemmatizer: Any) -> None:
        tables = lemmatizer.lookups
        self._rules, self._index = tables["lemma_rules"], tables["lemma_index"]
        self._exceptions = tables["lemma_exc"]
        self._select = cache(lemmatizer.select_rule)
        self._ending_in = lru_cache(maxsize=10_000)(self._rules_for_letter)
        lemmatizer.select_rule = lambda pos, features: self._select(pos, frozenset(features))
        for name in (f"lemmatize_{pos}" for pos in _CLASSES.values()):
            setattr(lemmatizer, name, partial(self._narrowed, getattr(lemmatizer, name)))

    def plain_lemma(self, form: str, tag: str, features: tuple[str, ...]) -> str:
        """Return spaCy's lemma if no rule fits or one gives a listed lemma, and else ""."""
        pos, word = _CLASSES.get(tag), form.lower()
        if not pos or "PronType=Prs" in features or word in self._exceptions.get(pos, ()):
            return ""
        listed, lemma = self._index.get(pos, ()), word
        for old, new in self._fitting(word, self._select(pos, features)):
            if old != new:
                lemma = word.removesuffix(old) + new
                if lemma in listed:
                    return lemma
        return word if lemma == word else ""

    def _narrowed(
        self, lemmatize: Any, word: str, features: set[str], rule: str, listed: Collection[str]
    ) -> list[str]:
        """Call one of spaCy's methods, showing it only the rules that fit."""
        self._rules["fitting"] = self._fitting(word, rule)
        return lemmatize(word, features, "fitting", listed)

    def _fitting(self, word: str, rule: str | None) -> list[list[str]]:
        return [pair for pair in self._ending_in(rule, word[-1:]) if word.endswith(pair[0])]

    def _rules_for_letter(self, rule: str | None, last: str) -> list[list[str]]:
        return [pair for pair in self._rules.get(rule or "", ()) if pair[0][-1:] in ("", last)]
