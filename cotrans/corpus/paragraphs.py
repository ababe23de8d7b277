"""Tidy text into paragraphs: one a line, NFC, single spaces, nothing invisible."""

import html
import re
from collections.abc import Iterable, Iterator

from cotrans.corpus.holes import HOLE, MARKS, mend
from cotrans.formats.limits import MAX_PAGE, MAX_PARAGRAPH, MAX_TOKEN, LimitError
from cotrans.formats.text import INVISIBLE, tidy_line
from cotrans.languages.description import description

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30});")
_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")
# WikiExtractor writes italics as quotes, also inside quotes and around what it dropped.
_DOUBLED_QUOTES = re.compile(r'""(?<![^\s(]"")(?:(?![^\s,.;)])|([^"\n]++)"")')


def tidy_extracted(text: str, lang: str) -> str:
    """Tidy plain text, which another tool may have taken from wikitext and left holes in."""
    text = decode_entities(without_controls(text))
    if "formula_" in text or "codice_" in text:
        text = _PLACEHOLDER.sub(HOLE, text)
    text = _DOUBLED_QUOTES.sub(lambda found: f'"{found[1]}"' if found[1] else HOLE, text)
    return "\n".join(tidy_paragraphs(text.splitlines(), lang))


def decode_entities(text: str) -> str:
    """Decode once, and only with the semicolon, so that "a&copy=1" stays."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text.replace("&nbsp;", " "))


def check_size(text: str) -> None:
    if len(text) > MAX_PAGE:
        raise LimitError("too_large", f"The page has more than {MAX_PAGE:,} characters.")


def without_controls(text: str) -> str:
    """Free the characters that stand for holes and the like."""
    return INVISIBLE.sub("", text) if any(mark in text for mark in MARKS) else text


def tidy_paragraphs(lines: Iterable[str], lang: str) -> Iterator[str]:
    language = description(lang)
    for line in lines:
        if len(line) > MAX_TOKEN:
            line = _without_long_tokens(line)
        for piece in _cut(line) if len(line) > MAX_PARAGRAPH else (line,):
            if paragraph := tidy_line(mend(piece, language)):
                yield paragraph


def _without_long_tokens(line: str) -> str:
    # A token past the limit covers one of these stretches whole.
    step = MAX_TOKEN // 2
    if all(" " in line[start : start + step] for start in range(0, len(line) - step + 1, step)):
        return line
    return " ".join(token for token in line.split() if len(token) <= MAX_TOKEN)


def _cut(line: str) -> Iterator[str]:
    """Cut an over-long paragraph at sentence ends, or failing that at spaces."""
    start = 0
    while len(line) - start > MAX_PARAGRAPH:
        window = (start + MAX_PARAGRAPH // 2, start + MAX_PARAGRAPH)
        end = line.rfind(". ", *window) + 1 or line.rfind(" ", *window) + 1 or window[1]
        yield line[start:end]
        start = end
    yield line[start:]
