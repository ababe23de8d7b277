"""What a typed word may stand for, by the forms that the corpus has."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from cotrans.model.arrays import MISSING
from cotrans.model.forms import Form
from cotrans.model.monolingual import MonolingualModel
from cotrans.model.space import highest
from cotrans.model.spelling import likeness, signatures
from cotrans.translate.grammar import Grammar

REMEMBERED = 30_000
MOST_SENSES = 3
LEAST_SHARE = 0.004
# Letter case says little of a fragment, so a name must be this much likelier than a word.
NAME_ODDS = 0.02
# People type a word as a dictionary gives it, however seldom the corpus does.
CITATION_SHARE = 0.6
PLURAL = {"Number": "Plur"}


class Sense(NamedTuple):
    id: int
    lemma: str
    pos: str
    features: Mapping[str, str]
    weight: float  # the log of the chance that the word is typed so
    first: float = 0.5  # how often this form of an adjective stands before its noun


class Senses:
    def __init__(self, model: MonolingualModel, grammar: Grammar) -> None:
        self.model, self.grammar = model, grammar
        self.of = lru_cache(REMEMBERED)(self._of)

    def _of(self, text: str, is_name: bool = False) -> tuple[Sense, ...]:
        """Return a lower-case form's likeliest senses; none if it is unknown."""
        vocabulary = self.model.vocabulary
        by_word: dict[int, list[Form]] = defaultdict(list)
        for form in self.model.forms.readings(text):
            by_word[form.word].append(form)
        for word in vocabulary.readings(text):
            by_word.setdefault(word, [])
        senses = [self._sense(text, word, forms, is_name) for word, forms in by_word.items()]
        senses = [sense for sense in senses if sense.lemma.count(" ") <= text.count(" ")]
        weighed = [(sense.weight + log(vocabulary.counts[sense.id]), sense) for sense in senses]
        weighed.sort(key=lambda entry: -entry[0])
        kept = [sense for mass, sense in weighed if mass >= weighed[0][0] + log(LEAST_SHARE)]
        return tuple(kept[:MOST_SENSES]) or self._unattested(text)

    def _sense(self, text: str, word: int, forms: list[Form], is_name: bool) -> Sense:
        vocabulary = self.model.vocabulary
        lemma, pos = vocabulary.lemma(word), vocabulary.pos(word)
        seen = sum(form.occurrences for form in forms)
        share = seen / max(int(vocabulary.counts[word]), seen)
        if cited := lemma.lower() == text:
            share = max(share, CITATION_SHARE)
        if (pos == "PROPN") != is_name:
            share *= NAME_ODDS
        first = sum(form.occurrences for form in forms if "Order" in form.features)
        features = _features(forms, pos, cited)
        return Sense(word, lemma, pos, features, log(share), (first + 0.1) / (seen + 0.5))

    def _unattested(self, text: str) -> tuple[Sense, ...]:
        """Read a regular plural of a known word, or a word that only the dictionary has."""
        vocabulary = self.model.vocabulary
        stems = [(stem, PLURAL) for stem in self.grammar.all_regular("singular", text)]
        for stem, features in [(text, {}), *stems]:
            words = [w for w in vocabulary.readings(stem) if vocabulary.pos(w) in ("NOUN", "ADJ")]
            found = [Sense(word, stem, vocabulary.pos(word), features, 0.0) for word in words]
            listed = dict.fromkeys(
                entry.pos or "NOUN" for entry in self.model.dictionary.lookup(stem)
            )
            if found := found or [Sense(MISSING, stem, pos, features, 0.0) for pos in listed]:
                return tuple(found)
        return ()

    def phrasal(self, verb: Sense, particle: str) -> Sense | None:
        word = self.model.vocabulary.find(lemma := f"{verb.lemma} {particle}", "VERB")
        return None if word == MISSING else verb._replace(id=word, lemma=lemma)

    def near_spellings(self, text: str, limit: int = 3) -> list[str]:
        """Return common lemmas that are spelt much like an unknown word."""
        from difflib import get_close_matches

        common = self.model.spellings[: max(len(self.model.space), 20_000)]
        alike = highest(likeness(common, signatures([text])), 10 * limit).ids
        lemmas = dict.fromkeys(self.model.vocabulary.lemma(word).lower() for word in np.sort(alike))
        lemmas.pop(text, None)
        # A swap of two letters spoils most of a short word's sequences.
        swaps = (
            text[: at - 1] + text[at] + text[at - 1] + text[at + 1 :] for at in range(1, len(text))
        )
        swapped = [
            swap
            for swap in swaps
            if swap != text
            and any(form.word < len(common) for form in self.model.forms.readings(swap))
        ]
        return list(dict.fromkeys(swapped + get_close_matches(text, list(lemmas), limit, 0.7)))[
            :limit
        ]


def _features(forms: list[Form], pos: str, cited: bool) -> Mapping[str, str]:
    """Take a form's commonest morphology, but "made" alone is a past tense and "make" is bare."""
    seen = sum(form.occurrences for form in forms)
    if pos == "VERB":
        if cited:
            return {"VerbForm": "Inf"}
        finite = [form for form in forms if form.features.get("VerbForm") == "Fin"]
        forms = [form for form in finite if form.occurrences > 0.02 * seen] or forms
    elif cited:
        singular = [form for form in forms if form.features.get("Number") != "Plur"]
        forms = [form for form in singular if form.occurrences > 0.1 * seen] or forms
    return forms[0].features if forms else {}
