"""Which of a word's relations to show, in what order, and under what heading."""

from cotrans.errors import CotransError
from cotrans.lookup.corpus import Slot, choice
from cotrans.model.pairs import ROLES

# By family: the heading when the word is the head, and when it is the dependent.
HEADINGS = {
    "amod": ("adjectives that modify {word}", "nouns modified by {word}"),
    "vobj": ("objects of {word}", "verbs with {word} as object"),
    "nsubj": ("subjects of {word}", "verbs with {word} as subject"),
    "compound": ("nouns that modify {word}", "nouns modified by {word}"),
    "advmod": ("adverbs that modify {word}", "words modified by {word}"),
    "nmod": ("{word} {preposition} …", "nouns + {preposition} {word}"),
    "obl": ("{word} {preposition} …", "verbs, adjectives + {preposition} {word}"),
}
_ORDER = list(HEADINGS)


def heading(slot: Slot, word: str) -> str:
    family, _, preposition = slot.relation.partition(":")
    return HEADINGS[family][ROLES.index(slot.role)].format(word=word, preposition=preposition)


def chosen_slots(totals: dict[Slot, int], relation: str | None, role: str | None) -> list[Slot]:
    """Return the slots asked for, fullest first. "nmod" stands for every nmod:PREP."""
    relation = (relation or "").strip().lower()
    roles = [choice("role", role, ROLES)] if role else ROLES
    if relation and relation.partition(":")[0] not in HEADINGS:
        raise CotransError(
            f"Unknown relation {relation[:40]!r}. Use amod, vobj, nsubj, compound, advmod, "
            "nmod:PREP or obl:PREP, or leave it out."
        )
    return [
        slot
        for slot in sorted(totals, key=lambda slot: (-totals[slot], slot))
        if slot.role in roles and relation in ("", slot.relation, slot.relation.partition(":")[0])
    ]


def in_reading_order(slots: list[Slot]) -> list[Slot]:
    """Put the plain relations first, always in one order. The rest keep theirs."""
    plain = [slot for slot in slots if ":" not in slot.relation]
    plain.sort(key=lambda slot: (_ORDER.index(slot.relation), ROLES.index(slot.role)))
    return plain + [slot for slot in slots if ":" in slot.relation]
