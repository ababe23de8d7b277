"""A phrase in either language: its content words in a tree, with what is said of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cotrans.model.arrays import MISSING

ROOT = -1
# The relation of a word that is joined to its head in a way that the corpus does not count.
LOOSE = ""
NOUNS = ("NOUN", "PROPN")


@dataclass(slots=True)
class Word:
    """Function words are held by their English names, which every language's grammar maps."""

    id: int
    lemma: str
    pos: str
    features: Mapping[str, str] = field(default_factory=dict)
    head: int = ROOT  # a place in the phrase
    relation: str = LOOSE
    determiners: tuple[str, ...] = ()
    before: tuple[str, ...] = ()  # conjunctions, auxiliaries, and a loose word's preposition
    typed: str = ""
    given: "Given | None" = None

    @property
    def plural(self) -> bool:
        return self.features.get("Number") == "Plur"

    def unnamed(self) -> "Word":
        """Copy the word without its id; `dataclasses.replace` is ten times as slow."""
        placing = self.head, self.relation, self.determiners, self.before
        return Word(MISSING, self.lemma, self.pos, self.features, *placing, self.typed, self.given)


@dataclass(frozen=True, slots=True)
class Given:
    """A translation that is not ours to choose. `words` is its reading, if it has one."""

    text: str
    origin: str
    words: tuple[Word, ...] = ()
    inflects: bool = True


Phrase = list[Word]


class UnreadableError(Exception):
    """An expression that gets a message in place of candidates."""

    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        super().__init__(message)
        self.suggestions = suggestions or []


def root_of(phrase: Phrase | tuple[Word, ...]) -> int:
    return next(place for place, word in enumerate(phrase) if word.head == ROOT)


def top_dependent(phrase: Phrase | tuple[Word, ...]) -> Word | None:
    """Return the root's object, or else its complement, modifier or subject."""
    root = root_of(phrase)
    order = ("vobj", "obl", "nmod", "compound", "amod", "advmod", "nsubj")
    linked = [word for word in phrase if word.head == root and word.relation]
    return min(linked, key=lambda word: order.index(family(word.relation)), default=None)


def is_passive(verb: Word) -> bool:
    return not {"is", "was", "been"}.isdisjoint(verb.before)


def family(relation: str) -> str:
    return relation.partition(":")[0]
