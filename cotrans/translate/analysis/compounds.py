"""Take apart a word that no dictionary lists, where it is written closed: "nonrenewable"."""

from cotrans.model.arrays import MISSING
from cotrans.translate.analysis.morphology import Morphology, Reading
from cotrans.translate.analysis.tokenizer import LOWER, MARKED, Token
from cotrans.translate.phrase import tense_of

SHORTEST_PART, OWN_WORD_COUNT = 3, 20


def opened_negations(tokens: list[Token], morphology: Morphology) -> list[Token]:
    """Split off a negative prefix, and restore the apostrophe in "childrens"."""
    grammar, found = morphology.grammar, []
    prefix = grammar.section.negative_prefix.rstrip("-")
    for token in tokens:
        rest, owner = token.lower.removeprefix(prefix), token.lower.removesuffix("s")
        is_negated = len(token.lower) > len(rest) > SHORTEST_PART and _is_listed(rest, morphology)
        if is_negated and not _is_listed(token.lower, morphology):
            found += [Token(prefix, prefix, token.glue, LOWER), Token(rest, rest, "-", LOWER)]
        elif own := _negated_adjective(token, morphology):
            found += [
                Token(token.text[: -len(own)], prefix, token.glue, LOWER),
                Token(own, own, "-", LOWER),
            ]
        elif (
            "'s" in grammar.section.postpositions
            and token is not tokens[-1]
            and _is_odd_plural(owner, token, morphology)
        ):
            found += [
                token._replace(text=token.text[:-1], lower=owner),
                Token("'s", "'s", "", LOWER),
            ]
        else:
            found.append(token)
    return found


def opened_compounds(tokens: list[Token], morphology: Morphology) -> list[Token] | None:
    """Split "daylight" if the corpus also has "day light"; None if no word is such a compound."""
    found: list[Token] = []
    for token in tokens:
        is_open = (
            morphology.grammar.modifiers_first and len(token.text) > 6 and token.case != MARKED
        )
        cut = (
            _best_cut(token.lower, morphology)
            if is_open and not _is_listed(token.lower, morphology)
            else 0
        )
        first, second = token.lower[:cut], token.lower[cut:]
        found += (
            [Token(first, first, token.glue, LOWER), Token(second, second, "-", LOWER)]
            if cut
            else [token]
        )
    return found if len(found) > len(tokens) else None


def _negated_adjective(token: Token, morphology: Morphology) -> str:
    """Return "saved" for "unsaved", if no dictionary has the whole. "Unpin" is no negation."""
    rest = morphology.grammar.regular("negated_adjective", token.lower)
    if rest == token.lower or token.case == MARKED or token.lower in morphology.grammar.functions:
        return ""
    if _is_listed(token.lower, morphology):
        return ""
    # "Unionized" is a form of a verb of its own, and "undated" is not.
    whole = morphology.readings(token.lower)[:1]
    if any(each.pos != "ADJ" and morphology.count(each.id) >= OWN_WORD_COUNT for each in whole):
        return ""
    is_adjective = any(
        each.pos == "ADJ" or tense_of(each.features) in ("past", "participle")
        for each in morphology.readings(rest)
    )
    return rest if is_adjective and _is_listed(rest, morphology) else ""


def _is_listed(text: str, morphology: Morphology) -> bool:
    return any(morphology.entries(reading.lemma) for reading in morphology.readings(text))


def _is_odd_plural(text: str, token: Token, morphology: Morphology) -> bool:
    if text == token.lower or not text.endswith("en"):
        return False
    return any(each.features.get("Number") == "Plur" for each in morphology.readings(text)[:1])


def _best_cut(text: str, morphology: Morphology) -> int:
    if any(reading.pos == "PROPN" for reading in morphology.readings(text)[:1]):
        return 0
    pairs = morphology.model.pairs

    def parts(text: str, tags: tuple[str, ...]) -> list[Reading]:
        is_listed = morphology.entries(text) or morphology.entries(text.removesuffix("s"))
        found = morphology.readings(text) if is_listed else ()
        return [each for each in found if each.pos in tags and each.id != MISSING]

    counts = [
        (
            pairs.count(
                pairs.find(head.id, first.id, "amod" if first.pos == "ADJ" else "compound")
            ),
            cut,
        )
        for cut in range(SHORTEST_PART, len(text) - SHORTEST_PART + 1)
        for first in parts(text[:cut], ("NOUN", "ADJ"))
        for head in parts(text[cut:], ("NOUN",))
    ]
    count, cut = max(counts, default=(0, 0))
    return cut if count else 0
