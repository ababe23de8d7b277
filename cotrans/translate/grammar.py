"""A language's `translate` section: its function words, word order and regular endings."""

import re
from collections.abc import Sequence
from functools import cache

from cotrans.languages import describe
from cotrans.translate.phrase import family

Rules = list[tuple[re.Pattern[str], str]]
# How readily a relation stands for another: the usual one, a common change, any other.
USUAL, COMMON, POSSIBLE = 1.0, 0.4, 0.1


class Grammar:
    """docs/translate.md explains the keys."""

    def __init__(self, lang: str) -> None:
        described = describe(lang)
        section, syntax = described["translate"], described["syntax"]
        self.name: str = described["language"]["name"]
        self.agent = f"obl:{described['language']['agent_preposition']}"
        self.modifiers_first: bool = section.get("modifiers_first", False)
        self.bare_subjects: bool = section.get("bare_subjects", False)
        self.noun_links: list[str] = section["noun_links"]
        self.infinitive_marker: str = section.get("infinitive_marker", "")
        self.possessive: str = section.get("possessive", "")
        self.reflexive: str = section.get("reflexive", "")
        self.also_content = frozenset(section.get("also_content", "").split())
        self.particles = frozenset(syntax.get("particles", []))
        self.object_marker: str = next(iter(syntax.get("object_markers", [])), "")
        self.splits = {form: parts.split() for form, parts in section.get("splits", {}).items()}
        self.prepositions = {own: names.split() for own, names in section["prepositions"].items()}
        self._forms: dict[str, str] = section["determiners"] | section["function_words"]
        self.determiners = _by_form(section["determiners"])
        self.function_words = _by_form(section["function_words"])
        self._endings = {name: _rules(rules) for name, rules in section["endings"].items()}
        self.agreement = "feminine" in self._endings
        self._rewrites = _rules(section.get("rewrites", []))

    def function_word(self, name: str, *, feminine: bool = False, plural: bool = False) -> str:
        """Word an English function word. A numeral in digits stays, and "-" is silence."""
        if name.isdigit():
            return name
        if name not in self._forms:
            return next(iter(self.equivalents([name])), "")
        forms = self._forms[name].partition(";")[0].split()
        place = {1: 0, 2: plural, 4: 2 * plural + feminine}[len(forms)]
        return forms[place].strip("-").replace("_", " ")

    def equivalents(self, names: Sequence[str]) -> list[str]:
        """Return our prepositions for some English ones, the closest first."""
        distances = {
            own: min(2 * names.index(name) + ours.index(name) for name in ours if name in names)
            for own, ours in self.prepositions.items()
            if set(ours) & set(names)
        }
        return sorted(distances, key=distances.__getitem__)

    def regular(self, ending: str, word: str) -> str:
        """Apply the first of an ending's rules that matches."""
        return next(iter(self.all_regular(ending, word)), word)

    def all_regular(self, ending: str, word: str) -> list[str]:
        rules = self._endings.get(ending, [])
        return [old.sub(new, word, count=1) for old, new in rules if old.search(word)]

    def polish(self, text: str) -> str:
        """Contract and elide."""
        for old, new in self._rewrites:
            text = old.sub(new, text)
        return text


@cache
def grammar_of(lang: str) -> Grammar:
    return Grammar(lang)


@cache
def target_relations(relation: str, source: Grammar, target: Grammar) -> dict[str, float]:
    """Return the relations that may stand for one in the other language, the usual one first."""
    kind, _, preposition = relation.partition(":")
    if kind in ("nsubj", "advmod"):
        return {relation: USUAL}
    group = "obl" if kind in ("vobj", "obl") else "nmod"
    close = [
        f"{group}:{own}" for own in target.equivalents(source.prepositions.get(preposition, []))
    ]
    if group == "obl":
        common = [*close[:3], "vobj"]
    elif kind == "amod":
        common = ["amod", *target.noun_links]
    else:
        first = [] if relation in source.noun_links else close[:3]
        common = [*first, *target.noun_links, "amod"]
    others = [] if family(relation) == "amod" else [f"{group}:{own}" for own in target.prepositions]
    weights = {common[0]: USUAL}
    for names, weight in ((common, COMMON), (others, POSSIBLE)):
        weights |= {name: weight for name in names if name not in weights}
    return weights


def _by_form(table: dict[str, str]) -> dict[str, str]:
    """Map each form to the first English name that has it. Forms after ";" are only read."""
    names: dict[str, str] = {}
    for name, forms in table.items():
        for form in forms.replace(";", " ").split():
            names.setdefault(form, name)
    return names


def _rules(pairs: list[list[str]]) -> Rules:
    return [(re.compile(old), new) for old, new in pairs]
