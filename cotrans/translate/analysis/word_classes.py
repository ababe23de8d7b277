"""The classes of a word that the corpus shows and no tag does: transitive, mass and animate."""

from cotrans.model.arrays import MISSING
from cotrans.model.pairs import HEAD
from cotrans.translate.analysis.morphology import Morphology, Reading

# A verb that has an object in this share of its occurrences seldom stands without one.
TRANSITIVE_SHARE = 0.55
# With this share, it takes one readily.
OPTIONAL_OBJECT_SHARE = 0.3
# As an object, a mass noun is bare and singular this many times as often as it has "a".
BARE_LEAD = 2
# As an object, a noun for people has the language's object marker in this share of cases.
MARKED_SHARE = 0.3
# A verb takes people if this share of its strongest objects have the marker.
PEOPLE_SHARE, STRONGEST = 0.15, 30


def is_transitive(verb: int, morphology: Morphology, share: float = TRANSITIVE_SHARE) -> bool:
    objects = morphology.model.slots.total(verb, "vobj", HEAD)
    return objects >= share * morphology.count(verb)


def takes_people(verb: int, morphology: Morphology) -> bool:
    """A language that marks no animate object cannot tell, and so leaves it possible."""
    if verb == MISSING or not morphology.grammar.object_marker:
        return True
    model = morphology.model
    nouns = model.slots.salient(verb, "vobj", HEAD, STRONGEST)
    rows = [model.pairs.find(verb, int(noun), "vobj") for noun in nouns]
    marked = sum(model.examples.morphosyntax(row, MISSING).marked for row in rows)
    return marked >= PEOPLE_SHARE * len(rows)


def is_mass(noun: Reading, morphology: Morphology) -> bool:
    habits = morphology.model.morphosyntax(MISSING, noun.id, "vobj")
    bare = 1 - habits.definite - habits.indefinite - habits.plural
    return noun.id != MISSING and bare > BARE_LEAD * habits.indefinite


def is_animate(noun: int, morphology: Morphology) -> bool:
    """Only a language that marks animate objects can tell."""
    return morphology.model.morphosyntax(MISSING, noun, "vobj").marked >= MARKED_SHARE
