"""Drop what a page's layout adds to its text: running headers and footers, and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, pairwise
from statistics import median

from cotrans.formats.documents.wrapping import ends_sentence

_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:p[aá]g\w*|p)\W+)?(\d{1,4}|[ivx]{2,6})(?:\W+(?:\w\w\W+)?\d+)?\W*"
)
_EDGE_LINES, _LONGEST_LINE = 2, 250
# Without page breaks, a line is furniture if it returns this often, with this much text between.
_LEAST_REPEATS, _LEAST_NUMBERED, _LEAST_PAGE = 5, 3, 500


def without_running_lines(pages: list[list[str]]) -> list[str]:
    """Return the pages' lines in one list."""
    lines = [line.strip() for page in pages for line in page]
    dropped = _at_page_edges(pages) | _recurring(lines)
    dropped |= {at for at in range(len(lines)) if _is_page_number(lines, at)}
    return [line for at, line in enumerate(lines) if at not in dropped]


def _shape(line: str) -> str:
    return _NUMBER.sub("0", " ".join(line.split()))


def _is_page_number(lines: list[str], at: int) -> bool:
    """A number that a wrapped sentence leaves alone on a line has text on both sides."""
    is_apart = not all(lines[max(at - 1, 0) : at + 2])
    return is_apart and len(lines[at]) < 25 and bool(_PAGE_NUMBER.fullmatch(lines[at]))


def _at_page_edges(pages: list[list[str]]) -> set[int]:
    """Find page numbers, and lines that open or close several pages."""
    edges: list[tuple[int, str, bool]] = []
    for first, page in zip(accumulate(map(len, pages), initial=0), pages, strict=False):
        filled = [(at, line) for at, line in enumerate(page, first) if line.strip()]
        size = min(_EDGE_LINES, len(filled) // 2)
        for is_top, edge in ((True, filled[:size]), (False, filled[len(filled) - size :])):
            edges += [(at, _shape(line), is_top) for at, line in edge if len(line) < _LONGEST_LINE]
    counts = Counter((shape, is_top) for _, shape, is_top in edges)
    return {
        at
        for at, shape, is_top in edges
        if (len(pages) > 1 and _PAGE_NUMBER.fullmatch(shape))
        or counts[shape, is_top] >= (3 if ends_sentence(shape) or len(pages) > 4 else 2)
    }


def _recurring(lines: list[str]) -> set[int]:
    """Find the furniture of a text that has lost its page breaks."""
    places = defaultdict(list)
    for at, line in enumerate(lines):
        if len(line) < _LONGEST_LINE and not line[:1].islower() and any(map(str.isalpha, line)):
            places[_shape(line)].append(at)
    offsets = list(accumulate(map(len, lines)))
    found: set[int] = set()
    for shape, own in places.items():
        if len(own) < _LEAST_NUMBERED:
            continue
        gap = median(offsets[b] - offsets[a] for a, b in pairwise(own))
        is_numbered = len({lines[at] for at in own}) == len(own) or all(
            any(map(_PAGE_NUMBER.fullmatch, lines[max(at - 2, 0) : at + 3])) for at in own
        )
        if is_numbered and not ends_sentence(shape) and gap > 2 * len(shape):
            found.update(own)
        elif len(own) >= _LEAST_REPEATS and gap >= _LEAST_PAGE:
            # It may be a heading or a warning, whose words belong to the document.
            found.update(own[1:])
    return found
