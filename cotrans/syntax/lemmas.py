"""Bring a model's lemmas to our conventions, and repair wrong lemmas and parts of speech."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cotrans.languages import describe
from cotrans.syntax.inflection import Inflection
from cotrans.syntax.wordlist import WordList

# A word's position in its sentence, as `positions.py` finds it.
ELSEWHERE, MODIFIES_NOUN, BESIDE_NOUN, ABBREVIATED = range(4)

INFLECTED = ("NOUN", "VERB", "ADJ")
CONTENT = (*INFLECTED, "PROPN", "ADV")
# Shorter words that are listed as nouns are mostly the particles of names: van, de, al.
SHORTEST_COMMON_NOUN = 4
# An unknown verb of at most this length is a prefix or an abbreviation: the "re" of re-elected.
LONGEST_FRAGMENT = 3
FAR_COMMONER = 4
_PUNCTUATION = re.compile(r"""[-–—.,:;!?¡¿"'«»“”‘’()\[\]]+""")
_ALPHANUMERIC = re.compile(r"[^\W_]")


class TaggedWord(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    position: int = ELSEWHERE


class LemmaAnalysis(NamedTuple):
    lemma: str
    pos: str
    features: str


Repair = Callable[[TaggedWord], LemmaAnalysis]


def keep_lemma(word: TaggedWord) -> LemmaAnalysis:
    return LemmaAnalysis(word.lemma, word.pos, word.features)


def lemma_repair(lang: str, words: WordList | None = None) -> Repair:
    """Return a function that repairs a word. With no word list it only applies the conventions."""
    return _Conventions(lang, WordList()) if words is None else _Repairs(lang, words)


class _Conventions:
    def __init__(self, lang: str, words: WordList) -> None:
        described = describe(lang)["syntax"].get("lemmas", {})
        self._rules = {pos: Inflection(pos, described.get(pos, {}), words) for pos in INFLECTED}
        self._described = frozenset(described)
        self._words = words

    def __call__(self, word: TaggedWord) -> LemmaAnalysis:
        form, lemma, pos, features, position = word
        if pos == "PROPN":
            return LemmaAnalysis(form, pos, features)
        form = form.lower()
        # The Spanish and Italian models append a verb's pronouns: "dar él".
        lemma = lemma.lower() if " " in form else lemma.lower().partition(" ")[0]
        adjectival = pos == "ADJ" or (pos == "VERB" and position == MODIFIES_NOUN)
        if adjectival and "VerbForm=Part" in features:
            lemma, pos = self._rules["ADJ"].mend(form, form, features), "ADJ"
        elif pos in self._described:
            lemma = self._lemma(form, lemma, self._rules[pos], features)
        return LemmaAnalysis(lemma or form, pos, features)

    def _lemma(self, form: str, lemma: str, rules: Inflection, features: str) -> str:
        return rules.fixed.get(form, lemma)


class _Repairs(_Conventions):
    """Doubts the model's lemma, and its tag where the lemma is no word of that class."""

    def __call__(self, word: TaggedWord) -> LemmaAnalysis:
        found = super().__call__(word)
        if found.pos not in CONTENT:
            return found
        form = word.form.lower()
        if not form.isalpha() and not _ALPHANUMERIC.search(form):
            return LemmaAnalysis(form, "PUNCT" if _PUNCTUATION.fullmatch(form) else "SYM", "")
        if word.position == ABBREVIATED and found.pos != "PROPN":
            return LemmaAnalysis(form, "X", "Abbr=Yes")
        if found.pos == "PROPN":
            return self._common_noun(word.form) or found
        if found.pos == "ADV":
            return found
        if form in self._rules[found.pos].never:
            return LemmaAnalysis(form, "X", "")
        if found.pos == "VERB":
            return self._check_verb(word, form, found)
        if found.pos == "NOUN":
            return self._check_noun(word, form, found)
        return self._check_adjective(form, found)

    def _lemma(self, form: str, lemma: str, rules: Inflection, features: str) -> str:
        return rules.mend(form, lemma, features)

    def _common_noun(self, form: str) -> LemmaAnalysis | None:
        """Read a lower-case "name" as a noun, if it is listed as one and as no adjective."""
        if len(form) < SHORTEST_COMMON_NOUN or not form.islower() or self._listed_as(form, "ADJ"):
            return None
        return self._listed_as(form, "NOUN")

    def _check_verb(self, word: TaggedWord, form: str, found: LemmaAnalysis) -> LemmaAnalysis:
        verbs = self._rules["VERB"]
        if form in verbs.fixed:
            return found
        if verbs.is_attested(found.lemma):
            lemma, features = verbs.likelier_reading(form, found.lemma, found.features)
            return LemmaAnalysis(lemma, "VERB", features)
        if len(form) <= LONGEST_FRAGMENT or form.endswith("."):
            return LemmaAnalysis(form, "X", "")
        if other := self._listed_as(form, "ADJ", "NOUN"):
            return other
        if word.form[0].isupper() and not verbs.is_unmistakable(form):
            return LemmaAnalysis(word.form, "PROPN", "")
        if verbs.is_typical(form):
            return found
        if self._rules["ADJ"].is_typical(form):
            return self._read_as(form, "ADJ")
        # The vocabulary would hold other forms of a verb that is common enough to have this one.
        return self._read_as(form, "NOUN") if form in self._words else found

    def _check_noun(self, word: TaggedWord, form: str, found: LemmaAnalysis) -> LemmaAnalysis:
        nouns, adjectives, verbs = (self._rules[pos] for pos in ("NOUN", "ADJ", "VERB"))
        listed = nouns.is_listed(found.lemma) or form in nouns.fixed
        # Where adjectives follow their noun, the tagger often takes one for a second noun.
        if word.position in (MODIFIES_NOUN, BESIDE_NOUN) and adjectives.follow_nouns:
            adjective = self._read_as(form, "ADJ")
            known = adjectives.is_listed(adjective.lemma)
            if word.position == MODIFIES_NOUN:
                if known or (not listed and adjectives.is_typical(form)):
                    return adjective
            elif known and not listed and not nouns.is_listed(adjective.lemma):
                return adjective
        if not listed and verbs.is_unmistakable(form):
            verb = self._read_as(form, "VERB")
            if verbs.is_attested(verb.lemma):
                return verb
        if word.lemma.lower() == form != found.lemma:
            return found._replace(features=found.features.replace("Number=Sing", "Number=Plur"))
        return found

    def _check_adjective(self, form: str, found: LemmaAnalysis) -> LemmaAnalysis:
        """Keep a noun from being filed under a masculine that hardly exists: ayuda, ayudo."""
        adjectives = self._rules["ADJ"]
        if found.lemma == form or form in adjectives.fixed or "VerbForm=Part" in found.features:
            return found
        if adjectives.is_listed(found.lemma) or adjectives.is_typical(form):
            return found
        noun = self._listed_as(form, "NOUN")
        frequency = self._words.frequency
        return (
            noun
            if noun and frequency(noun.lemma) > FAR_COMMONER * frequency(found.lemma)
            else found
        )

    def _listed_as(self, form: str, *classes: str) -> LemmaAnalysis | None:
        """Return the form's first reading whose lemma is in the model's index."""
        for pos in classes:
            # Some models have no index, and a reading takes time.
            if self._words.lemmas.get(pos):
                reading = self._read_as(form, pos)
                if self._rules[pos].is_listed(reading.lemma):
                    return reading
        return None

    def _read_as(self, form: str, pos: str) -> LemmaAnalysis:
        features = self._rules[pos].features_of(form)
        return LemmaAnalysis(self._rules[pos].mend(form, form, features), pos, features)
