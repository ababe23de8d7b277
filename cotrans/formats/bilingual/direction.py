"""Tell which side of a list of pairs is in which language, where the file does not say."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.languages import known_languages, language_name, language_names
from cotrans.languages.description import description

Pairs = Sequence[Sequence[str]]
Words = tuple[str, ...]
WordCounts = Callable[[str, str], float]
"""Gives a word's occurrences per million words, from a language and the word."""

_ENOUGH_CELLS, _ENOUGH_WORDS = 300, 8
_LEAST_SIGNS = 5
_MARGIN = 3
# Loanwords and quotations put most words in both corpora, but far more often in their own.
_COMMONER = 5
_WORD = re.compile(r"[^\W\d_]+")
_PAIR_IN_NAME = re.compile(r"(?:^|\.|apertium-|freedict-)([a-z]{2,3})-([a-z]{2,3})(?=\.|-\d)")


def language_votes(cells: Sequence[str], lang: str, other: str, counts: WordCounts | None) -> int:
    """Count the cells, of a sample, whose words are more like `lang` than like `other`."""
    return sum(_speaks_for(words, lang, other, counts) for words in _sample(cells))


def signs(pairs: Pairs, first: str, second: str) -> int:
    """Count the cells that speak for these two languages, in this order."""
    return sum(_votes(pairs, first, second, None))


def _votes(pairs: Pairs, first: str, second: str, counts: WordCounts | None) -> tuple[int, int]:
    return (
        language_votes([pair[0] for pair in pairs], first, second, counts),
        language_votes([pair[1] for pair in pairs], second, first, counts),
    )


def is_reversed(
    pairs: Pairs,
    source: str,
    target: str,
    counts: WordCounts | None = None,
    *,
    is_named: bool = False,
) -> bool:
    """Tell whether pairs clearly go from `target` to `source`. A header takes more to overrule."""
    least = _LEAST_SIGNS if is_named else 2
    forward, backward = _votes(pairs, source, target, counts), _votes(pairs, target, source, counts)
    # Terms and their definitions are in one language, and would pass for half a reversed list.
    return all(backward) and sum(backward) >= max(least, _MARGIN * sum(forward))


def wrong_language(pairs: Pairs, source: str, target: str, counts: WordCounts | None = None) -> str:
    """Say which column is clearly not in its language, or return ""."""
    # A name that is left untranslated says nothing.
    pairs = [pair for pair in pairs if pair[0] != pair[1]]
    for place, (lang, other) in enumerate([(source, target), (target, source)]):
        cells = [pair[place] for pair in pairs]
        fault = f"its {('first', 'second')[place]} column of words"
        sample = _sample(cells)
        least = max(2, len(sample) / 5)
        for third in sorted(set(known_languages()) - {source, target}):
            # A related language's corpus has many of the same words, so this goes by spelling.
            own = sum(_has_signs(words, lang, third) for words in sample)
            foreign = [words for words in sample if _has_signs(words, third, lang, other)]
            if counts:
                foreign = [words for words in foreign if min(counts(lang, w) for w in words) < 1]
            if len(foreign) >= max(least, _MARGIN * own):
                return f"{fault} reads as {language_name(third)}, not {language_name(lang)}"
        own = language_votes(cells, lang, other, counts)
        if language_votes(cells, other, lang, counts) >= max(least, _MARGIN * own):
            return f"{fault} does not read as {language_name(lang)}"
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


def _sample(cells: Sequence[str]) -> set[Words]:
    """Return some cells' words. "term 1" and "term 2" count once."""
    some = cells[:: len(cells) // _ENOUGH_CELLS + 1]
    return {tuple(_WORD.findall(cell.lower())[:_ENOUGH_WORDS]) for cell in some}


def _speaks_for(words: Words, lang: str, other: str, counts: WordCounts | None) -> bool:
    found = [(counts(lang, word), counts(other, word)) for word in words] if counts else []
    ours = sum(own > _COMMONER * theirs for own, theirs in found)
    others = sum(theirs > _COMMONER * own for own, theirs in found)
    return ours > others if any(map(any, found)) else _has_signs(words, lang, other)


def _has_signs(words: Words, lang: str, *others: str) -> bool:
    """Tell whether there is a function word or an ending of `lang` that the others lack."""
    return any(
        _is_sign(word, lang) and not any(_is_sign(word, other) for other in others)
        for word in words
    )


def _is_sign(word: str, lang: str) -> bool:
    return word in _function_words(lang) or word.endswith(description(lang).telling_endings)


@cache
def _function_words(lang: str) -> frozenset[str]:
    return description(lang).telling_words | description(lang).linking_words
