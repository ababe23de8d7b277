"""Tell which side of a dictionary is in which language, where the file does not say."""

from collections.abc import Sequence

from cotrans.languages.description import Description, description

_ENOUGH_PAIRS = 3000
_LEAST_SIGNS = 5
_MARGIN = 3


def signs(pairs: Sequence[Sequence[str]], first: str, second: str) -> int:
    """Count the words that speak for these two languages, in this order."""
    left, right = description(first), description(second)
    sample = pairs[:: len(pairs) // _ENOUGH_PAIRS + 1]
    return sum(_tells(pair[0], left) + _tells(pair[1], right) for pair in sample)


def is_clearly_reversed(pairs: Sequence[Sequence[str]], source: str, target: str) -> bool:
    return signs(pairs, target, source) >= max(_LEAST_SIGNS, _MARGIN * signs(pairs, source, target))


def _tells(word: str, language: Description) -> bool:
    return word in language.telling_words or word.endswith(language.telling_endings)
