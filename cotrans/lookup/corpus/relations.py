"""Which of a word's relations to show, in what order, and under what heading."""

from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from cotrans.errors import CotransError
from cotrans.lookup.checks import choice
from cotrans.lookup.corpus import Slot
from cotrans.model.pairs import ROLES
from cotrans.syntax.relations import FAMILIES, PLAIN_RELATIONS, family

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
G = TypeVar("G")


def heading(slot: Slot, word: str) -> str:
    kind, _, preposition = slot.relation.partition(":")
    if preposition and slot.role == "head":  # "depend on" has its preposition already.
        word = word.removesuffix(f" {preposition}")
    return HEADINGS[kind][ROLES.index(slot.role)].format(word=word, preposition=preposition)


def chosen_slots(totals: dict[Slot, int], relation: str | None, role: str | None) -> list[Slot]:
    """Return the slots asked for, fullest first. "nmod" stands for every nmod:PREP."""
    relation = (relation or "").strip().lower()
    roles = [choice("role", role, ROLES)] if role else ROLES
    if relation and family(relation) not in FAMILIES:
        raise CotransError(
            f"Unknown relation {relation[:40]!r}. Use {', '.join(PLAIN_RELATIONS)}, "
            "nmod:PREP or obl:PREP, or leave it out."
        )
    return [
        slot
        for slot in sorted(totals, key=lambda slot: (-totals[slot], slot))
        if slot.role in roles and relation in ("", slot.relation, family(slot.relation))
    ]


def first_groups(
    slots: list[Slot], limit: int | None, group_for: Callable[[Slot], G | None]
) -> tuple[list[G], bool]:
    """Return the first groups that are not empty, and whether there are more.

    The plain relations are then put first, always in one order.
    """
    filled = ((slot, group) for slot in slots if (group := group_for(slot)))
    shown = sorted(islice(filled, limit), key=lambda found: _place(found[0]))
    return [group for _, group in shown], next(filled, None) is not None


def _place(slot: Slot) -> int:
    if ":" in slot.relation:
        return 2 * len(FAMILIES)
    return 2 * FAMILIES.index(slot.relation) + ROLES.index(slot.role)
