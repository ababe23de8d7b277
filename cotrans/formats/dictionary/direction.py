"""Tell which side of a dictionary is in which language, where the file does not say."""

import re
from collections.abc import Sequence
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.languages import language_names
from cotrans.languages.description import Description, description

_ENOUGH_PAIRS = 3000
_LEAST_SIGNS = 5
_MARGIN = 3
_PAIR_IN_NAME = re.compile(r"(?:^|\.|apertium-|freedict-)([a-z]{2,3})-([a-z]{2,3})(?=\.|-\d)")


def signs(pairs: Sequence[Sequence[str]], first: str, second: str) -> int:
    """Count the words that speak for these two languages, in this order."""
    left, right = description(first), description(second)
    sample = pairs[:: len(pairs) // _ENOUGH_PAIRS + 1]
    return sum(_tells(pair[0], left) + _tells(pair[1], right) for pair in sample)


def is_clearly_reversed(pairs: Sequence[Sequence[str]], source: str, target: str) -> bool:
    return signs(pairs, target, source) >= max(_LEAST_SIGNS, _MARGIN * signs(pairs, source, target))


def starts_with_source(
    path: Path, pairs: Sequence[Sequence[str]], source: str, target: str
) -> bool:
    """Tell whether pairs go from `source` to `target`: by the file's name, else by its words."""
    name = path.name.lower()
    if named := _PAIR_IN_NAME.findall(name):
        left, right = named[-1]
        sources, targets = language_names(source), language_names(target)
        if left in sources and right in targets:
            return True
        if left in targets and right in sources:
            return False
        if name.startswith(("apertium-", "freedict-")) or {left, right} & {*sources, *targets}:
            raise CotransError(
                f"By its name, {path} is for {left} and {right}, not {source} and {target}. "
                f"Fetch the right one with: cotrans download --dictionary {source}-{target}"
            )
    return signs(pairs, source, target) >= signs(pairs, target, source)


def _tells(word: str, language: Description) -> bool:
    return word in language.telling_words or word.endswith(language.telling_endings)
