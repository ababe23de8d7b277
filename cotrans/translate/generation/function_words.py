"""The articles and prepositions that open a word's phrase."""

from cotrans.model.pairs import HEAD
from cotrans.translate.generation.order import is_genitive
from cotrans.translate.generation.tree import MOSTLY, NEARLY_ALWAYS, NO_HABITS, Node
from cotrans.translate.grammar import GERUND
from cotrans.translate.phrase import (
    ARTICLES,
    BOUNDS,
    CONJUNCT,
    HUMAN_INDEFINITES,
    LABEL,
    LOOSE,
    NOT,
    NOUNS,
    QUANTITY,
    LexicalUnit,
)

# An adjective governs a preposition that it has in this share of its occurrences.
GOVERNED_SHARE = 0.02


def determiners(node: Node) -> list[str]:
    word, grammar, names = node.word, node.grammar, node.word.determiners
    if node.relation == "amod" or (node.children and any(map(is_genitive, node.children))):
        return []
    if node.head and node.option and node.pos in NOUNS and node.relation not in (LOOSE, CONJUNCT):
        has_number = node.child(QUANTITY) or node.child(LABEL)
        if ARTICLES.issuperset(names) and (names or not has_number):
            names = _articles(node, node.head)
    if not names:
        return []
    if "no" in names and node.head and NOT in node.head.word.before and grammar.modifiers_first:
        names = ("any",)
    if names == ("all",) and grammar.agreement and node.pos == "NOUN":
        names = ("all", "the")
    if " " in node.text and node.text.split()[0].lower() in grammar.determiners:
        names = tuple(name for name in names if name != "the")
    plural = node.agreement.plural or (word.plural and not grammar.agreement)
    return [
        grammar.function_word(name, feminine=node.agreement.feminine, plural=plural)
        for name in names
    ]


def _articles(node: Node, head: Node) -> tuple[str, ...]:
    """Keep a dependent's article, unless the target corpus clearly does otherwise."""
    habits, section = node.habits, node.grammar.section
    share = habits.definite + habits.indefinite
    if node.relation == "compound":
        return ()
    if node.word.determiners:
        same_number = (habits.plural > 0.5) == node.word.plural
        is_bare = habits != NO_HABITS and same_number and share < 1 - NEARLY_ALWAYS
        # "Sociología del cambio" has an article that "sociology of change" does not.
        drops_generic = section.bare_subjects > node.direction.grammars[0].section.bare_subjects
        is_generic = (
            node.relation.startswith("nmod") and not head.word.determiners and habits.definite < 0.5
        )
        is_dropped = node.word.determiners == ("the",) and (
            is_bare or (drops_generic and is_generic)
        )
        return () if is_dropped else node.word.determiners
    if node.pos == "PROPN":
        return ("the",) * (habits.definite > MOSTLY + 0.1)
    if node.relation == "nsubj":
        return () if section.bare_subjects else ("the",)
    if node.is_restructured:
        return ("the",) * (habits.definite > 0.5)
    if node.agreement.plural:
        return ("the",) * (min(habits.definite, habits.plural) > MOSTLY)
    # An added article would choose between "el capital" and "la capital", on no evidence.
    inflector = node.direction.inflector
    term = node.option.term if node.option and node.relation == "vobj" else None
    is_ambiguous = term and node.grammar.agreement and inflector.has_two_genders(term)
    if is_ambiguous and inflector.gender_in_pair(term, node.row) is None:
        return ()
    return (("the",) if habits.definite >= habits.indefinite else ("a",)) * (share > MOSTLY)


def preposition(node: Node) -> str:
    word, head, grammar = node.word, node.head, node.grammar
    if not head or is_genitive(node) or (head.pos == "VERB" and governs_preposition(head)):
        return ""
    if (link := node.catenative_link) is not None:
        return "" if link == GERUND else link
    is_person = (
        word.lemma in HUMAN_INDEFINITES if node.pos == "PRON" else node.habits.marked > MOSTLY
    )
    if node.relation == "vobj" and is_person:
        return grammar.object_marker
    if is_plain_infinitive(node):
        return grammar.section.infinitive_marker
    if (
        node.pos == "VERB"
        and node.relation == LOOSE
        and not (word.features.get("Form") or word.before)
    ):
        marker = grammar.section.infinitive_marker
        return _before_infinitive(head, head.option.term) if head.option and not marker else marker
    return node.relation.partition(":")[2]


def is_plain_infinitive(verb: Node) -> bool:
    """ "Fácil de usar" is "easy to use". An adjective that governs "of" keeps it: "tired of"."""
    head, grammar = verb.head, verb.grammar
    if not (grammar.section.infinitive_marker and verb.pos == "VERB" and head and head.option):
        return False
    if head.pos != "ADJ" or verb.word.before != ("of",) or verb.word.features.get("Form"):
        return False
    model, word = verb.direction.target, head.option.term.id
    governed = model.slots.total(word, f"obl:{grammar.function_word('of')}", HEAD)
    return governed < GOVERNED_SHARE * verb.direction.target_terms.morphology.count(word)


def link_to_bound(node: Node) -> str:
    """A noun needs its preposition before a bound: "niños de menos de 12"."""
    follows_noun = node.head and node.head.pos in NOUNS and node.relation == LOOSE
    if follows_noun and node.word.before[0] in BOUNDS and not node.grammar.modifiers_first:
        return node.grammar.function_word("of")
    return ""


def governs_preposition(verb: Node) -> bool:
    """A dictionary may list a verb with its preposition: "depender de"."""
    stem, _, last = verb.text.rpartition(" ")
    return bool(stem) and last in verb.grammar.prepositions and last not in verb.grammar.particles


def _before_infinitive(head: Node, term: LexicalUnit) -> str:
    """Return the preposition that is most typical of the head: "derecho a apelar"."""
    if term.pos == "VERB":
        return ""
    model, kind = head.direction.target, "nmod" if term.pos in NOUNS else "obl"

    def share(own: str) -> float:
        total = model.pairs.relation_totals[model.pairs.number(f"{kind}:{own}")] + 1
        return (model.slots.total(term.id, f"{kind}:{own}", HEAD) + 0.1) / total

    return max((head.grammar.equivalents([name])[0] for name in ("for", "to", "of")), key=share)
