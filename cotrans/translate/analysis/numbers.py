"""Find numbers in digits and in words, with their units and currency signs."""

import re
from functools import cache

from cotrans.translate.analysis.tokenizer import Token, joined
from cotrans.translate.generation.numbers import ROMAN, spellings_of
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import Literal

SCALES = (10**3, 10**6, 10**9, 10**12)
_DIGITS = re.compile(r"[-−+±]?\d[\d.,:/– -]*")
_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th|\.?[ºª]|er|ème)")
_CURRENCY = "$€£¥"
_UNIT = re.compile(
    rf"[%‰°{_CURRENCY}]|[kMGTmcµμn]?(?:m[²³23]?|g|[lL]|Wh?|V|Hz|Pa|J|B|bps)|m[sA]|[hs]|mph|rpm|dB|ha"
    r"|ppm|kcal|mol|min|ft|lbs?|oz|USD|EUR|GBP"
)


def read_number(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal] | None:
    """Return the end of the number that starts at a token, and the number; None if none does."""
    token = tokens[start]
    if token.text in _CURRENCY and (found := _next_number(tokens, start + 1, grammar)):
        return found[0], found[1]._replace(text=token.text + found[1].text)
    if ordinal := _ORDINAL.fullmatch(token.lower):
        return start + 1, Literal("ordinal", token.text, int(ordinal[1]))
    after_century = start and tokens[start - 1].lower.removesuffix("s")
    if after_century in grammar.section.roman_ordinal_nouns.split() and token.text.upper() in ROMAN:
        return start + 1, Literal("ordinal", token.text, ROMAN.index(token.text.upper()) + 1)
    if _DIGITS.fullmatch(token.text):
        return _digits(tokens, start, grammar)
    return _half_scale(tokens, start, grammar) or _in_words(tokens, start, grammar)


def is_number(token: Token, grammar: Grammar) -> bool:
    return bool(_DIGITS.fullmatch(token.text)) or token.lower in _number_words(grammar.lang)


def is_measure(literal: Literal) -> bool:
    """A number with a unit stands where a noun does: "a 20% discount", "5 kg of rice"."""
    return literal.kind == "digits" and not _DIGITS.fullmatch(literal.text)


def is_one(literal: Literal) -> bool:
    return literal.value == 1 if literal.kind == "spelt" else literal[1:] == ("1", 0)


def _next_number(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal] | None:
    has_digits = start < len(tokens) and _DIGITS.fullmatch(tokens[start].text)
    return _digits(tokens, start, grammar) if has_digits else None


def _digits(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal]:
    stop, scale, words = start + 1, 1, _number_words(grammar.lang)
    while stop < len(tokens) and words.get(tokens[stop].lower, 0) in SCALES:
        scale *= words[tokens[stop].lower]
        stop += 1
    if scale > 1:
        return stop, Literal("digits", tokens[start].text, scale)
    while stop < len(tokens) and _continues_unit(tokens, start, stop):
        stop += 1
    return stop, Literal("digits", joined(tokens[start:stop]).replace("-", " ", stop > start + 1))


def _continues_unit(tokens: list[Token], start: int, at: int) -> bool:
    """The parts of "km/h" and "°C" touch."""
    token = tokens[at]
    if at == start + 1:
        return bool(_UNIT.fullmatch(token.text))
    return not token.glue and (token.text == "/" or tokens[at - 1].text in "/°")


def _half_scale(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal] | None:
    """Read "half a million" and "medio millón"."""
    half = grammar.function_word("half_a").split()
    if tokens[start].lower != half[0]:
        return None
    *own, last = tokens[start : (stop := start + len(half) + 1)]
    scale = _number_words(grammar.lang).get(last.lower, 0)
    is_half = [token.lower for token in own] == half and scale in SCALES
    return (stop, Literal("spelt", joined([*own, last]), scale // 2)) if is_half else None


def _in_words(tokens: list[Token], start: int, grammar: Grammar) -> tuple[int, Literal] | None:
    """Add up number words while each fits in the room that the last one leaves."""
    words, parts, stop = _number_words(grammar.lang), list[int](), start
    for at in range(start, len(tokens)):
        text = tokens[at].lower
        if (value := words.get(text)) is None:
            # "A hundred", "one hundred and five", "treinta y dos".
            opens = at == start and grammar.determiners.get(text) == "a"
            joins = at == stop > start and grammar.function_words.get(text) == "and"
            following = words.get(tokens[at + 1].lower, 0) if at + 1 < len(tokens) else 0
            if (opens and following >= 100) or (joins and 0 < following < _room(parts[-1])):
                continue
            break
        if value in SCALES or (value == 100 and parts and parts[-1] < 100):
            smaller = [part for part in parts if part < value]
            parts = [*parts[: len(parts) - len(smaller)], max(sum(smaller), 1) * value]
        elif not parts or 0 < value < _room(parts[-1]):
            parts.append(value)
        else:
            break
        stop = at + 1
    # Spanish "una" is the article far more often than the number.
    if not parts or (stop == start + 1 and tokens[start].lower in grammar.determiners):
        return None
    return stop, Literal("spelt", joined(tokens[start:stop]), sum(parts))


def _room(value: int) -> int:
    """Return the power of ten below which a following word must be: 10 after "twenty"."""
    return 10 ** (len(str(value)) - len(str(value).rstrip("0"))) if value >= 20 else 0


@cache
def _number_words(lang: str) -> dict[str, int]:
    """Map each word that is a number to its value, from the way the language spells them out."""
    words: dict[str, int] = {}
    for value in [*range(30), *range(30, 100, 10), *range(100, 1000, 100), *SCALES]:
        # "Ciento" and "millones" appear only in larger numbers.
        larger = [101] if value == 100 else [2 * value] if value in SCALES else []
        for text in (text for number in (value, *larger) for text in spellings_of(number, lang)):
            for word in re.split("[ -]", text):
                words.setdefault(word, value)
    return words
