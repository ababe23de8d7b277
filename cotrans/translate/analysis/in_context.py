"""Find words that are function words only beside certain others: "a" in "twice a day"."""

from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.numbers import is_number
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.tokenizer import Token, joined


def read_in_context(tokens: list[Token], start: int, morphology: Morphology) -> Segment | None:
    """Return the segment of the first of the language's rules that holds at a token."""
    for rule in morphology.grammar.context_rules.get(tokens[start].lower, ()):
        stop = start + len(rule.words)
        if [token.lower for token in tokens[start:stop]] != rule.words:
            continue
        # A hyphen makes a word of its own: "over-the-counter".
        if any(token.glue == "-" for token in tokens[start : stop + 1]):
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
