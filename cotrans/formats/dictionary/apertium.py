"""Read the content words of an Apertium bilingual dictionary."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cotrans.formats.dictionary.entry import DictionaryEntry
from cotrans.formats.text import tidy_line
from cotrans.languages.description import section

_POS = {
    "n": "NOUN",
    "np": "PROPN",
    "adj": "ADJ",
    "adv": "ADV",
    "preadv": "ADV",
    "ij": "INTJ",
} | dict.fromkeys(("vblex", "vbser", "vbhaver", "vbmod"), "VERB")
# With one of these, a verb's lemma stands for one of its forms: "winning" is not "ganar".
_VERB_FORMS = {"pp", "ger", "pprs"}
_NOTHING = "(?!)"


class Side(NamedTuple):
    """One language's half of an entry."""

    lemma: str
    tags: tuple[str, ...]
    invariable: str
    """The lemma's last words, if the entry marks them as not inflecting."""

    @property
    def pos(self) -> str:
        return _POS.get(self.tags[0], "") if self.tags else ""

    @property
    def is_feminine_noun(self) -> bool:
        return self.pos == "NOUN" and "f" in self.tags and "acr" not in self.tags


Pair = tuple[Side, Side]


def read_pairs(root: Element) -> list[Pair]:
    """Return the left and right side of each entry."""
    entries = (entry for entry in root.iterfind("section/e") if entry.get("i") != "yes")
    return [(_side(e, "l"), _side(e, "r")) for e in entries if e.find("re") is None]


def spelled_entries(pairs: Sequence[Pair], left: str, right: str) -> Iterator[DictionaryEntry]:
    """Yield content words from `left` to `right`, whichever direction they are marked for."""
    sources = _spellings(pairs, left, right)
    targets = _spellings([(second, first) for first, second in pairs], right, left)
    for (first, second), source, target in zip(pairs, sources, targets, strict=True):
        if not (source and target and first.pos and second.pos):
            continue
        if first.pos == second.pos:
            yield DictionaryEntry(source, target, first.pos)
        elif not _VERB_FORMS & {*first.tags, *second.tags}:
            yield DictionaryEntry(source, target, "")


def _spellings(pairs: Sequence[Pair], lang: str, other_lang: str) -> Iterator[str | None]:
    """Spell each pair's first side, or yield None where that cannot be done safely.

    Apertium lists "hermana" as "hermano" with a feminine tag. Some tags are mistakes, so a noun is
    respelt only if its translation names a female, or other entries show that it inflects.
    """
    female = section(other_lang, "dictionary").get("female_nouns", _NOTHING)
    nouns = [(side, other) for side, other in pairs if side.pos == "NOUN"]
    not_only_feminine = {(side.lemma, other.lemma) for side, other in nouns if "f" not in side.tags}
    inflecting = {
        side.lemma
        for side, _ in pairs
        if side.pos in ("NOUN", "ADJ") and not {"m", "f", "mf"} & {*side.tags}
    }
    for side, other in pairs:
        if not side.is_feminine_noun or (side.lemma, other.lemma) in not_only_feminine:
            yield side.lemma
        elif (feminine := _feminine(side, lang)) == side.lemma:
            yield feminine
        else:
            is_sure = side.lemma in inflecting or re.search(female, other.lemma.lower())
            yield feminine if is_sure else None


def _feminine(side: Side, lang: str) -> str | None:
    """Return a noun's feminine form by the language's rules, or None if several words inflect."""
    rules = section(lang, "dictionary")
    head, space, rest = side.lemma.partition(" ")
    if not re.search(rules.get("feminine_nouns", _NOTHING), head.lower()):
        for ending, replacement in rules.get("feminine_endings", ()):
            if re.search(ending, head):
                feminine = re.sub(ending, replacement, head) + space + rest
                return feminine if rest == side.invariable else None
    return side.lemma


def _side(entry: Element, name: str) -> Side:
    found = (child if child.tag == "i" else child.find(name) for child in entry)
    parts = [part for part in found if part is not None]
    for part in parts:
        for blank in (*part.iter("b"), *part.iter("j")):
            blank.text = " "
    tags = [tag.get("n", "") for part in parts for tag in part.iter("s")]
    # An alternative for lexical selection often keeps the gender of the entry it was copied from.
    if entry.get("slr" if name == "r" else "srl") and entry.get("r"):
        tags = [tag for tag in tags if tag != "f"]
    groups = [group for part in parts for group in part.iter("g")]
    return Side(_text(parts), tuple(tags), _text(groups))


def _text(elements: Sequence[Element]) -> str:
    return tidy_line("".join(text for element in elements for text in element.itertext()))
