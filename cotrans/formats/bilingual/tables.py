"""Cut a sheet into cells and find its layout: by its header, the user's choice or its content."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.bilingual.columns import Layout, find_layout, layout_of, looks_like_header
from cotrans.formats.bilingual.comments import COLUMNS, LANGUAGE_COLUMNS, TAGS, read_comment
from cotrans.formats.bilingual.headings import Heading, language_of, read_heading
from cotrans.formats.bilingual.labels import status_of, universal_pos
from cotrans.formats.lines import Line
from cotrans.formats.tabular.cells import (
    HEAD_LINES,
    NO_DATA,
    SEPARATORS,
    TYPED_GAP,
    guarded,
    split_line,
    split_rows,
)
from cotrans.formats.text import tidy_line, without_accents
from cotrans.languages import language_name

Cells = tuple[int, list[str]]
_TYPED = "="
"""In place of a separator: lines are typed as "house = casa"."""
_GAP = re.compile(rf"\t|{TYPED_GAP.pattern}|(?<=\w): +|(?<=\w)=(?=\w)")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)]) +")
_IDENTIFIER = re.compile(r"[A-Za-z]{0,4}[-_ #]?[\d.,/: -]*\d\.?")
_BARE_COLUMNS = (*COLUMNS[:2], "status", "pos", "note", *TAGS)


class ColumnChoice(NamedTuple):
    """The two languages' columns, each by its heading, its number or its letter."""

    source: str
    target: str
    header: bool | None = None
    """Whether the first row is a header. None leaves that to be seen from the row."""


class ColumnError(CotransError):
    """A table's columns are not clear. `columns` is its first row, for a user to choose from."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


class BilingualTable(NamedTuple):
    layout: Layout
    rows: Iterator[Cells]
    first_row: list[str]
    has_header: bool
    places: tuple[int, ...]
    """Where the file has the source's and the target's terms."""
    width: int | None
    """The most cells that a row may have, if a separator inside a cell can add some."""


def open_table(
    lines: Iterator[Line], source: str, target: str, choice: ColumnChoice | None = None
) -> BilingualTable:
    head = list(islice(lines, HEAD_LINES))
    header = _find_header(head, source, target, choice)
    separator = header[1] if header else _commonest_separator(head)
    rows = _split(chain(head, lines), separator, head)
    opening = list(islice(rows, HEAD_LINES))
    filled = [row for row in opening if sum(map(bool, row[1])) > 1]
    if header:
        filled = [row for row in opening if row[0] >= header[0]]
    number, first = filled[0] if filled else (0, [])
    first = [tidy_line(cell) for cell in first]
    if not choice and (tagged := _language_tag_names([cells for _, cells in filled])):
        layout = find_layout([read_heading(name) for name in tagged], source, target)
        assert layout
        return BilingualTable(layout, _data(chain(opening, rows)), first, False, (0, 1), None)
    has_header = bool(header) or (looks_like_header(first) and not _is_tagged(first))
    if choice and choice.header is not None:
        has_header = choice.header
    if not (has_header or choice):
        data = _data(chain(opening, rows))
        return _bare_table(
            data, [cells for _, cells in _data(iter(filled))], separator, source, target
        )

    names = first if has_header else [""] * len(first)
    if has_header and len(filled) > 1 and (joined := _two_row_header(first, filled[1][1])):
        number, names = filled[1][0], joined
    headings = [read_heading(name) for name in names]
    if choice:
        places = tuple(_chosen_place(typed, first) for typed in choice[:2])
        if places[0] == places[1]:
            raise ColumnError("the two languages need two different columns", first)
        layout = layout_of(
            headings, dict(zip(places, (source, target), strict=True)), source, target
        )
    elif found := find_layout(headings, source, target):
        layout, by_language = found, {column.lang: column.place for column in found.terms[::-1]}
        places = tuple(by_language[lang] for lang in (source, target) if lang in by_language)
    else:
        raise ColumnError(_missing_columns(first, headings, source, target), first)
    body = (row for row in chain(opening, rows) if row[0] >= number + has_header)
    # Files that were joined repeat their header.
    body = (row for row in _data(body, len(first)) if not has_header or row[1] != filled[0][1])
    width = len(first) if separator in ",;|" else None
    return BilingualTable(layout, body, first, has_header, places, width)


def _cells(line: str, separator: str) -> list[str]:
    if separator == _TYPED:
        return _GAP.split(_BULLET.sub("", line).strip(), maxsplit=2)
    return split_line(line, separator)


def _split(lines: Iterator[Line], separator: str, head: Sequence[Line]) -> Iterator[Cells]:
    if separator == _TYPED:
        return ((number, _cells(line, _TYPED)) for number, line in lines)
    widths = Counter(len(split_line(line, separator)) for _, line in head if separator in line)
    return split_rows(lines, separator, widths.most_common(1)[0][0] if widths else 0)


def _data(rows: Iterator[Cells], width: int = 0) -> Iterator[Cells]:
    """Drop empty rows and comments. Under a header, a row that fills a wide table is no comment."""
    for number, cells in rows:
        filled = [cell for cell in map(str.strip, cells) if cell]
        is_whole = width > 2 and len(cells) == width and any(map(str.isalnum, "".join(filled[1:])))
        if filled and (is_whole or not NO_DATA.match(filled[0])):
            yield number, cells


def _find_header(
    head: Sequence[Line], source: str, target: str, choice: ColumnChoice | None
) -> tuple[int, str] | None:
    """Return the number and the separator of the first line that names both columns."""
    chosen = {_plain(typed) for typed in choice[:2]} if choice else set()
    if any(map(str.isdigit, chosen)):
        chosen.clear()
    for number, line in head:
        for separator in (*sorted(SEPARATORS, key=line.count, reverse=True), _TYPED):
            names = [tidy_line(cell) for cell in _cells(line, separator)]
            if len(names) < 2 or _is_tagged(names):
                continue
            if chosen and chosen <= {*map(_plain, names)}:
                return number, separator
            if find_layout([read_heading(name) for name in names], source, target):
                return number, separator
    return None


def _language_tag_names(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """Return the header that a list lacks, if its rows are like DeepL's: wind,viento,EN,ES."""
    if rows and all(len(row) == 4 and all(map(_is_code, row[2:])) for row in rows):
        return () if looks_like_header(rows[0][:2]) else (*COLUMNS[:2], *LANGUAGE_COLUMNS)
    return ()


def _is_code(cell: str) -> bool:
    return len(cell) <= 6 and bool(language_of(cell))


def _is_tagged(cells: Sequence[str]) -> bool:
    return len(cells) == 3 and bool(read_comment(cells[2])[0])


def _plain(name: str) -> str:
    return without_accents(tidy_line(name))


def _commonest_separator(head: Sequence[Line]) -> str:
    lines = [line for _, line in head if not NO_DATA.match(line)]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    typed = sum(len(_cells(line, _TYPED)) > 1 for line in lines)
    best = max(counts, key=counts.__getitem__)
    if counts["\t"] and 2 * counts["\t"] >= counts[best]:
        return "\t"
    # In a list of one column, a few lines have a comma of their own.
    is_rare = 3 * counts[best] < sum(bool(line.strip()) for line in lines)
    return _TYPED if typed >= counts[best] or is_rare else best


def _two_row_header(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """Join a row of languages, each merged over several columns, with the row of roles below."""
    headings = [read_heading(tidy_line(cell)) for cell in lower if cell.strip()]
    upper = [*upper, *[""] * (len(lower) - len(upper))]
    spans = any(below.strip() and not above for above, below in zip(upper, lower, strict=False))
    if not (spans and all(heading.role and heading.is_exact for heading in headings)):
        return None
    names, language = [], ""
    for above, below in zip(upper, lower, strict=False):
        language = above or language
        names.append(f"{language} {tidy_line(below)}")
    return names


def _chosen_place(typed: str, first: Sequence[str]) -> int:
    name, names = _plain(typed), [_plain(cell) for cell in first]
    if name.isdecimal() and len(name) < 4:
        place = int(name) - 1
    elif name and name in names:
        place = names.index(name)
    else:
        place = ord(name) - ord("a") if len(name) == 1 else -1
    if not 0 <= place < len(first):
        raise ColumnError(f"it has no column {typed[:40]!r} ({_listed(first)})", first)
    return place


def _listed(first: Sequence[str]) -> str:
    return f"its first row is: {', '.join(first)[:200]}"


def _missing_columns(
    first: Sequence[str], headings: Sequence[Heading], source: str, target: str
) -> str:
    named = {heading.lang for heading in headings if heading.role == "term"}
    missing = [lang for lang in (source, target) if lang not in named] or [source, target]
    names = " or ".join(f"{lang} ({language_name(lang)})" for lang in missing)
    return f"it has no column named {names}; {_listed(first)}"


def _bare_table(
    rows: Iterator[Cells], sample: list[list[str]], separator: str, source: str, target: str
) -> BilingualTable:
    """With no header, the first two columns of words are the terms, and a third is a comment."""
    widths = Counter(map(len, sample))
    width = min(widths, key=lambda each: (-widths[each], each), default=2)
    places = _columns_of_words(sample, width)
    first = [tidy_line(cell) for cell in sample[0]] if sample else []
    if len(places) < 2:
        raise ColumnError(f"it has no two columns of words; {_listed(first)}", first)
    headings = [read_heading(name) for name in _BARE_COLUMNS]
    layout = layout_of(headings, {0: source, 1: target}, source, target)
    limit = width if separator == "," else None
    spread = ((number, _spread(cells, places, limit)) for number, cells in rows)
    return BilingualTable(layout, spread, first, False, tuple(places[:2]), len(_BARE_COLUMNS))


def _columns_of_words(sample: list[list[str]], width: int) -> list[int]:
    """Return the columns that hold more than numbers, codes and parts of speech."""
    if not sample or any(map(_is_tagged, sample)):
        return [0, 1]
    places = []
    for place in range(width):
        cells = [cell for row in sample if place < len(row) and (cell := tidy_line(row[place]))]
        words = [cell for cell in cells if any(map(str.isalpha, cell))]
        if width > 2:
            words = [w for w in words if not (_IDENTIFIER.fullmatch(w) or universal_pos(w))]
        if 5 * len(words) > len(cells):
            places.append(place)
    return places


def _spread(cells: list[str], places: Sequence[int], limit: int | None) -> list[str]:
    """Return a bare row as `_BARE_COLUMNS`, with one more cell if it has too many."""
    if len(cells) == 1:
        cells, places = _cells(cells[0], _TYPED), (0, 1)
    terms = [cells[place] if place < len(cells) else "" for place in places[:2]]
    fields: dict[str, str] = {}
    for cell in (tidy_line(cell) for at, cell in enumerate(cells) if at not in places[:2]):
        tags, rest = read_comment(cell)
        fields |= {name: guarded(value) for name, value in tags.items()}
        if rest and not _IDENTIFIER.fullmatch(rest):
            is_status = len(rest) > 5 and status_of(rest)
            fields.setdefault(
                "pos" if universal_pos(rest) else "status" if is_status else "note", rest
            )
    extra = cells[limit:] if limit and "pos" not in fields and "status" not in fields else []
    return [*terms, *(fields.get(name, "") for name in _BARE_COLUMNS[2:]), *extra]
