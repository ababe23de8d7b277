"""What a typed word may stand for: its lemma, part of speech and inflection."""

import re
from collections.abc import Mapping
from functools import lru_cache
from math import log
from typing import NamedTuple

from cotrans.languages import word_lists
from cotrans.model.arrays import MISSING
from cotrans.model.forms import Form
from cotrans.model.monolingual import MonolingualModel
from cotrans.resolve.lexemes import LOWER_CASE_NAME_ODDS, Match, ModelSpellings, resolve
from cotrans.resolve.spelling import accented, regional_variants
from cotrans.translate.analysis.tokenizer import LOWER, MARKED
from cotrans.translate.conjugation import (
    corrected_features,
    enclitic_features,
    exact_features,
    verb_features,
)
from cotrans.translate.grammar import grammar_of
from cotrans.translate.phrase import SELF, tense_of, word_class

_COMMAND = re.compile(r"(\w+?)(me|te|se|nos|l[aeo]s?)")
_STRESS, _UNSTRESSED = re.compile(r"[áéíóú].*[ae]n?$"), str.maketrans("áéíóú", "aeiou")
REMEMBERED = 50_000
MOST_READINGS = 4
LEAST_SHARE = 0.004
# The log-odds against a reading that has no translation, which is mostly the tagger's mistake.
UNTRANSLATABLE = -2.0
# An unlisted noun this rare is a tagger's slip, beside a listed word that is so much commoner.
SLIP_COUNT, SLIP_RATIO = 20, 10
PLURAL = {"Number": "Plur"}


class Reading(NamedTuple):
    id: int
    lemma: str
    pos: str
    features: Mapping[str, str]
    weight: float = 0.0  # the log of the chance that the word is typed so
    first: float = 0.5  # how often this form of an adjective stands before its noun
    spelling: str = ""


class Morphology:
    def __init__(self, model: MonolingualModel) -> None:
        self.model, self.grammar = model, grammar_of(model.lang)
        self.spellings = ModelSpellings(model)
        self.readings = lru_cache(REMEMBERED)(self._readings)
        self.entries = lru_cache(REMEMBERED)(model.dictionary.lookup)
        self._forms = self.spellings.forms
        self._matches = lru_cache(REMEMBERED)(lambda text: resolve(self.spellings, text))

    def count(self, word: int) -> int:
        return 1 if word == MISSING else int(self.model.vocabulary.counts[word])

    def _readings(self, text: str, case: int = LOWER) -> tuple[Reading, ...]:
        """Return a word's likeliest readings; none if neither corpus nor dictionary has it."""
        lower = text.lower()
        found = [
            self._reading(match, text, case)
            for match in self._matches(lower)
            if match.lexeme.lemma.count(" ") <= lower.count(" ")
        ]
        if lower in self.grammar.particles:
            found = [reading for reading in found if reading.pos == "ADV" or self._is_word(reading)]
        elif not any(reading.pos != "PROPN" for reading in found):
            found += (
                self._listed(lower, bool(found))
                or self._regular_forms(lower)
                or self._with_prefix(lower)
            )
        if not any(reading.pos == "VERB" for reading in found):
            found += self._regular_verb(lower, any(e.pos != "PROPN" or case for e in found))
        found = self._command_with_clitic(lower, found) or found
        found += self._participle(found)
        # A tagger now and then takes a plural or a past tense for a noun's lemma.
        if any(_is_inflected(each) and self.is_listed(each) for each in found):
            found = [each for each in found if each.pos != "NOUN" or self.is_listed(each)]
        if len(found) > 1:
            found = [each for each in found if not self._is_mistagged(each, found)]
            found = [
                each._replace(weight=each.weight + UNTRANSLATABLE * self._lacks_translation(each))
                for each in found
            ]
        masses = [reading.weight + log(self.count(reading.id)) for reading in found]
        ranked = sorted(range(len(found)), key=lambda at: -masses[at])[:MOST_READINGS]
        least = max(masses, default=0) + log(LEAST_SHARE)
        return tuple(
            found[at] for at in ranked if masses[at] >= least or self._is_spoken(found[at], lower)
        )

    def _is_spoken(self, verb: Reading, text: str) -> bool:
        """An encyclopedia has few first persons and commands: its "firme" is an adjective."""
        if verb.pos != "VERB" or verb.spelling != text or not self.grammar.agreement:
            return False
        is_first = verb.features.get("Person") == "1"
        return (is_first or self.grammar.is_command(verb.lemma, text)) and self.is_listed(verb)

    def _reading(self, match: Match, text: str, case: int) -> Reading:
        lemma, pos, count = match.lexeme.lemma, match.lexeme.pos, match.lexeme.count
        word = self.model.vocabulary.find(lemma, pos)
        forms = [form for form in self._forms(match.spelling) if form.word == word]
        seen = sum(form.occurrences for form in forms)
        first = sum(form.occurrences for form in forms if "Order" in form.features)
        odds = match.odds / count
        if pos == "PROPN" and lemma.islower():
            pos = "NOUN"  # A tagger takes many a rare noun for a name.
        elif pos == "PROPN" and case != LOWER:
            odds *= self._name_odds(lemma, text, case)
        features = _features(forms, pos, lemma.lower() == match.spelling)
        spelling, typed = match.spelling, text.lower()
        is_respelt = pos == "VERB" and spelling != typed and self.grammar.agreement
        if is_respelt and (exact := exact_features(typed, lemma, self.grammar)):
            # "Compro" lacks no accent, though an encyclopedia has only "compró".
            spelling, features = typed, exact[0]
        elif is_respelt and self.grammar.is_command(lemma, typed):
            spelling = typed
        elif pos == "VERB":
            features = corrected_features(features, seen, spelling, lemma, self.grammar)
        if (
            self.grammar.agreement
            and features.get("Degree") in ("Cmp", "Sup")
            and lemma not in self.grammar.section.comparatives
        ):
            # A tagger calls "máximo" a superlative, though it is the degree of no other word.
            features = {name: value for name, value in features.items() if name != "Degree"}
        if pos == "NOUN" and match.spelling in self.grammar.section.collectives:
            features = PLURAL
        if pos == "VERB":
            features = enclitic_features(match.spelling, lemma, self.grammar) or features
        return Reading(
            word, lemma, pos, features, log(odds), (first + 0.1) / (seen + 0.5), spelling
        )

    def _is_mistagged(self, reading: Reading, others: list[Reading]) -> bool:
        """A tagger takes "llueve" for a noun now and then, which then has no translation."""
        count = self.count(reading.id)
        if reading.pos != "NOUN" or count > SLIP_COUNT or self.entries(reading.lemma):
            return False
        return any(
            each.pos in ("VERB", "ADJ") and self.count(each.id) >= SLIP_RATIO * count
            for each in others
            if self.entries(each.lemma) and tense_of(each.features) != "gerund"
        )

    def _lacks_translation(self, reading: Reading) -> bool:
        # A tagger takes a command's verb for an adjective: "delete account".
        is_command = reading.pos == "ADJ" and self.is_only_verb(reading)
        if reading.id == MISSING or not (reading.pos in ("ADV", "VERB") or is_command):
            return False
        found = self.model.lexicon.translations(reading.id)
        return not len(found.ids) or not (found.listed[0] or found.confidence[0] > 0.3)

    def is_only_verb(self, reading: Reading) -> bool:
        """Tell whether the dictionaries have a noun or an adjective only as a bare verb."""
        is_verb = self.is_listed(reading._replace(pos="VERB")) and not self.is_listed(reading)
        if not is_verb or reading.spelling != reading.lemma:
            return False
        # "Found" is another verb's participle.
        others = (form for form in self._forms(reading.spelling)[:2] if form.word != reading.id)
        return all(tense_of(form.features) != "participle" for form in others)

    def is_listed(self, reading: Reading) -> bool:
        return any(entry.pos in (reading.pos, "") for entry in self.entries(reading.lemma))

    def _is_word(self, reading: Reading) -> bool:
        """A tagger calls "up" a noun now and then, and "back" really is one."""
        return (
            any(entry.pos == reading.pos != "ADJ" for entry in self.entries(reading.lemma))
            and self.count(reading.id) > self.model.size * 20
            and len(reading.lemma) > 3
        )

    def _command_with_clitic(self, text: str, others: list[Reading]) -> list[Reading]:
        """Read "llámame" and "dime" as a bare verb and its pronoun."""
        section = self.grammar.section
        if not section.command or not (found := _COMMAND.fullmatch(text)):
            return []
        stem, clitic = found.groups()
        if lemma := section.short_commands.get(stem):
            verbs = self.readings(lemma)
        elif _COMMAND.fullmatch(stem) and (attached := self._command_with_clitic(stem, [])):
            verbs = tuple(attached)
        else:
            # The pronoun leaves the stress where it was, which takes an accent.
            verbs = self.readings(stem.translate(_UNSTRESSED)) if _STRESS.search(stem) else ()
        verb = next((each for each in verbs if each.pos == "VERB" and self.is_listed(each)), None)
        if not verb or stem.endswith(("r", "ndo")):
            return []
        if any(each.pos in ("NOUN", "ADJ") and self.is_listed(each) for each in others):
            return []
        name = SELF if clitic == self.grammar.reflexive else self.grammar.pronouns[clitic]
        features = {"VerbForm": "Inf", "Clitic": name}
        if first := verb.features.get("Clitic"):
            features["Dative"] = "he" if first == SELF else first  # "Dámelo", "dáselo".
        return [verb._replace(features=features, weight=-4.0)]

    def prefixed(self, text: str) -> list[tuple[str, str]]:
        """Return the English name of a word's prefix and the rest, if that is a listed word."""
        found = []
        for form, name in self.grammar.prefixes.items():
            rest = text[len(form) :].removeprefix("-")
            rest = rest[1:] if rest.startswith("rr") else rest
            is_clear = len(form) > 2 or text[len(form) : len(form) + 1] == "-"
            if text.startswith(form) and len(rest) > 2 + (not is_clear) * 3:
                found += [(name, rest)] * any(
                    self.entries(each.lemma) for each in self.readings(rest)
                )
        return sorted(found, key=lambda split: len(split[1]))[:1]

    def _regular_verb(self, text: str, is_known: bool) -> list[Reading]:
        """Read a verb form that an encyclopedia lacks, such as "compraste" or "benchmarked"."""
        grammar, lemmas = self.grammar, self.grammar.all_regular("infinitive", text)
        if not is_known and text.isalpha() and not self.entries(text):
            lemmas = [*lemmas, word_lists.lemmatize(text, grammar.lang)]
        for lemma in lemmas:
            if any(entry.pos == "VERB" for entry in self.entries(lemma)) and (
                features := enclitic_features(text, lemma, grammar)
                or verb_features(text, lemma, grammar)
            ):
                word = self.model.vocabulary.find(lemma, "VERB")
                return [
                    Reading(
                        word, lemma, "VERB", features, -4 - log(self.count(word)) / 2, spelling=text
                    )
                ]
        return []

    def _with_prefix(self, text: str) -> list[Reading]:
        return [
            each._replace(
                id=MISSING,
                lemma=text.removesuffix(rest) + each.lemma,
                spelling=text,
                weight=each.weight + log(self.count(each.id)) / 3,
            )
            for _, rest in self.prefixed(text)
            for each in self.readings(rest)
            if each.pos != "PROPN"
        ]

    def _name_odds(self, lemma: str, text: str, case: int) -> float:
        """Titles make a name of every noun in the corpus, so a first capital proves little."""
        same_acronym = lemma == text and not text.istitle()
        if case == MARKED or same_acronym:
            return (10 if lemma.isupper() == text.isupper() else 0.1) / LOWER_CASE_NAME_ODDS
        is_listed = any(entry[::2] == (lemma, "PROPN") for entry in self.entries(lemma))
        return 15 if is_listed else 3

    def _participle(self, found: list[Reading]) -> list[Reading]:
        """Let any participle modify a noun, as in "swept area", whatever the tagger calls it."""
        verbs = [reading for reading in found if self.is_participle(reading)]
        if not verbs or any(reading.pos == "ADJ" for reading in found):
            return []
        spelling = verbs[0].spelling
        cited = self.grammar.regular("masculine_singular", spelling)
        first = 0.9 if self.grammar.modifiers_first else 0.05
        weight = verbs[0].weight + log(0.1 * self.count(verbs[0].id))
        return [Reading(MISSING, cited, "ADJ", {}, weight, first, spelling)]

    def is_participle(self, reading: Reading) -> bool:
        forms = self._forms(reading.spelling) if reading.pos == "VERB" else []
        if not (own := [form for form in forms if form.word == reading.id]):
            return (
                reading.pos == "VERB"
                and reading.spelling.endswith(("ed", "ing"))
                and self.grammar.modifiers_first
            )
        kinds = ("participle", "gerund") if self.grammar.modifiers_first else ("participle",)
        seen = sum(form.occurrences for form in own if tense_of(form.features) in kinds)
        return 10 * seen > sum(form.occurrences for form in own)

    def _listed(self, text: str, common_only: bool) -> list[Reading]:
        """Read a word that only the dictionary has, perhaps in the plural or without its accent."""
        lang, stems = (
            self.model.lang,
            [(stem, PLURAL) for stem in self.grammar.all_regular("singular", text)],
        )
        for stem, features in [(text, {}), *stems]:
            for spelling in (stem, *accented(stem, lang), *regional_variants(stem, lang)):
                listed = {entry.pos or "NOUN": entry.source for entry in self.entries(spelling)}
                found = [
                    Reading(MISSING, lemma, pos, features, 1.0, 0.5, text if features else spelling)
                    for pos, lemma in listed.items()
                    if not (common_only and pos == "PROPN") and not (features and pos == "VERB")
                ]
                if found:
                    return found
        return []

    def _regular_forms(self, text: str) -> list[Reading]:
        """Read a form that the corpus lacks as an inflection of a listed word that it has."""
        number, degree = (
            PLURAL if text.endswith("s") else {},
            {"Degree": "Sup" if text.endswith("st") else "Cmp"},
        )
        for ending, tags, features in (
            ("singular", ("NOUN", "ADJ"), number),
            ("masculine_singular", ("ADJ",), number),
            ("positive", ("ADJ",), degree),
        ):
            for stem in self.grammar.all_regular(ending, text):
                found = [
                    self._reading(match, stem, LOWER)._replace(
                        features=features, weight=-4, spelling=text
                    )
                    for match in self._matches(stem)
                    if match.lexeme.lemma == match.spelling
                    and match.lexeme.pos in tags
                    and self.entries(stem)
                ]
                if found:
                    return found
        return []

    def of_class(self, text: str, pos: str) -> Reading | None:
        """Return a cited word's reading in one word class."""
        word = self.model.vocabulary.find(text, pos)
        if word != MISSING and not text.endswith("s") and pos != "ADJ" and self.count(word) > 5:
            return Reading(word, text, pos, {}, spelling=text)
        readings = self.readings(text, LOWER if text.islower() else MARKED)
        if found := next(
            (each for each in readings if word_class(each.pos) == word_class(pos)), None
        ):
            return found
        return None if word == MISSING else Reading(word, text, pos, {}, spelling=text)


def _is_inflected(reading: Reading) -> bool:
    if reading.pos == "NOUN":
        return reading.features.get("Number") == "Plur"
    return reading.pos == "VERB" and tense_of(reading.features) == "past"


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
