"""A target term that a source word may become, and what is known of the two."""

from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.phrase import NOT, SELF, LexicalUnit, Pin, Word

# Why an option may mean what its word means. docs/translate.md explains them.
KINDS = (
    "glossary",
    "dictionary",
    "induced",
    "derivation",
    "cognate",
    "copy",
    "collocation",
    "compound",
    "usage",
)


class Lexical(NamedTuple):
    """What the dictionary, the induced lexicon and the spelling say of a word and an option."""

    listed: float = 0.0  # by how many dictionaries
    same_class: float = 0.0  # it is listed under the word's part of speech
    place: float = 0.0  # the log of its place in the word's entry
    derived: float = 0.0  # the trust in the translation that it derives from
    back_entries: float = 0.0  # the log of the number of words that it translates
    back_place: float = 0.0
    confidence: float = 0.0
    back_elsewhere: float = 0.0  # the confidence of its best other back-translation
    pivot: float = 0.0  # the number of the word's synonyms that it translates
    contrast: float = 0.0  # how often it is coordinated with the word's translations
    spelling: float = 0.0
    trust: float = 0.0  # a rough sum of all this, to prune by


class Option(NamedTuple):
    term: LexicalUnit
    kind: str
    lexical: Lexical = Lexical()
    as_typed: bool = False  # it translates the typed form, so it needs no number or degree
    rival: int = MISSING  # the other source word that it translates best


class Query(NamedTuple):
    """All that a word's options depend on."""

    id: int
    lemma: str
    pos: str
    form: str = ""  # the typed form, if it is inflected
    is_modifier: bool = False  # it may change between noun and adjective
    name: str = ""  # its text, if it may be copied
    reflexive: bool = False
    is_counted: bool = False  # a number or "many" stands before it
    is_graded: bool = False
    pinned: tuple[Pin, ...] = ()
    is_negated: bool = False
    is_verbal: bool = False
    catenative: str = ""
    converse: str = ""

    @classmethod
    def of(cls, word: Word, is_modifier: bool) -> "Query":
        is_marked = word.plural or word.spelling != word.lemma.lower()
        form = word.spelling if is_marked and word.pos != "VERB" else ""
        keeps_case = not word.typed.islower() and (not word.typed.isupper() or word.id == MISSING)
        name = (word.typed if keeps_case else word.lemma) if word.is_name else ""
        reflexive = SELF in word.before or word.features.get("Clitic") == SELF
        return cls(
            word.id,
            word.lemma,
            word.pos,
            form,
            is_modifier,
            name,
            reflexive,
            word.is_counted,
            word.is_graded,
            word.pinned,
            word.pos == "ADJ" and NOT in word.before,
            word.is_verbal,
            word.catenative,
            word.converse,
        )
