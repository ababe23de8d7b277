"""Group segments into content words, each with the function words that belong to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import Reading
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.tokenizer import Token
from cotrans.translate.grammar import PERSONS, Grammar
from cotrans.translate.phrase import (
    ARTICLES,
    AUXILIARIES,
    DEFINITE,
    MODALS,
    NOT,
    PRONOUN_PERSONS,
    SELF,
    Literal,
)

MOST_GROUPINGS = 8
CONTENT, FUNCTION, PRONOUN = range(3)
# Logs of chances, as a tree's score is.
FUNCTION_COST, STRANDED_COST = -1.0, -9.0


@dataclass(slots=True)
class Unit:
    segment: Segment
    preposition: str = ""
    determiners: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()  # function words that follow its phrase: "ago"
    markers: tuple[str, ...] = ()
    postposition: str = ""  # a preposition that follows it in effect: "'s", "-free"
    person: str = ""  # as its auxiliary shows it
    bound: bool = False  # a hyphen joins it to the unit before


class Grouping(NamedTuple):
    units: list[Unit]
    score: float


def groupings(segments: list[Segment], tokens: list[Token], grammar: Grammar) -> Iterator[Grouping]:
    """Yield the ways to take words such as "can" and "her", which have several roles."""
    roles = [_roles(segment, segment is segments[-1], grammar) for segment in segments]
    for chosen in islice(product(*roles), MOST_GROUPINGS):
        yield _grouping(segments, chosen, tokens, grammar)


def _roles(segment: Segment, is_last: bool, grammar: Grammar) -> list[int]:
    word = segment.function
    if not word:
        return [CONTENT]
    roles = [PRONOUN] if word in grammar.pronouns else []
    if word in grammar.functions or not roles:
        roles.insert(0, FUNCTION)
    may_be_content = word in grammar.also_content or (is_last and roles == [FUNCTION])
    return [*roles, CONTENT] if segment.readings and may_be_content else roles


def _grouping(
    segments: list[Segment], roles: Sequence[int], tokens: list[Token], grammar: Grammar
) -> Grouping:
    units: list[Unit] = []
    held: list[Segment] = []
    for segment, role in zip(segments, roles, strict=True):
        token = tokens[segment.start]
        postposition = grammar.section.postpositions.get(segment.text.lower())
        is_read_by_rule = segment.function.startswith("<")  # The "'s" of "it's".
        if postposition and units and not (held or is_read_by_rule) and token.glue != " ":
            units[-1].postposition = postposition
            units[-1].markers += (segment.text,)
        elif units and not held and (name := _name(segment.function, grammar)) in grammar.postposed:
            units[-1].after += (name,)
            units[-1].markers += (segment.text,)
        elif role == FUNCTION:
            held.append(segment)
        elif role == PRONOUN and not units and _is_inverted(held, segment, segments, grammar):
            units.append(Unit(_as_pronoun(segment, grammar)))
        else:
            unit = Unit(_as_pronoun(segment, grammar) if role == PRONOUN else segment)
            unit.bound = bool(units) and tokens[(held or [segment])[0].start].glue == "-"
            for function in held:
                _attach(unit, function, grammar)
            units.append(unit)
            held = []
    stranded = [_as_literal(segment, grammar) for segment in held]
    faults = sum(segment.text.isalpha() for segment in held) + sum(
        _faults(first, role, second, tokens, grammar)
        for (first, second), role in zip(pairwise(segments), roles, strict=False)
    )
    score = FUNCTION_COST * roles.count(FUNCTION) + STRANDED_COST * faults
    return Grouping([*units, *map(Unit, stranded)], score)


def _is_inverted(
    held: list[Segment], pronoun: Segment, segments: list[Segment], grammar: Grammar
) -> bool:
    """In "can I pay?", the auxiliary belongs to the verb after the subject."""
    names = {grammar.function_words.get(each.function) for each in held} - {NOT}
    is_subject = pronoun.function in grammar.subject_pronouns
    is_question = grammar.modifiers_first and (segments[-1].text == "?" or names <= MODALS)
    has_verb = any(each.readings for each in segments if each.start > pronoun.start)
    return bool(names) and names <= AUXILIARIES and is_subject and is_question and has_verb


def _faults(
    first: Segment, role: int, second: Segment, tokens: list[Token], grammar: Grammar
) -> int:
    """Weigh what the next segment says against a word's role."""
    if not first.function:
        return 0
    if role != FUNCTION:
        # Before "not", "do" is an auxiliary.
        names = [grammar.function_words.get(each.function) for each in (first, second)]
        return 2 * (names[0] in ("do", "did") and names[1] == NOT)
    # No determiner opens "este-oeste".
    is_cut = first.function in grammar.determiners and tokens[second.start].glue == "-"
    # "Bajo en sal" has one preposition.
    has_two = (
        first.function in grammar.also_content
        and {first.function, second.function} <= grammar.prepositions.keys()
    )
    # In "give her the book", no possessive stands before the article.
    is_object = (
        first.function in grammar.pronouns
        and grammar.determiners.get(first.function) in DEFINITE
        and grammar.determiners.get(second.function) in DEFINITE | ARTICLES
    )
    return is_cut + has_two + 2 * is_object


def _attach(unit: Unit, segment: Segment, grammar: Grammar) -> None:
    word = segment.function
    unit.markers += (segment.text,)
    if unit.preposition and word not in grammar.determiners and _name(word, grammar) != NOT:
        # Of two prepositions, the first keeps its place and is translated on its own.
        unit.before += (_name(unit.preposition, grammar), *unit.determiners)
        unit.preposition, unit.determiners = "", ()
    if word in grammar.prepositions:
        unit.before += unit.determiners
        unit.preposition, unit.determiners = word, ()
    elif word in grammar.determiners:
        unit.determiners += (grammar.determiners[word],)
    else:
        # "No more than".
        if unit.determiners == ("no",):
            unit.before, unit.determiners = (*unit.before, NOT), ()
        names = _name(word, grammar).split()
        if names[-1] in PERSONS:
            unit.person = names.pop()
        elif word in grammar.function_words:
            unit.person = unit.person or grammar.person_of(word)
        unit.before += tuple(names)


def _name(word: str, grammar: Grammar) -> str:
    """Return a function word's English name; punctuation is its own."""
    if word in grammar.prepositions:
        return grammar.prepositions[word][0]
    if word == grammar.reflexive:
        return SELF
    return grammar.determiners.get(word) or grammar.function_words.get(word, word)


def _as_pronoun(segment: Segment, grammar: Grammar) -> Segment:
    name = grammar.pronouns[segment.function]
    features = {"Number": "Plur"} if PRONOUN_PERSONS.get(name, "").endswith("p") else {}
    reading = Reading(MISSING, name, "PRON", features, spelling=segment.function)
    return segment._replace(readings=(reading,), literal=Literal("pronoun", name))


def _as_literal(segment: Segment, grammar: Grammar) -> Segment:
    """A function word that ends the text has no word to belong to, and stands for itself."""
    name = _name(segment.function, grammar)
    reading = Reading(MISSING, name, "X", {})
    return segment._replace(readings=(reading,), literal=Literal("function", name))
