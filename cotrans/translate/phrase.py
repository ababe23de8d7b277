"""A source phrase as a dependency tree over its content words, with their function words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.syntax.relations import FAMILIES, family

ROOT = -1
NOUNS = ("NOUN", "PROPN")
# Relations that the corpus does not count: any other link, a conjunct, a quantity ("two days"),
# and a number that names its head ("page 12").
LOOSE, CONJUNCT, QUANTITY, LABEL = "", "conj", "nummod", "label"
AMOD, COMPOUND, NMOD = map(FAMILIES.index, ("amod", "compound", "nmod"))
VOBJ, OBL, NSUBJ, ADVMOD = map(FAMILIES.index, ("vobj", "obl", "nsubj", "advmod"))
NOUN_MODIFIERS = ("amod", "compound", "nmod")
# Function words by their English names. SELF is the reflexive pronoun.
SELF, NOT = "self", "not"
CONJUNCTIONS = frozenset(["and", "or", "but", "nor", ",", "/", "&"])
RELATIVES = frozenset(["who", "which"])
MODALS = frozenset(
    ["will", "would", "can", "could", "must", "should", "have_to", "had_to", "tend_to", "used_to"]
)
# These say when something holds, and do not part a subject from its predicate.
ADVERBS = frozenset(["again", "anymore", "yet", "either"])
PERFECTS = frozenset(["has", "has_just", "had"])
COPULAS = frozenset(["is", "was", "be", "been", "being"])
# Like a copula, these join a subject to a noun: "it has to do with money".
LINKS = frozenset(["has_age", "has_to_do_with"])
AUXILIARIES = MODALS | PERFECTS | COPULAS | LINKS | {"do", "did"}
FINITE = ("present", "past", "future", "conditional")
ARTICLES = frozenset(["the", "a"])
DEFINITE = frozenset(["the", "my", "your", "his", "her", "its", "our", "their"])
BOUNDS = frozenset(["more_than", "less_than", "at_least", "at_most", "up_to", "approximately"])
SUBJECT_PRONOUNS = {"1s": "I", "2s": "you", "1p": "we", "3p": "they"}
PRONOUN_PERSONS = {name: person for person, name in SUBJECT_PRONOUNS.items()}
PRONOUN_PERSONS |= {"myself": "1s", "yourself": "2s", "ourselves": "1p", "themselves": "3p"}
# These pronouns stand where a noun does. Under a negation, English has the second of each pair.
NEGATIVES = {"nothing": "anything", "nobody": "anybody"}
INDEFINITES = frozenset(
    [*NEGATIVES, *NEGATIVES.values(), "something", "somebody", "everything", "everybody"]
)
HUMAN_INDEFINITES = frozenset(["nobody", "anybody", "somebody", "everybody"])
REFLEXIVES = frozenset(
    ["myself", "yourself", "himself", "herself", "itself", "ourselves", "themselves"]
)
DEGREES = {"more": "Cmp", "most": "Sup"}
_TOP_ORDER = ("vobj", "obl", "nmod", "compound", "amod", "advmod", "nsubj")


class Literal(NamedTuple):
    """A word whose translation follows by rule.

    `kind` is "digits", "spelt" (a number in words), "ordinal", "date", "pronoun", "function" or
    "symbol". `value` is a number in words, or the scale that follows digits ("5 billion").
    """

    kind: str
    text: str
    value: int = 0


class LexicalUnit(NamedTuple):
    """A word or a fixed expression of either language, as a dictionary would cite it."""

    text: str
    pos: str
    id: int  # of its head word, or MISSING
    lemma: str  # of its head word
    head: int = 0  # a place in text.split()
    agreeing: tuple[int, ...] = ()  # the places of the head's adjectives
    ids: tuple[int, ...] = ()  # of all its content words
    row: int = MISSING  # of its head's dependency, among the corpus's pairs
    dependent: str | None = None  # the lemma at the other end of that dependency
    plural: bool = False
    reflexive: bool = False
    is_participle: bool = False
    base: int = MISSING  # the word whose gender and inflection a prefixed word has


class Pin(NamedTuple):
    """A glossary's translation. `as_typed`: its term has the typed number and tense."""

    text: str
    pos: str
    as_typed: bool
    plural: bool  # the saved term is


@dataclass(slots=True)
class Word:
    """A content word, or several that are translated as one.

    Function words are held by their English names, which every language's grammar maps.
    """

    id: int
    lemma: str
    pos: str
    features: Mapping[str, str] = field(default_factory=dict)
    head: int = ROOT  # a place in the phrase
    relation: str = LOOSE
    determiners: tuple[str, ...] = ()
    before: tuple[str, ...] = ()  # conjunctions, auxiliaries, negation, a loose preposition
    typed: str = ""
    spelling: str = ""  # `typed` in lower case, with any accent restored
    markers: tuple[str, ...] = ()  # its function words, as typed
    literal: Literal | None = None
    is_name: bool = False  # it may be copied, and only a dictionary may translate it
    pinned: tuple[Pin, ...] = ()  # if there are any, no other translation may be used
    possessor: bool = False
    wide: bool = False  # it modifies its head's conjuncts too
    person: str = ""  # of a verb, as in "1p"
    is_counted: bool = False  # a number or "many" stands before it
    is_verbal: bool = False  # an adjective that is its verb's participle: "offer withdrawn"
    catenative: str = ""  # its name among the verbs that take another verb: "start working"
    converse: str = ""  # the target's verb, if its subject is this one's object: "gustar", "like"
    parts: tuple["Word", ...] = ()  # the head and the dependent, if one word is sought for both

    @property
    def plural(self) -> bool:
        return self.features.get("Number") == "Plur"

    @property
    def is_graded(self) -> bool:
        """It is typed as a comparative or superlative of its lemma."""
        return self.features.get("Degree") in ("Cmp", "Sup") and self.spelling != self.lemma

    def silence(self) -> None:
        """Leave a pronoun unworded, because its verb or another word says the same."""
        self.pos, self.lemma, self.literal = "X", SELF, Literal("function", SELF)


Phrase = list[Word]


class Analysis(NamedTuple):
    """One way to read an expression."""

    phrase: Phrase
    entries: int = 0  # dictionary entries of several words that it treats as one word
    beside_entry: bool = False  # it is word for word, and an entry covers the whole
    behind: float = 0.0  # the log-odds by which the parser prefers another tree


class UnreadableError(Exception):
    """An expression that gets a message in place of candidates."""

    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or []


def root_of(phrase: Phrase) -> int:
    return [word.head for word in phrase].index(ROOT)


def top_dependent(phrase: Phrase) -> int | None:
    """Return the place of the root's object, or else of its complement, modifier or subject."""
    root = root_of(phrase)
    ranked = [
        (_TOP_ORDER.index(family(word.relation)), abs(place - root), place)
        for place, word in enumerate(phrase)
        if word.head == root and is_counted(word.relation) and not word.literal
    ]
    return min(ranked)[2] if ranked else None


@lru_cache(1000)
def is_counted(relation: str) -> bool:
    return family(relation) in FAMILIES


def is_personal_pronoun(pos: str, lemma: str) -> bool:
    return pos == "PRON" and lemma not in INDEFINITES


def word_class(pos: str) -> str:
    """Taggers and dictionaries disagree on which nouns are proper, so both are one class."""
    return "NOUN" if pos == "PROPN" else pos


def ranked_relation(phrase: Phrase, word: Word) -> str:
    """Return a word's relation as the corpus counts it: a passive's subject is an object."""
    is_passive = word.relation == "nsubj" and is_passive_verb(phrase[word.head])
    return "vobj" if is_passive else word.relation


def is_passive_verb(verb: Word) -> bool:
    auxiliaries = [name for name in verb.before if name in AUXILIARIES]
    return verb.features.get("Form") == "participle" and bool(
        COPULAS.intersection(auxiliaries[-1:])
    )


def tense_of(features: Mapping[str, str]) -> str:
    """Name a verb's form in terms that all our languages share; "" is the infinitive."""
    kind, tense = features.get("VerbForm"), features.get("Tense")
    if kind == "Ger" or (kind == "Part" and tense == "Pres"):
        return "gerund"
    if kind != "Fin":
        return "participle" if kind == "Part" else ""
    if features.get("Mood") in ("Cnd", "Imp"):
        return "conditional" if features["Mood"] == "Cnd" else ""
    return {"Past": "past", "Imp": "past", "Fut": "future"}.get(tense or "", "present")
