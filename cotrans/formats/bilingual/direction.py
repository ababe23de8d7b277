"""Tell which side of a list of pairs is in which language, where the file does not say."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.languages import known_languages, language_name, language_names
from cotrans.languages.description import description

Pairs = Sequence[Sequence[str]]
WordCounts = Callable[[str, str], float]
"""Gives a word's occurrences per million words, from a language and the word."""

_ENOUGH_PAIRS = 300
_LEAST_SIGNS = 5
_MARGIN = 3
# Loanwords and quotations put most words in both corpora, but far more often in their own.
_COMMONER = 5
_WORD = re.compile(r"[^\W\d_]+")
_PAIR_IN_NAME = re.compile(r"(?:^|\.|apertium-|freedict-)([a-z]{2,3})-([a-z]{2,3})(?=\.|-\d)")


def signs(pairs: Pairs, first: str, second: str, counts: WordCounts | None = None) -> int:
    """Count the cells that speak for these two languages, in this order."""
    return sum(
        _speaks_for(pair[0], first, second, counts) + _speaks_for(pair[1], second, first, counts)
        for pair in _sample(pairs)
    )


def is_reversed(
    pairs: Pairs,
    source: str,
    target: str,
    counts: WordCounts | None = None,
    *,
    is_named: bool = False,
) -> bool:
    """It takes more signs to overrule a header that names the languages."""
    least = _LEAST_SIGNS if is_named else 2
    forward, backward = signs(pairs, source, target, counts), signs(pairs, target, source, counts)
    # Terms and their definitions are in one language, and would pass for half a reversed list.
    return backward >= max(least, _MARGIN * forward) and all(
        any(_speaks_for(pair[place], *order, counts) for pair in _sample(pairs))
        for place, order in enumerate([(target, source), (source, target)])
    )


def wrong_language(pairs: Pairs, source: str, target: str, counts: WordCounts | None = None) -> str:
    """Say which column is clearly not in its language, or return ""."""
    for place, (lang, other) in enumerate([(source, target), (target, source)]):
        cells = [pair[place] for pair in _sample(pairs)]
        own = sum(_speaks_for(cell, lang, other, counts) for cell in cells)
        votes = Counter({other: sum(_speaks_for(cell, other, lang, counts) for cell in cells)})
        for third in set(known_languages()) - {source, target}:
            votes[third] = sum(_has_signs(cell, third, lang, other) for cell in cells)
        found, most = max(sorted(votes.items()), key=lambda vote: vote[1])
        if found != other:
            # The corpus of a related language has many of these words too.
            own = sum(_has_signs(cell, lang, found) for cell in cells)
        if most >= max(2, _MARGIN * own, len(cells) / 5):
            return (
                f"its {('first', 'second')[place]} column of words reads as "
                f"{language_name(found)}, not {language_name(lang)}"
            )
    return ""


def starts_with_source(path: Path, pairs: Pairs, source: str, target: str) -> bool:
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


def _sample(pairs: Pairs) -> Pairs:
    return pairs[:: len(pairs) // _ENOUGH_PAIRS + 1]


def _speaks_for(text: str, lang: str, other: str, counts: WordCounts | None) -> bool:
    if counts is None:
        return _has_signs(text, lang, other)
    found = [(counts(lang, word), counts(other, word)) for word in _WORD.findall(text.lower())[:8]]
    ours = sum(own > _COMMONER * theirs for own, theirs in found)
    return ours > sum(theirs > _COMMONER * own for own, theirs in found)


def _has_signs(text: str, lang: str, *others: str) -> bool:
    """Tell whether a text has a function word or an ending of `lang` that the others lack."""
    return any(
        _is_sign(word, lang) and not any(_is_sign(word, other) for other in others)
        for word in _WORD.findall(text.lower())
    )


def _is_sign(word: str, lang: str) -> bool:
    return word in _function_words(lang) or word.endswith(description(lang).telling_endings)


@cache
def _function_words(lang: str) -> frozenset[str]:
    return description(lang).telling_words | description(lang).linking_words
