"""A dictionary entry, and the names that dictionaries give to parts of speech."""

import unicodedata
from typing import NamedTuple

_POS_NAMES = {
    "NOUN": "n nn nm nf s sust sustantivo nombre nom subst substantivo sostantivo",
    "PROPN": "np pn nnp propernoun name",
    "VERB": "v vb vt vi vti vtr vblex verbo verbe",
    "ADJ": "a j jj adjective adjetivo adjectif aggettivo agg",
    "ADV": "r rb adverb adverbio advérbio adverbe avverbio avv",
    "ADP": "prep pr preposition preposición",
    "PRON": "prn pron pronoun pronombre",
    "DET": "art article determiner",
    "CCONJ": "conj conjunction conjunción",
    "INTJ": "ij int interj interjection",
    "NUM": "numeral",
}
_POS = {name: tag for tag, names in _POS_NAMES.items() for name in (tag.lower(), *names.split())}


class DictionaryEntry(NamedTuple):
    """Either side may be several words. `pos` is a Universal Dependencies tag, or ""."""

    source: str
    target: str
    pos: str

    def reversed(self) -> "DictionaryEntry":
        return DictionaryEntry(self.target, self.source, self.pos)


def universal_pos(name: str) -> str:
    """Return the tag for a name such as "n." or "sustantivo", or "" for an unknown one."""
    return _POS.get(
        unicodedata.normalize("NFKC", name).lower().replace(" ", "").replace(".", ""), ""
    )
