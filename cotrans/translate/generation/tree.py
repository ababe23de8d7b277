"""A chosen translation as a tree, in which each node knows its gender, number and person."""

from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from cotrans.model.arrays import MISSING
from cotrans.model.examples import Morphosyntax
from cotrans.translate.analysis.numbers import is_one
from cotrans.translate.candidates.option import Option
from cotrans.translate.decoder import Choice
from cotrans.translate.direction import Direction
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import (
    CONJUNCT,
    NOUNS,
    PRONOUN_PERSONS,
    QUANTITY,
    ROOT,
    LexicalUnit,
    Word,
    is_passive_verb,
    is_personal_pronoun,
)

# The share of a pair's occurrences past which its habit overrules the source's wording.
MOSTLY, NEARLY_ALWAYS = 0.65, 0.88
NO_HABITS = Morphosyntax()


class Agreement(NamedTuple):
    feminine: bool = False
    plural: bool = False
    person: str = ""


@dataclass(eq=False, slots=True)
class Node:
    """A source word with its translation. A literal has no option."""

    place: int
    word: Word
    option: Option | None
    relation: str  # in the target
    row: int  # its pair with its head in the target corpus, or MISSING
    direction: Direction
    grammar: Grammar
    pos: str
    text: str  # the option's
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    habits: Morphosyntax = NO_HABITS  # how the corpus words it under its head
    is_inverted: bool = False  # its object is the source's subject: "me gusta" for "I like"
    _agreement: Agreement | None = None

    def child(self, relation: str) -> "Node | None":
        for child in self.children:
            if child.relation == relation:
                return child
        return None

    @property
    def is_restructured(self) -> bool:
        """Its number and article are not the source's to decide: one side has it as a modifier."""
        return self.word.relation in ("amod", "compound") or self.relation in ("amod", "compound")

    @property
    def has_never(self) -> bool:
        return any(child.text in self.grammar.never for child in self.children)

    @property
    def is_collective(self) -> bool:
        """It is a plural as it stands, as "people" is for "gente"."""
        if not self.option or self.text not in self.grammar.section.collectives:
            return False
        is_countable = self.word.plural or "a" in self.word.determiners
        return self.option.kind == "induced" or not is_countable

    @property
    def degree(self) -> str:
        """The degree that its option has yet to be put in: "Cmp", "Sup" or ""."""
        if not (self.word.is_graded and self.option) or self.option.as_typed:
            return ""
        return (
            "" if self.text in self.grammar.section.comparatives else self.word.features["Degree"]
        )

    @property
    def catenative_link(self) -> str | None:
        """The preposition or GERUND that joins a verb to a catenative head, as in "dejar de"."""
        head = self.head
        if not (head and head.word.catenative and self.place == head.place + 1):
            return None
        verb, link = self.grammar.catenative(head.word.catenative)
        return link if verb else None

    @property
    def agreement(self) -> Agreement:
        self._agreement = self._agreement or self._agreed()
        return self._agreement

    def _agreed(self) -> Agreement:
        word = self.word
        if self.pos in NOUNS and self.option:
            return Agreement(self._is_feminine(self.option.term), self._is_plural(self.option))
        if self.pos == "PRON":
            return Agreement(
                word.lemma == "she", word.plural, PRONOUN_PERSONS.get(word.lemma, "3s")
            )
        if subject := self.child("nsubj"):
            found = subject.agreement if subject.pos in (*NOUNS, "PRON") else Agreement()
            return found._replace(plural=found.plural or subject.child(CONJUNCT) is not None)
        if self.is_inverted:
            return Agreement()
        if not self.head or (self.pos == "VERB" and word.person) or self.pos in NOUNS:
            is_feminine = word.features.get("Gender") == "Fem"
            return Agreement(is_feminine, word.plural or word.person.endswith("p"), word.person)
        if word.wide and (conjunct := self.head.child(CONJUNCT)):
            return Agreement(self.head.agreement.feminine and conjunct.agreement.feminine, True)
        return self.head.agreement

    def _is_feminine(self, term: LexicalUnit) -> bool:
        """Where gender changes a noun's meaning, its partner decides: "dar una orden"."""
        inflector = self.direction.inflector
        if self.grammar.agreement and inflector.has_two_genders(term):
            adjectives = (
                inflector.gender_of_adjective(child.option.term, child.row)
                for child in self.children
                if child.option and child.relation == "amod"
            )
            articles = (inflector.gender_in_pair(term, each.row) for each in (*self.children, self))
            for feminine in chain(adjectives, articles):
                if feminine is not None:
                    return feminine
        return inflector.is_feminine(term)

    def _is_plural(self, option: Option) -> bool:
        word, quantity = self.word, self.child(QUANTITY)
        is_compound = self.relation == "compound" and self.grammar.modifiers_first
        if option.as_typed or (option.term.plural and not word.pinned):
            return option.term.plural
        if quantity and quantity.word.literal:
            return not is_compound and not is_one(quantity.word.literal)
        if self.is_collective:
            return True
        if {"no", "any"} & {*word.determiners} and self.grammar.agreement:
            return False  # "No errors" is "ningún error".
        if word.pinned or word.is_name or word.parts:
            return word.plural and not is_compound
        if self.is_restructured:
            keeps = word.plural and not is_compound and word.pos in NOUNS
            return keeps or self.habits.plural > (MOSTLY if is_compound else 0.5)
        is_bare_object = self.relation == "vobj" and not word.determiners
        return word.plural or (is_bare_object and self.habits.plural > NEARLY_ALWAYS)


def tree_of(choice: Choice, direction: Direction) -> Node:
    """Return the root."""
    model, grammar = direction.target, direction.grammars[1]
    nodes = [
        Node(
            place,
            word,
            option,
            relation,
            row,
            direction,
            grammar,
            *((option.term.pos, option.term.text) if option else (word.pos, "")),
        )
        for place, (word, option, relation, row) in enumerate(zip(*choice, strict=True))
    ]
    for node in nodes:
        if node.word.head == ROOT:
            continue
        node.head = head = nodes[node.word.head]
        head.children.append(node)
        if node.row != MISSING:
            node.habits = model.examples.morphosyntax(node.row, MISSING)
        elif node.option and head.option and node.option.term.id != MISSING:
            node.habits = model.morphosyntax(
                head.option.term.id, node.option.term.id, node.relation
            )
        if direction.field and direction.field.target and node.option and head.option:
            terms = head.option.term, node.option.term
            node.habits = direction.field.target.habits(*terms, node.habits)
    for node in nodes if grammar.dative_verbs else []:
        if node.text in grammar.dative_verbs:
            _invert(node)
    return next(node for node in nodes if node.head is None)


def _invert(verb: Node) -> None:
    """Make the subject of "I like coffee" the object of "gustar", and its object the subject."""
    subject, theme = verb.child("nsubj"), verb.child("vobj")
    is_converse = verb.word.lemma in verb.direction.grammars[0].experiencer_verbs
    if not (subject and is_converse) or is_passive_verb(verb.word):
        return
    verb.is_inverted = True
    is_personal = is_personal_pronoun(subject.pos, subject.word.lemma)
    subject.relation = "vobj" if is_personal else f"obl:{verb.grammar.object_marker}"
    for child in verb.children:
        if child is theme or child.word.relation == "vobj":
            child.relation, child.habits = "nsubj", NO_HABITS
