"""Cut typed text into tokens. Every letter, digit and symbol lands in one."""

import re
from typing import NamedTuple

from cotrans.translate.grammar import Grammar

# What a token's capital says: nothing, since it has none; little, since it opens the text or all
# words have one; or that it is a name.
LOWER, AMBIGUOUS, MARKED = range(3)
_TOKEN = re.compile(
    r"""
    (?:https?://|www\.)\S+ | [\w.+-]+@[\w.-]+\w              # addresses
    | \{\w*\} | %\d*[sd]\b                                   # a software string's placeholders
    | (?:EE\.\s?UU\.|(?:[^\W\d_]\.){2,})                     # U.S.
    | \b[A-Z][a-z]{0,3}\.(?=[ ][A-Z][a-z.])                  # Dr. Rose, J. Smith
    | [A-Z]{1,6}-\d+\w*                                      # COVID-19
    | [^\W\d_]\w*(?:\+\+|\#)(?!\w)                           # C++
    | (?<!\w)[-−+±]?\d+(?:[.,:/–-]\d+|[ ]\d{3}(?!\d))*(?:\.?[ºª]|\w*)
    | (?i:\w+n't\b | (?<=\w)'(?:s|re|ve|ll|m|d)\b) | (?<=s)'(?!\w)
    | [^\W\d_]{1,4}'(?=\w\w)(?!(?i:re|ve|ll)\b)              # l'eau
    | \w+ | \S
    """,
    re.VERBOSE,
)
_ENCLOSED = re.compile(r"""^(?:["“«']\s*(.*?)\s*["”»']|[-*•·]\s+(.*))$""")
_FINAL_STOP = re.compile(r"(?<!\.[^\W\d_])(?<!UU)[.,;:…]+$")


class Token(NamedTuple):
    text: str
    lower: str
    glue: str  # what stands before it: " ", "-" or nothing
    case: int


def tokenize(text: str, grammar: Grammar) -> list[Token]:
    """Enclosing quotes, a bullet and a final stop are no part of an expression."""
    text = _ENCLOSED.sub(lambda found: found[1] or found[2] or "", _FINAL_STOP.sub("", text))
    text = _FINAL_STOP.sub("", text)
    pieces: list[tuple[str, str]] = []
    glue, end = "", 0
    for found in _TOKEN.finditer(text):
        piece, touches = found[0], 0 < end == found.start()
        end = found.end()
        if piece == "-" and touches and text[end : end + 1].isalnum():
            glue = "-"
        elif piece not in "¿¡":
            first, *rest = grammar.section.splits.get(piece.lower(), "").split() or [piece]
            pieces += [(first, glue or ("" if touches else " ")), *((part, " ") for part in rest)]
            glue = ""
    has_lower = any(
        piece.isalpha() and piece.islower() and not _is_minor(piece, grammar) for piece, _ in pieces
    )
    return [
        Token(piece, piece.lower(), glue, _case(piece, place, has_lower))
        for place, (piece, glue) in enumerate(pieces)
    ]


def joined(tokens: list[Token]) -> str:
    """Return some tokens as they were typed."""
    return tokens[0].text + "".join(token.glue + token.text for token in tokens[1:])


def _is_minor(word: str, grammar: Grammar) -> bool:
    """Title Case leaves these words in lower case."""
    return word in grammar.functions or word in grammar.section.name_particles.split()


def _case(piece: str, place: int, has_lower: bool) -> int:
    if piece == piece.lower():
        return LOWER
    return MARKED if has_lower and (place > 0 or not piece.istitle()) else AMBIGUOUS
