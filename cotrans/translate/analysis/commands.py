"""Read a command that has a form of its own: "cierre la puerta", "llámame"."""

from cotrans.translate.conjugation import exact_features
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import CONJUNCT, CONJUNCTIONS, LOOSE, NOT, ROOT, SELF, Phrase, Word

_OPENERS = CONJUNCTIONS | {NOT, SELF, "again", "please"}


def settle_commands(phrase: Phrase, grammar: Grammar) -> None:
    """A subjunctive that nothing governs is a command, and its "su" is the reader's."""
    commands: list[int] = []
    for place, verb in enumerate(phrase):
        is_main = verb.head == ROOT or (
            verb.relation in (CONJUNCT, LOOSE) and bool(CONJUNCTIONS.intersection(verb.before))
        )
        has_subject = any(word.head == place and word.relation == "nsubj" for word in phrase)
        if is_main and not has_subject and _has_command_form(verb, grammar):
            verb.features, verb.person = {**verb.features, "Form": ""}, ""
            commands.append(place)
    for word in phrase if commands else []:
        word.determiners = tuple("your" if name == "his" else name for name in word.determiners)


def _has_command_form(verb: Word, grammar: Grammar) -> bool:
    if verb.pos != "VERB" or "Clitic" in verb.features or not _OPENERS.issuperset(verb.before):
        return False
    first = (verb.spelling if " " not in verb.lemma else verb.typed.lower()).partition(" ")[0]
    lemma = verb.lemma.partition(" ")[0]
    # "Compraste" only ends like one.
    return grammar.is_command(lemma, first) and not exact_features(first, lemma, grammar)
