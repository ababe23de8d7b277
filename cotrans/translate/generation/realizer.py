"""Put a chosen translation into words."""

import re
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.decoder import Choice
from cotrans.translate.direction import Direction
from cotrans.translate.generation.function_words import determiners, preposition
from cotrans.translate.generation.numbers import ROMAN, write_number
from cotrans.translate.generation.order import is_genitive, is_roman, precedes, sides
from cotrans.translate.generation.tree import Node, tree_of
from cotrans.translate.generation.verbs import auxiliary_words, verb_group
from cotrans.translate.grammar import AFTER_PREPOSITION, OBJECT, SUBJECT, Grammar
from cotrans.translate.phrase import (
    AUXILIARIES,
    CONJUNCT,
    LABEL,
    NOT,
    NOUNS,
    QUANTITY,
    SELF,
    LexicalUnit,
    Literal,
)

# Ends a piece that is written together with the next, as "non-" is.
_BOUND = "\0"
_INNER_SPACE = re.compile(rf"{_BOUND} ?| (?=[,;:.?!)\]/”»](?: |$)|'s\b)|(?<=[(\[/“«]) ")
_QUOTED = re.compile(r'" (.*?) "')


class Realization(NamedTuple):
    text: str
    words: list[list[str]]  # by the source's place: its function words and its own form


def realize(choice: Choice, direction: Direction) -> Realization:
    content = [word for word in choice.phrase if not word.literal]
    is_title = any(word.is_name for word in choice.phrase) and not any(
        word.typed.islower() for word in content
    )
    pieces = [piece for piece in _pieces(tree_of(choice, direction), is_title) if piece[1]]
    words: list[list[str]] = [[] for _ in choice.phrase]
    for place, text in pieces:
        words[place].append(text)
    return Realization(written([text for _, text in pieces], direction.grammars[1]), words)


def written(pieces: list[str], grammar: Grammar) -> str:
    """Join pieces, close up punctuation, contract and elide."""
    text = _INNER_SPACE.sub("", " ".join(pieces))
    return grammar.polish(_QUOTED.sub(r'"\1"', text) if '"' in text else text)


def _pieces(node: Node, is_title: bool) -> list[tuple[int, str]]:
    """Return a word's whole phrase, each piece with the place of the word that it is for."""
    openers = [
        name for name in node.word.before if name not in AUXILIARIES and name not in (NOT, SELF)
    ]
    opening = [node.grammar.function_word(name, plural=node.agreement.plural) for name in openers]
    if node.pos == "VERB" and node.option:
        opening, own = [*opening, preposition(node)], verb_group(node)
    else:
        negation, prefix = _predicate_or_negation(node)
        before = node.word.before
        is_first = bool(openers) and before[0] == NOT
        opening = [*negation, *opening] if is_first else [*opening, *negation]
        opening += [preposition(node), *determiners(node)]
        own = [prefix, _form(node, is_title)]
    ahead, after = sides(node)
    return [
        *((node.place, text) for text in opening),
        *(piece for child in ahead for piece in _pieces(child, is_title)),
        *((node.place, text) for text in own),
        *(piece for child in after for piece in _pieces(child, is_title)),
        (node.place, "'s" * is_genitive(node)),
    ]


def _predicate_or_negation(node: Node) -> tuple[list[str], str]:
    """Return "is not" before a predicate's phrase, or "non-" before a modifier itself."""
    word, prefix = node.word, node.grammar.section.negative_prefix
    names, negated = [name for name in word.before if name in AUXILIARIES], NOT in word.before
    if not names and not negated:
        return [], ""
    is_modifier = node.relation in ("amod", "compound") and precedes(node)
    if (
        prefix
        and not names
        and not node.children
        and (is_modifier or (node.pos == "NOUN" and not word.determiners))
    ):
        return [], prefix + _BOUND
    subject = node.head.agreement if node.head and names else node.agreement
    subject = subject._replace(person=word.person or subject.person)
    return auxiliary_words(names, negated, subject, node.grammar), ""


def _form(node: Node, is_title: bool) -> str:
    """`is_title`: the phrase has a name, so its capitals are kept: "Bank of England"."""
    word, inflector = node.word, node.direction.inflector
    if not node.option:
        return _literal(node, word.literal) if word.literal else word.typed
    term = node.option.term
    if term.pos == "ADJ":
        return _adjective(node, term)
    if term.pos not in NOUNS:
        modifies = node.relation == "advmod" and node.head and node.head.pos != "VERB"
        return inflector.before_adjective(term) if modifies else _graded(node, term, term.text)
    form = term.text if node.option.as_typed else inflector.noun(term, node.agreement.plural)
    keeps_capital = (
        is_title and word.typed.istitle() and not word.pinned and (node.place or not node.head)
    )
    return form[0].upper() + form[1:] if keeps_capital else form


def _adjective(node: Node, term: LexicalUnit) -> str:
    if term.head == MISSING:
        return _graded(node, term, term.text)
    inflector, (feminine, plural, _) = node.direction.inflector, node.agreement
    if node.degree and term.text in node.grammar.section.graded:
        irregular = inflector.graded(term.id, term.text, node.degree)
        return inflector.adjective(MISSING, irregular, False, plural, False)
    positive = node.grammar.section.comparatives.get(term.text)
    if positive and not node.grammar.agreement and node.head and "a" in node.head.word.determiners:
        # "Mejor" is "best" too, but not after "a".
        return inflector.graded(MISSING, positive, "Cmp")
    words, first = term.text.split(), node.relation == "amod" and precedes(node)
    words[term.head] = inflector.adjective(term.id, words[term.head], feminine, plural, first)
    return _graded(node, term, " ".join(words))


def _graded(node: Node, term: LexicalUnit, form: str) -> str:
    if not node.degree:
        return form
    marker = node.grammar.function_word("more" if node.degree == "Cmp" else "most")
    # A dictionary's translation of "mayor" is graded already.
    is_lexical = node.word.lemma in node.direction.grammars[0].section.comparatives
    graded = node.direction.inflector.graded(term.id, term.text, node.degree)
    return graded or (form if is_lexical else f"{marker} {form}")


def _literal(node: Node, literal: Literal) -> str:
    grammar = node.grammar
    if literal.kind == "pronoun":
        if node.head and node.relation != "nsubj":
            return grammar.pronoun(
                literal.text, OBJECT if node.relation == "vobj" else AFTER_PREPOSITION
            )
        is_implied = (
            node.head and grammar.section.drops_subjects and literal.text not in ("he", "she")
        )
        return "" if is_implied else grammar.pronoun(literal.text, SUBJECT)
    if literal.kind == "function":
        return "" if literal.text == SELF else grammar.function_word(literal.text)
    # "Figure 3.2" has no decimal point.
    if literal.kind == "symbol" or (
        literal.kind == "digits" and node.relation == LABEL and not literal.value
    ):
        return literal.text
    return (
        ROMAN[literal.value - 1]
        if literal.kind == "ordinal" and is_roman(node)
        else _number(node, literal)
    )


def _number(node: Node, literal: Literal) -> str:
    first = node.head if node.relation == CONJUNCT and node.head else node
    noun = first.head if first.relation == QUANTITY else None
    gender = "feminine" if node.agreement.feminine else "masculine"
    text = write_number(
        literal, *node.direction.grammars, gender if noun or literal.kind == "ordinal" else ""
    )
    if not noun or node.child(CONJUNCT):
        return text
    is_modifier = noun.relation == "compound" and node.grammar.modifiers_first
    return f"{text}-{_BOUND}" if is_modifier else node.grammar.regular("before_noun", text)
