"""The pattern for a typed phrase, however the parser may have split it into tokens."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from cotrans.model.index.conditions import Condition, Equals
from cotrans.model.index.matching import Matcher
from cotrans.model.index.patterns import Choice, Pattern, Series, Token
from cotrans.model.index.shard import Shard, folded

# Between a letter, a digit and any other sign, and inside "don't" and "l'eau".
_TOKEN_EDGE = re.compile(r"(?<=[\W_])|(?=[\W_])|(?<=\d)(?=\D)|(?<=\D)(?=\d)|(?=\w')")
# "cannot" is two tokens. A word is tried as two unless it is longer, or this common as one.
LONGEST_SPLIT, COMMON_SHARE = 8, 1e-6
MOST_PIECES = 12


def same_form(word: str) -> Condition:
    return Equals("forms", word, folded)


def phrase_pattern(
    phrase: str, shards: Sequence[Shard], condition_for: Callable[[str], Condition] = same_form
) -> Pattern:
    """Match the phrase's words in a row. `condition_for` says what counts as the same word."""

    def is_form(text: str) -> bool:
        return any(shard.forms.rows_of(text, folded) for shard in shards)

    def word_pattern(word: str) -> Pattern:
        return _word_pattern(word, _cuts(word, shards), is_form, condition_for)

    words, parts = folded(phrase).split(), list[Pattern]()
    while words:
        # A few tokens hold a space, as "EE. UU." does.
        if len(words) > 1 and words[0].endswith(".") and is_form(both := " ".join(words[:2])):
            apart = Series((word_pattern(words.pop(0)), word_pattern(words.pop(0))))
            parts.append(Choice((Token(same_form(both)), apart)))
        else:
            parts.append(word_pattern(words.pop(0)))
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def _cuts(word: str, shards: Sequence[Shard]) -> list[int]:
    """Return the places inside a word at which a token may end."""
    if not word.isalpha():
        edges = (edge.start() for edge in _TOKEN_EDGE.finditer(word))
        return [place for place in edges if 0 < place < len(word)][:MOST_PIECES]
    whole = sum(Matcher(shard).count(Token(same_form(word))) for shard in shards)
    is_common = whole > COMMON_SHARE * sum(len(shard.tokens) for shard in shards)
    return [] if is_common or len(word) > LONGEST_SPLIT else list(range(2, len(word) - 1))


def _word_pattern(
    word: str,
    cuts: list[int],
    is_form: Callable[[str], bool],
    condition_for: Callable[[str], Condition],
) -> Pattern:
    @cache
    def rest(start: int) -> Pattern:
        whole = Token(condition_for(word[start:]))
        split = [
            Series((Token(same_form(word[start:cut]), is_joined=True), rest(cut)))
            for cut in cuts
            if cut > start and is_form(word[start:cut])
        ]
        return Choice((whole, *split)) if split else whole

    return rest(0)
