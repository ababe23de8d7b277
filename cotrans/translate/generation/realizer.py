"""Put a chosen translation into words."""

import re
from functools import lru_cache
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import REMEMBERED
from cotrans.translate.decoder import Choice
from cotrans.translate.direction import Direction
from cotrans.translate.generation.function_words import (
    determiners,
    is_plain_infinitive,
    link_to_bound,
    preposition,
)
from cotrans.translate.generation.numbers import ROMAN, write_number
from cotrans.translate.generation.order import is_genitive, is_roman, precedes, sides
from cotrans.translate.generation.tree import Node, tree_of
from cotrans.translate.generation.verbs import auxiliary_words, verb_group
from cotrans.translate.grammar import AFTER_PREPOSITION, OBJECT, SUBJECT, Grammar
from cotrans.translate.phrase import (
    AUXILIARIES,
    CONJUNCT,
    DEFINITE,
    INDEFINITES,
    LABEL,
    LOOSE,
    NEGATIVES,
    NOT,
    NOUNS,
    QUANTITY,
    REFLEXIVES,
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
    is_title = any(word.is_name for word in choice.phrase) and not any(
        word.typed.islower() for word in choice.phrase if not word.literal
    )
    words: list[list[str]] = [[] for _ in choice.phrase]
    pieces = _pieces(tree_of(choice, direction), is_title, words)
    return Realization(written(pieces, direction.grammars[1]), words)


def written(pieces: list[str], grammar: Grammar) -> str:
    """Join pieces, close up punctuation, contract and elide."""
    return _polished(" ".join(pieces), grammar)


@lru_cache(REMEMBERED)
def _polished(text: str, grammar: Grammar) -> str:
    if not text.replace(" ", "").isalpha():
        text = _QUOTED.sub(r'"\1"', _INNER_SPACE.sub("", text))
    return grammar.polish(text)


def _pieces(node: Node, is_title: bool, words: list[list[str]]) -> list[str]:
    """Return a word's whole phrase, and put each word's own pieces in its place in `words`."""
    opening, own = map(_spoken, _own_pieces(node, is_title))
    closing = ["'s"] * is_genitive(node)
    closing += (
        node.grammar.function_word(n) for n in node.word.before if n in node.grammar.postposed
    )
    words[node.place] = opening + own + closing
    ahead, after = sides(node) if node.children else ([], [])
    for side, children in ((opening, ahead), (own, after)):
        for child in children:
            pieces = _pieces(child, is_title, words)
            side += [] if len(pieces) == 1 and _is_said_by_head(child, node) else pieces
    return opening + own + closing


def _is_said_by_head(node: Node, head: Node) -> bool:
    """A head's translation may hold its adjective already: "classical" and "doma clásica"."""
    if not (node.option and head.option and node.pos == "ADJ") or node.degree:
        return False
    return node.option.term.id >= 0 and node.option.term.id in head.option.term.ids[1:]


def _spoken(pieces: list[str]) -> list[str]:
    return list(filter(None, pieces))


def _own_pieces(node: Node, is_title: bool) -> tuple[list[str], list[str]]:
    """Return the function words that open a word's phrase, and the word's own form."""
    before, opening = () if is_plain_infinitive(node) else node.word.before, []
    for name in before:
        if name not in AUXILIARIES and name not in (NOT, SELF, *node.grammar.postposed):
            opening.append(node.grammar.function_word(name, plural=node.agreement.plural))
    opening = [link_to_bound(node), *opening] if before else opening
    if node.pos == "VERB" and node.option:
        return [*opening, preposition(node)], verb_group(node)
    prefix = ""
    if before:
        negation, prefix = _predicate_or_negation(node)
        opening = [*negation, *opening] if before[0] == NOT else [*opening, *negation]
    return [*opening, preposition(node), *determiners(node)], [prefix, _form(node, is_title)]


def _predicate_or_negation(node: Node) -> tuple[list[str], str]:
    """Return "is not" before a predicate's phrase, or "non-" before a modifier itself."""
    word, prefix = node.word, node.grammar.section.negative_prefix
    names, negated = [name for name in word.before if name in AUXILIARIES], NOT in word.before
    if not names and not negated:
        return [], ""
    is_modifier = node.relation in ("amod", "compound") and precedes(node)
    if (
        prefix
        and word.before[-1] == NOT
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
    is_ready = node.option.as_typed or node.is_collective
    form = term.text if is_ready else inflector.noun(term, node.agreement.plural)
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
    if degree := _lexical_degree(node):
        return inflector.graded(term.id, positive or term.text, degree) or term.text
    if positive and not node.grammar.agreement and node.head and "a" in node.head.word.determiners:
        # "Mejor" is "best" too, but not after "a".
        return inflector.graded(MISSING, positive, "Cmp")
    words, first = term.text.split(), node.relation == "amod" and precedes(node)
    words[term.head] = inflector.adjective(term.id, words[term.head], feminine, plural, first)
    return _graded(node, term, " ".join(words))


def _lexical_degree(node: Node) -> str:
    """Return the degree of a comparative that is a word of its own, for a language that has forms.

    "Un mayor riesgo" is "a greater risk", and "el mayor riesgo" is "the greatest risk".
    """
    word, source = node.word, node.direction.grammars[0]
    if node.grammar.agreement or word.pinned or word.lemma not in source.section.comparatives:
        return ""
    noun = node.head if node.head and node.place < node.head.place else None
    is_definite = DEFINITE.intersection((noun or node).word.determiners)
    return "Sup" if is_definite else "Cmp" if node.head or node.children else ""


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
    if literal.kind == "pronoun" and literal.text in INDEFINITES:
        return grammar.pronoun(_in_polarity(node), SUBJECT)
    if literal.kind == "pronoun":
        if literal.text in REFLEXIVES and node.relation == LOOSE and not node.word.before:
            return grammar.pronoun(literal.text, OBJECT if grammar.modifiers_first else SUBJECT)
        if node.head and node.relation != "nsubj":
            return grammar.pronoun(
                literal.text, OBJECT if node.relation == "vobj" else AFTER_PREPOSITION
            )
        has_verb = node.head or any(AUXILIARIES.intersection(c.word.before) for c in node.children)
        is_implied = (
            has_verb
            and grammar.section.drops_subjects
            and literal.text not in ("he", "she", *REFLEXIVES)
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


def _in_polarity(pronoun: Node) -> str:
    """After a negation, English has "anything" where the others have "nothing"."""
    name, verb = pronoun.word.lemma, pronoun.head
    while verb and verb.head and NOT not in verb.word.before:
        verb = verb.head
    is_negated = verb and (NOT in verb.word.before or verb.has_never)
    if not is_negated or (pronoun.relation == "nsubj" and precedes(pronoun)):
        return name
    if pronoun.grammar.modifiers_first:
        return NEGATIVES.get(name, name)
    return next((own for own, weak in NEGATIVES.items() if weak == name), name)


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
