"""Join the lines of a paragraph, and leave those of a list apart."""

import re
from collections.abc import Iterator

from cotrans.formats.text import tidy_line

_SENTENCE_END = re.compile(r"[.:!?…][\"'”’»)\]]*$").search
_INNER_STOP = re.compile(r"\w[.!?] ").search
_BULLET = re.compile(r"(?:[-–—*+•·▪■●○◦‣\uf0a7\uf0b7]|#{1,6}|\(?(?:\d{1,2}|[a-z])\))\s+")
_HYPHEN_END = re.compile(r"[^\W\d_][-‐\xad]$").search
_ITEM_WORDS, _LONGEST_HEADING = 5, 12
# No typesetter wraps at fewer characters than this, and no line of print is longer than that.
_NARROWEST, _WIDEST = 40, 140


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END(line[-6:]))


def is_heading(paragraph: str) -> bool:
    """Tell whether a paragraph is a few words that start with a capital and make no sentence."""
    first = next(filter(str.isalpha, paragraph), "")
    is_short = paragraph.count(" ") < _LONGEST_HEADING
    return is_short and first.isupper() and not ends_sentence(paragraph)


def unwrap(lines: list[str]) -> Iterator[str]:
    """Yield paragraphs. A word that a line end divides keeps its hyphen, followed by a space."""
    run: list[str] = []
    is_after_gap = False
    for line in lines:
        if not (line := tidy_line(line) + "\xad" * line.endswith("\xad")):
            is_after_gap = True
            continue
        bullet = _BULLET.match(line)
        if run and (bullet or not _continues(run, line, is_after_gap)):
            yield from _paragraphs(run)
            run = []
        run.append(line[bullet.end() :] if bullet else line)
        is_after_gap = False
    yield from _paragraphs(run)


def _continues(run: list[str], line: str, is_after_gap: bool) -> bool:
    last, is_lower = run[-1], line.lstrip('("“')[:1].islower()
    if _HYPHEN_END(last[-2:]):
        return is_lower or not is_after_gap
    if ends_sentence(last):
        return False
    if is_after_gap:
        # A page break, or text with an empty line after each line.
        return is_lower and not (_is_item(last) and _is_item(line) and not ends_sentence(line))
    if is_lower:
        return True
    # Before a capital or a number, only a full line was wrapped.
    width = max(map(len, [*run[-3:], line]))
    is_full = len(last) + len(line.partition(" ")[0]) >= 0.85 * width
    is_prose = len(run) > 1 and (last.isupper() or last.rpartition(" ")[2].islower())
    return is_full and width <= _WIDEST and (width >= _NARROWEST or is_prose)


def _is_item(line: str) -> bool:
    return line.count(" ") < _ITEM_WORDS and not _INNER_STOP(line) and not _HYPHEN_END(line[-2:])


def _paragraphs(run: list[str]) -> Iterator[str]:
    """Join a run of lines, unless it ends in a list: short lines that finish no sentence."""
    start = len(run)
    while start and _is_item(run[start - 1]):
        start -= 1
    if start and _HYPHEN_END(run[start - 1][-2:]):
        start += 1
    items = run[start:]
    is_sentence = bool(items) and ends_sentence(items[-1]) and (start or not run[0][0].islower())
    if len(items) < 2 or is_sentence:
        start = len(run)
    if start:
        yield " ".join(run[:start])
    yield from run[start:]
