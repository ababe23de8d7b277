"""Find words that are function words only beside certain others: "a" in "twice a day"."""

from itertools import takewhile

from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.numbers import is_number
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.tokenizer import Token, joined
from cotrans.translate.analysis.word_classes import is_mass


def read_in_context(tokens: list[Token], start: int, morphology: Morphology) -> Segment | None:
    """Return the segment of the first of the language's rules that holds at a token."""
    for rule in morphology.grammar.context_rules.get(tokens[start].lower, ()):
        stop = start + len(rule.words)
        if [token.lower for token in tokens[start:stop]] != rule.words:
            continue
        # A hyphen makes a word of its own: "over-the-counter".
        if any(token.glue == "-" for token in tokens[start : stop + 1]):
            continue
        if rule.needs_mass_noun and not _ends_in_mass_noun(tokens[stop:], morphology):
            continue
        before, after = (
            " ".join(_class_of(token, morphology) for token in side)
            for side in (tokens[:start], tokens[stop:])
        )
        if rule.before.search(before) and rule.after.match(after):
            return Segment(
                start, stop, joined(tokens[start:stop]), (), rule.function, in_context=True
            )
    return None


def _ends_in_mass_noun(tokens: list[Token], morphology: Morphology) -> bool:
    """Judge the last of the words up to the next function word: "olive oil", but "water bottle"."""
    words = list(takewhile(lambda token: token.lower not in morphology.grammar.functions, tokens))
    readings = morphology.readings(words[-1].lower)[:1] if words else ()
    return any(each.pos == "NOUN" and is_mass(each, morphology) for each in readings)


def _class_of(token: Token, morphology: Morphology) -> str:
    """Return what a rule's patterns see of a token: NUM, PERIOD(S), (INF_)VERB or its text."""
    grammar, text = morphology.grammar, token.lower
    if is_number(token, grammar):
        return "NUM"
    readings = () if text in grammar.functions else morphology.readings(text)
    if text in grammar.periods or not readings or readings[0].pos != "VERB":
        return grammar.periods.get(text, text)
    # English writes an infinitive as it writes other forms.
    is_infinitive = readings[0].features.get("VerbForm") == "Inf" and grammar.agreement
    return "INF_VERB" if is_infinitive else "VERB"
