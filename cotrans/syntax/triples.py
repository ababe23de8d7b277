"""Read (relation, head, dependent) triples off dependency trees, in either label scheme."""

from typing import NamedTuple

import numpy as np

from cotrans.syntax import lexicon as lex
from cotrans.syntax.arrays import Array
from cotrans.syntax.jit import compiled, helper

# What a label says of its token. Universal Dependencies and spaCy's English labels both map here.
(
    OTHER, MODIFIER, OBJECT, SUBJECT, PASSIVE_SUBJECT, COMPOUND, NOMINAL, APPOSITION, ADVERBIAL,
    CONJUNCT, CASE, FIXED, PREPOSITION_OBJECT, DETERMINER, PARTICLE, AUXILIARY, PASSIVE_MARK,
) = range(17)  # fmt: skip

_ROLES = {
    "amod": MODIFIER,
    "obj": OBJECT,
    "dobj": OBJECT,
    "nsubj": SUBJECT,
    "nsubj:pass": PASSIVE_SUBJECT,
    "nsubjpass": PASSIVE_SUBJECT,
    "compound": COMPOUND,
    "flat": COMPOUND,
    "nmod": NOMINAL,
    "obl": NOMINAL,
    "iobj": NOMINAL,
    "nmod:poss": OTHER,
    "appos": APPOSITION,
    "advmod": ADVERBIAL,
    "conj": CONJUNCT,
    "case": CASE,
    "fixed": FIXED,
    "pobj": PREPOSITION_OBJECT,
    "det": DETERMINER,
    "prt": PARTICLE,
    "compound:prt": PARTICLE,
    "aux": AUXILIARY,
    "aux:pass": PASSIVE_MARK,
    "expl:pass": PASSIVE_MARK,
}

# Places in `relations.relation_names`.
AMOD, VOBJ, NSUBJ, NOUN_COMPOUND, ADVMOD, FIRST_PREPOSITIONAL = range(6)
NONE = -1
# In place of a token's preposition when that has several words, as "a través de".
COMPLEX = -2
ANY_NOUN = lex.NOUN | lex.PROPER
# What its dependents show of a verb.
HAS_OBJECT, IS_PASSIVE, IS_REFLEXIVE = 1, 2, 4


class Tokens(NamedTuple):
    """One entry a token in each array."""

    heads: Array
    roles: Array
    traits: Array
    prepositions: Array  # the token's number in the language's list, if it is one
    spaces: Array


class Attached(NamedTuple):
    """For each token, the index of its function word of each kind, or NONE."""

    case: Array
    article: Array
    particle: Array
    verb_facts: Array


def role_of(label: str) -> int:
    return _ROLES.get(label, _ROLES.get(label.partition(":")[0], OTHER))


def find_triples(tokens: Tokens) -> tuple[Array, Attached]:
    """Return rows of (relation, head, dependent) in the order of their dependents."""
    size = len(tokens.heads)
    case, article, particle = np.full((3, size), NONE, np.int32)
    attached = Attached(case, article, particle, np.zeros(size, np.int32))
    _attach_function_words(tokens, attached)
    relations, governors = np.full((2, size), NONE, np.int32)
    _relate(tokens, attached, relations, governors)
    dependents = np.flatnonzero(relations != NONE).astype(np.int32)
    return np.column_stack([relations[dependents], governors[dependents], dependents]), attached


@compiled
def _attach_function_words(tokens: Tokens, attached: Attached) -> None:
    heads, roles, traits, _, _ = tokens
    case, article, particle, verb_facts = attached
    for token in range(len(heads)):
        head, role = heads[token], roles[token]
        if role == CASE and token < head:
            case[head] = token if case[head] == NONE else COMPLEX
        elif role == FIXED and roles[head] == CASE:
            case[heads[head]] = COMPLEX
        elif role == PREPOSITION_OBJECT:
            case[token] = head
        elif role == DETERMINER and traits[token] & lex.ARTICLE and token < head:
            article[head] = token
        elif role == PARTICLE and traits[token] & lex.PARTICLE and traits[head] & lex.VERB:
            if particle[head] == NONE and token > head:
                particle[head] = token
        elif role == PASSIVE_MARK or (
            role == AUXILIARY
            and traits[token] & lex.PASSIVE_AUXILIARY
            and traits[head] & lex.PARTICIPLE
        ):
            verb_facts[head] |= IS_PASSIVE
        if traits[token] & lex.REFLEXIVE:
            verb_facts[head] |= IS_REFLEXIVE
        elif role == OBJECT and case[token] == NONE and traits[token] & ANY_NOUN:
            verb_facts[head] |= HAS_OBJECT


@compiled
def _relate(tokens: Tokens, attached: Attached, relations: Array, governors: Array) -> None:
    heads, roles, traits, prepositions, spaces = tokens
    for token in range(len(heads)):
        head, role, case = heads[token], roles[token], attached.case[token]
        if role == CONJUNCT and head < token:
            if case == NONE and _shares(relations[head], traits[head], traits[token]):
                relations[token], governors[token] = relations[head], governors[head]
            continue
        if role == PREPOSITION_OBJECT:
            head = heads[head]
        if head == token or case == COMPLEX:
            continue
        # In "long-term plan", "term" alone says nothing of "plan".
        hyphenated = token > 1 and traits[token - 1] & lex.HYPHEN and not spaces[token - 1]
        if hyphenated and not spaces[token - 2] and head > token:
            continue
        governors[token] = head
        facts = attached.verb_facts[head]
        if case == NONE:
            relations[token] = _bare(role, traits[head], traits[token], facts, token - head)
        elif traits[token] & ANY_NOUN and prepositions[case] != NONE:
            if role == OBJECT and _marks_object(traits[case], traits[head], facts):
                relations[token] = VOBJ
            else:
                relations[token] = _prepositional(
                    role, traits[head], prepositions[case], token - head
                )


@helper
def _shares(relation: int, first: int, second: int) -> bool:
    """Coordinated adjectives share their noun, and coordinated nouns of one kind their verb."""
    if relation == AMOD:
        return second & lex.ADJECTIVE != 0
    return VOBJ <= relation <= NSUBJ and first & second & ANY_NOUN != 0


@helper
def _bare(role: int, head: int, dependent: int, verb_facts: int, distance: int) -> int:
    """Name the relation of a dependent with no preposition, from the two words' traits."""
    if role == ADVERBIAL:
        modifiable = head & (lex.VERB | lex.ADJECTIVE | lex.ADVERB)
        return ADVMOD if modifiable and dependent & lex.ADVERB else NONE
    if head & lex.VERB and dependent & ANY_NOUN:
        if role == SUBJECT:
            return VOBJ if verb_facts & IS_PASSIVE and not verb_facts & HAS_OBJECT else NSUBJ
        # Spanish trees join a light verb and its noun ("tener lugar") as a compound.
        if role in (OBJECT, PASSIVE_SUBJECT) or (role == COMPOUND and distance > 0):
            return VOBJ
    elif head & ANY_NOUN:
        if role in (MODIFIER, COMPOUND):
            if dependent & lex.ADJECTIVE:
                return AMOD
            return NOUN_COMPOUND if dependent & ANY_NOUN else NONE
        if role in (APPOSITION, NOMINAL) and distance == 1:
            return NOUN_COMPOUND if head & dependent & lex.NOUN else NONE
    return NONE


@helper
def _marks_object(preposition: int, head: int, verb_facts: int) -> bool:
    """Tell the personal "a" from that of an indirect object or of a verb that governs it."""
    takes_object = head & lex.VERB != 0 and head & lex.GOVERNS_MARKER == 0 and verb_facts == 0
    return takes_object and preposition & lex.OBJECT_MARKER != 0


@helper
def _prepositional(role: int, head: int, preposition: int, distance: int) -> int:
    if role not in (NOMINAL, PREPOSITION_OBJECT, OBJECT, COMPOUND):
        return NONE
    if head & ANY_NOUN and distance > 0:
        return FIRST_PREPOSITIONAL + 2 * preposition
    if head & (lex.VERB | lex.ADJECTIVE):
        return FIRST_PREPOSITIONAL + 2 * preposition + 1
    return NONE
