"""Tell which side of a dictionary is in which language, where the file does not say."""

from collections.abc import Sequence

from cotrans.corpus.description import Description, description

_ENOUGH_PAIRS = 3000
_LEAST_SIGNS = 5
_MARGIN = 3


def is_reversed(pairs: Sequence[Sequence[str]], source: str, target: str) -> bool:
    """Whether the first words are clearly in `target`, and the second in `source`."""
    sample = pairs[:: len(pairs) // _ENOUGH_PAIRS + 1]

    def signs(first: Description, second: Description) -> int:
        return sum(_tells(pair[0], first) + _tells(pair[1], second) for pair in sample)

    ours, theirs = description(source), description(target)
    return signs(theirs, ours) >= max(_LEAST_SIGNS, _MARGIN * signs(ours, theirs))


def _tells(word: str, language: Description) -> bool:
    return word in language.telling_words or word.endswith(language.telling_endings)
