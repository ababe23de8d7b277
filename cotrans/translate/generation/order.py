"""Word order: which dependents come before their head, and how near to it."""

from cotrans.model.arrays import MISSING
from cotrans.syntax.relations import family
from cotrans.translate.generation.numbers import ROMAN
from cotrans.translate.generation.tree import MOSTLY, NEARLY_ALWAYS, Node
from cotrans.translate.phrase import (
    CONJUNCT,
    LABEL,
    LOOSE,
    NOT,
    NOUNS,
    QUANTITY,
    is_personal_pronoun,
)

# A noun's dependents, from the noun outwards.
_AFTER = {LABEL: 0, "amod": 1, "compound": 2, "nmod": 3, CONJUNCT: 4, LOOSE: 9}
_BEFORE = {"compound": 0, "amod": 1, QUANTITY: 2}


def sides(node: Node) -> tuple[list[Node], list[Node]]:
    """Return the dependents before a word and after it. The nearest in the source stay nearest."""
    children = [child for child in node.children if not is_clitic(child)]
    if len(children) < 2:
        return (children, []) if children and precedes(children[0]) else ([], children)
    children.sort(key=lambda child: (child.place < node.place, abs(child.place - node.place)))
    ahead = [child for child in children if precedes(child)]
    after = [child for child in children if child not in ahead]
    if node.pos in NOUNS:
        ahead.sort(key=lambda child: _distance_ahead(child, node))
        after.sort(key=lambda child: _distance_after(child, node))
    else:
        after.sort(key=lambda child: (child.relation in (LOOSE, CONJUNCT), child.place))
    return ahead[::-1], after


def _distance_ahead(node: Node, head: Node) -> int:
    """A quantity comes before adjectives, unless the source has one before it: "first two"."""
    quantity = head.child(QUANTITY)
    if quantity and node.place < quantity.place and node.relation == "amod":
        return _BEFORE[QUANTITY] + 1
    return _BEFORE.get(node.relation, len(_BEFORE) + 1)


def _distance_after(node: Node, head: Node) -> int:
    """Adjectives come before complements, but do not split a term: "mina de carbón cerrada"."""
    count = node.direction.target.pairs.count
    if node.word.relation == "compound" and not node.children and node.habits.definite < 0.5:
        outer = [c for c in head.children if c.place < node.place and c.relation == "amod"]
        if outer and all(count(node.row) > count(other.row) for other in outer):
            return _AFTER["amod"]
    return _AFTER.get(family(node.relation), _AFTER["nmod"]) + 4 * node.word.wide


def precedes(node: Node) -> bool:
    if node.relation == "amod":
        return _adjective_precedes(node)
    if node.head and node.head.is_inverted and node.word.relation in ("nsubj", "vobj"):
        return node.word.relation == "nsubj"
    if node.relation == "advmod" and node.head:
        if node.text in node.grammar.never:
            return True
        least = 0.5 if node.place < node.head.place else NEARLY_ALWAYS
        return node.head.pos != "VERB" or node.habits.first > least
    if node.relation == "compound":
        return node.grammar.modifiers_first
    return node.relation in ("nsubj", QUANTITY) or is_genitive(node)


def _adjective_precedes(node: Node) -> bool:
    grammar, term = node.grammar, node.option.term if node.option else None
    if term is None:
        return grammar.modifiers_first or not is_roman(node)
    is_phrase = term.head == MISSING and " " in term.text
    if grammar.modifiers_first:
        has_complement = any(":" in child.relation for child in node.children)
        is_negated_participle = NOT in node.word.before and term.is_participle
        is_prepositional = is_phrase and term.text.split()[0] in grammar.prepositions
        return not (has_complement or is_negated_participle or is_prepositional)
    if node.children or node.word.before or is_phrase:
        return False
    if node.degree:
        return term.text in grammar.section.graded
    return node.habits.first > (0.5 if term.text in grammar.section.short_forms else MOSTLY)


def is_genitive(node: Node) -> bool:
    """A person's name takes "'s" where the language has it."""
    if node.relation != "nmod:of" or not node.word.is_name or not node.head or node.children:
        return False
    has_genitive = "'s" in node.grammar.section.postpositions
    names = node.direction.analyser.segmenter.names
    is_plain = set(node.head.word.determiners) <= {"the"}
    return has_genitive and is_plain and names.is_given_name(node.word.typed.split()[0])


def is_clitic(node: Node) -> bool:
    """An object pronoun stands beside its verb, which words it."""
    is_personal = is_personal_pronoun(node.pos, node.word.lemma) and not node.children
    return is_personal and node.relation == "vobj" and node.grammar.section.drops_subjects


def is_roman(node: Node) -> bool:
    """Spanish writes "siglo XIX"."""
    literal, nouns = node.word.literal, node.grammar.section.roman_ordinal_nouns.split()
    return bool(
        node.head and node.head.text in nouns and literal and 0 < literal.value <= len(ROMAN)
    )
