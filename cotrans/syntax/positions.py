"""What a token's neighbours say about it: all that a repair knows beside the token itself."""

import numpy as np

from cotrans.syntax.arrays import Array
from cotrans.syntax.lemmas import ABBREVIATED, BESIDE_NOUN, ELSEWHERE, MODIFIES_NOUN
from cotrans.syntax.triples import COMPOUND, MODIFIER

POSITION_BITS = 2
OTHER_FORM, PERIOD, ABBREVIATION = range(3)
OTHER_TAG, NOUN, VERB = range(3)


def form_kind(form: str, abbreviations: frozenset[str]) -> int:
    if form == ".":
        return PERIOD
    return ABBREVIATION if form.lower() in abbreviations else OTHER_FORM


def tag_kind(pos: str) -> int:
    return {"NOUN": NOUN, "VERB": VERB}.get(pos, OTHER_TAG)


def find_positions(
    *, form_kinds: Array, tag_kinds: Array, roles: Array, heads: Array, spaces: Array, starts: Array
) -> Array:
    """Return each token's position. `starts` has the sentences' borders, the rest a row a token."""
    is_noun, is_verb = tag_kinds == NOUN, tag_kinds == VERB
    is_modifier, is_compound = roles == MODIFIER, roles == COMPOUND
    has_next = np.ones(len(heads), np.bool_)
    has_next[starts[1:] - 1] = False
    before_noun = is_noun & np.roll(is_noun, -1) & has_next
    after_noun = np.roll(before_noun, 1)
    after_head = after_noun & (heads == np.arange(len(heads)) - 1)
    before_period = (np.roll(form_kinds, -1) == PERIOD) & has_next & ~spaces
    positions = np.full(len(heads), ELSEWHERE, np.int8)
    positions[before_noun | after_noun] = BESIDE_NOUN
    positions[(is_verb & is_modifier) | (after_head & (is_modifier | is_compound))] = MODIFIES_NOUN
    positions[before_period & (form_kinds == ABBREVIATION)] = ABBREVIATED
    return positions
