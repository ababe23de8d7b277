"""A language's `translate` section: its function words, word order and regular endings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from cotrans.languages import describe
from cotrans.syntax.relations import family
from cotrans.translate.phrase import ARTICLES, SELF

Rules = list[tuple[re.Pattern[str], str]]
# How readily a relation stands for another: the usual one, a common change, any other.
USUAL, COMMON, POSSIBLE = 1.0, 0.4, 0.1
# These prepositions mostly just join two words, so another of them may take their place.
NEUTRAL = frozenset(["of", "in", "on", "at", "for", "with", "about", "by", "into", "as"])
# The places of a verb's five forms, and of a pronoun's three.
PERSONS = ("1s", "2s", "3s", "1p", "3p")
SUBJECT, OBJECT, AFTER_PREPOSITION = range(3)
# A language words these, and reads them only by its rules `in_context`, or as other words.
WRITTEN_ONLY = {"most_of", "none_of", "too_many", "a_little", "almost_no", "half_a", "up_to"}
WRITTEN_ONLY |= {"per_period", "once", "twice", "ago", "again", "has_just", "discount"}
WRITTEN_ONLY |= {"have_to", "have_to_infinitive", "had_to", "tend_to", "used_to"}
WRITTEN_ONLY |= {"a_bit", "anymore", "yet", "only"}
WRITTEN_ONLY |= {"same", "such", "very_few", "too_few", "enough_of", "enough", "as_much"}
WRITTEN_ONLY |= {"has_age", "aged", "has_to_do_with", "there_was", "there_will_be"}
WRITTEN_ONLY |= {"please", "at_most", "approximately", "either", "tomorrow", "being"}
# In the place of a catenative verb's preposition, this says that a gerund follows it.
GERUND = "-ing"


class ContextRule(NamedTuple):
    words: list[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    function: str  # stands for the words in the tables of function words
    needs_mass_noun: bool


@dataclass(frozen=True)
class TranslateSection:
    """The section's schema. docs/adding-a-language.md explains the keys."""

    noun_links: list[str]
    endings: dict[str, list[list[str]]]
    prepositions: dict[str, str]
    determiners: dict[str, str]
    function_words: dict[str, str]
    pronouns: dict[str, str]
    modifiers_first: bool = False
    bare_subjects: bool = False
    drops_subjects: bool = False
    infinitive_marker: str = ""
    reflexive: str = ""
    negative_prefix: str = ""
    also_content: str = ""
    adverb_ending: str = ""
    light_verbs: str = ""
    support_verbs: str = ""
    given_names: str = ""
    name_particles: str = ""
    bare_pasts: str = ""  # verbs whose past tense is written as their infinitive
    linking_verbs: str = ""  # verbs that an adjective may follow
    dative_verbs: str = ""  # verbs whose object is the one who feels: "me gusta"
    experiencer_verbs: str = ""  # verbs whose subject is, where another language has such a verb
    command: str = ""  # a pattern for an infinitive, a space, and its form in a command
    never: str = ""
    times: str = ""  # beside the periods, the nouns that say when without a preposition
    roman_ordinal_nouns: str = ""
    months: str = ""
    periods: str = ""  # the nouns for stretches of time
    occasion: str = ""  # the noun of "three times"
    postposed: str = ""  # the function words that follow their phrase
    date_link: str = ""
    decimal_mark: str = ","
    group_mark: str = "."
    splits: dict[str, str] = field(default_factory=dict)
    postpositions: dict[str, str] = field(default_factory=dict)
    hyphen_links: dict[str, str] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    short_forms: dict[str, str] = field(default_factory=dict)
    graded: dict[str, str] = field(default_factory=dict)
    comparatives: dict[str, str] = field(default_factory=dict)
    collectives: dict[str, str] = field(default_factory=dict)
    catenatives: dict[str, str] = field(default_factory=dict)
    converses: dict[str, str] = field(default_factory=dict)
    datives: dict[str, str] = field(default_factory=dict)
    short_commands: dict[str, str] = field(default_factory=dict)
    opposite_prefixes: list[str] = field(default_factory=list)
    regional_spellings: list[list[str]] = field(default_factory=list)
    rewrites: list[list[str]] = field(default_factory=list)
    in_context: list[dict[str, Any]] = field(default_factory=list)


class Grammar:
    """The section, indexed for reading and writing."""

    def __init__(self, lang: str) -> None:
        described: dict[str, Any] = describe(lang)
        self.lang, self.name = lang, described["language"]["name"]
        self.section = section = TranslateSection(**described["translate"])
        self.agent = f"obl:{described['language']['agent_preposition']}"
        self.particles = frozenset(described["syntax"].get("particles", []))
        self.object_marker: str = next(iter(described["syntax"].get("object_markers", [])), "")
        self.modifiers_first, self.reflexive = section.modifiers_first, section.reflexive
        self.months = section.months.lower().split()
        self.also_content = frozenset(section.also_content.split())
        self.prepositions = {own: names.split() for own, names in section.prepositions.items()}
        self.determiners = _by_form(section.determiners)
        # The other persons' reflexives are read as pronouns.
        self.function_words = _by_form(section.function_words | {SELF: ""})
        self.postposed = frozenset(section.postposed.split())
        self.dative_verbs = frozenset(section.dative_verbs.split())
        self.experiencer_verbs = frozenset(section.experiencer_verbs.split())
        self.never = section.never.split()
        self.context_rules: dict[str, list[ContextRule]] = {}
        for rule in section.in_context:
            self._add_rule(**rule)
        self._catenatives = {
            # A typed verb's lemma has no reflexive pronoun.
            re.sub(rf"(?<=r){section.reflexive}\b", "", own.strip()): name
            for name, verbs in section.catenatives.items()
            for own in verbs.split(";")
        }
        self.pronouns, self.prefixes = _by_form(section.pronouns), _by_form(section.prefixes)
        groups = (group for forms in section.pronouns.values() for group in forms.split(";"))
        self.subject_pronouns = frozenset(_written(group.lower())[0] for group in groups)
        self.pronouns.pop(section.reflexive, None)  # "Se" also marks a passive.
        self.functions = frozenset(
            [*self.prepositions, *self.determiners, *self.function_words, section.reflexive]
        ) - {""}
        tables = section.determiners | section.function_words
        self._forms = {name: _written(forms) for name, forms in tables.items()}
        self._endings = {name: _rules(rules) for name, rules in section.endings.items()}
        self._rewrites = _rules(section.rewrites)
        self.agreement = "feminine" in self._endings
        self.periods = dict.fromkeys(section.periods.split(), "PERIOD")
        self.periods |= {self.regular("plural", noun): "PERIODS" for noun in self.periods}

    def _add_rule(
        self, name: str, words: str, before: str = "", after: str = "", mass_noun: bool = False
    ) -> None:
        table = self.determiners if name in self.section.determiners else self.function_words
        table[function := f"<{name}>"] = name
        sides = re.compile(f"(?:{before})$"), re.compile(after)
        for own in map(str.split, words.split("|")):
            rule = ContextRule(own, *sides, function, mass_noun)
            if mass_noun:
                table.pop(" ".join(own), None)  # Before any other noun, "little" is a size.
            self.context_rules.setdefault(own[0], []).append(rule)

    def is_command(self, lemma: str, form: str) -> bool:
        return bool(self.section.command and re.search(self.section.command, f"{lemma} {form}"))

    def catenative_name(self, lemma: str, preposition: str, tense: str) -> str:
        """Name a verb's sense before another verb, which has this preposition and tense; or ""."""
        if tense not in ("", "gerund") or (tense and preposition):
            return ""
        link = GERUND if tense else preposition
        return self._catenatives.get(f"{lemma} {link}".strip(), "")

    def catenative(self, name: str) -> tuple[str, str]:
        """Return the verb for such a sense, and its preposition or GERUND."""
        verb, _, link = self.section.catenatives.get(name, "").partition(";")[0].partition(" ")
        return verb, link

    def without_article(self, text: str) -> str:
        first, _, rest = text.partition(" ")
        return rest if rest and self.determiners.get(first) in ARTICLES else text

    def uncontracted(self, words: list[str]) -> list[str]:
        """Write each contraction among some lower-case words as its parts: "del" as "de", "el"."""
        return [part for word in words for part in self.section.splits.get(word, word).split()]

    def function_word(
        self, name: str, *, feminine: bool = False, plural: bool = False, person: str = ""
    ) -> str:
        """Word a function word, given by its English name. Punctuation stays as it is."""
        if (forms := self._forms.get(name, [self.reflexive] if name == SELF else None)) is None:
            return next(iter(self.equivalents([name])), name)
        if len(forms) == len(PERSONS):
            return forms[PERSONS.index(person or ("3p" if plural else "3s"))]
        return forms[{1: 0, 2: plural, 4: 2 * plural + feminine}[len(forms)]]

    def can_word(self, name: str) -> bool:
        return (
            name in self._forms
            or name == SELF
            or not name[0].isalpha()
            or bool(self.equivalents([name]))
        )

    def person_of(self, auxiliary: str) -> str:
        """Return the person that a typed auxiliary shows, or "" if it shows none."""
        paradigms = self.section.function_words.get(self.function_words[auxiliary], "")
        for paradigm in paradigms.split(";"):
            forms = _written(paradigm)
            if len(forms) == len(PERSONS) and forms.count(auxiliary) == 1:
                return PERSONS[forms.index(auxiliary)]
        return ""

    def pronoun(self, name: str, case: int) -> str:
        forms = _written(self.section.pronouns[name])
        return forms[min(case, len(forms) - 1)]

    def equivalents(self, names: Sequence[str]) -> list[str]:
        """Return our prepositions for some English ones, the closest first."""
        distances = {
            own: min(2 * names.index(name) + ours.index(name) for name in ours if name in names)
            for own, ours in self.prepositions.items()
            if set(ours) & set(names)
        }
        return sorted(distances, key=distances.__getitem__)

    def has_ending(self, ending: str) -> bool:
        return ending in self._endings

    def regular(self, ending: str, word: str) -> str:
        """Apply the first of an ending's rules that matches."""
        for old, new in self._endings.get(ending, ()):
            if old.search(word):
                return old.sub(new, word, count=1)
        return word

    def all_regular(self, ending: str, word: str) -> list[str]:
        rules = self._endings.get(ending, [])
        return [old.sub(new, word, count=1) for old, new in rules if old.search(word)]

    def polish(self, text: str) -> str:
        """Contract and elide."""
        for old, new in self._rewrites if " " in text else ():
            if old.search(text):
                text = old.sub(new, text)
        return text


@cache
def grammar_of(lang: str) -> Grammar:
    return Grammar(lang)


@cache
def target_relations(
    relation: str, source: Grammar, target: Grammar, *, literally: bool = False
) -> dict[str, float]:
    """Return the relations that may stand for one in the other language, the usual one first.

    A preposition with a meaning of its own ("without", "before") becomes only its equivalents,
    and so does any that is taken `literally`.
    """
    kind, _, preposition = relation.partition(":")
    if kind in ("nsubj", "advmod"):
        return {relation: USUAL}
    group = "obl" if kind in ("vobj", "obl") else "nmod"
    names = source.prepositions.get(preposition, [])
    close = [f"{group}:{own}" for own in target.equivalents(names)][:3]
    noun_links = target.section.noun_links
    is_neutral = (not names or names[0] in NEUTRAL) and not literally
    is_loose = is_neutral or (names[:1] == ["to"] and not literally)
    if group == "obl":
        common = [*close, "vobj"] if is_loose else close
    elif kind == "amod":
        common = ["amod", *noun_links]
    elif relation in source.section.noun_links:
        common = [*noun_links, "amod"]
    else:
        common = [*close, *noun_links, "amod"] if is_loose else close
    others = [
        f"{group}:{own}"
        for own, meanings in target.prepositions.items()
        if is_neutral and (meanings[0] in NEUTRAL or meanings[0] == "to")
    ]
    weights = dict.fromkeys(common[:1], USUAL)
    for listed, weight in ((common, COMMON), (others, POSSIBLE)):
        weights |= {name: weight for name in listed if name not in weights}
    return weights


def usual_relation(relation: str, source: Grammar, target: Grammar) -> str:
    """Return the relation for a dependent that cannot be a compound's modifier or an adjective."""
    found = target_relations(relation, source, target)
    return next((name for name in found if family(name) not in ("amod", "compound")), relation)


def _written(forms: str) -> list[str]:
    """Forms after ";" are only read, "-" is silence and "_" a space."""
    return [form.strip("-").replace("_", " ") for form in forms.partition(";")[0].split()]


def _by_form(table: dict[str, str]) -> dict[str, str]:
    """Map each form, in lower case, to the first English name that has it."""
    names: dict[str, str] = {}
    for name, forms in table.items():
        for form in [] if name in WRITTEN_ONLY else _written(forms.lower().replace(";", " ")):
            names.setdefault(form, name)
    names.pop("", None)
    return names


def _rules(pairs: list[list[str]]) -> Rules:
    return [(re.compile(old), new) for old, new in pairs]
