"""Read a table whose columns have fixed names: gold files, word pairs, lists of expressions."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats import tbx
from cotrans.formats.lines import Line, UserFile, read_lines
from cotrans.formats.tabular.cells import (
    HEAD_LINES,
    NO_DATA,
    SEPARATORS,
    TYPED_GAP,
    read_sheets,
    split_line,
    split_rows,
)
from cotrans.formats.text import tidy_line


class Column(NamedTuple):
    """A column to find by its name or an alias, ignoring letter case, spaces and "_"."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True


@dataclass(frozen=True, slots=True)
class Row:
    """`row[name]` is a cell: trimmed, NFC, and "" where the file has none."""

    path: str | Path
    line: int
    cells: dict[str, str]
    """Only the columns that the file has."""

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")

    def number(self, name: str) -> float:
        text = self[name].replace("−", "-")
        if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
            raise self.error(f"{name} {text!r} can be read in two ways. Use a decimal point.")
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error(f"{name} is {self[name]!r}, which is not a number.")
        return value

    def error(self, message: str) -> CotransError:
        return CotransError(f"{self.path}, line {self.line}: {message}")


def read_table(
    path: str | Path,
    columns: Sequence[Column],
    *,
    header_optional: bool = False,
    gaps: bool = False,
) -> Iterator[Row]:
    """Yield a table's rows, less the empty ones. The path "-" is standard input.

    With `header_optional`, a file with no header has the columns in the order given; if only
    one is required it is a list, in which only a tab ends a cell. An empty required cell is an
    error, unless `gaps` allows it.
    """
    # A termbase always names its languages, and other languages must not pass for ours.
    header_optional &= Path(path).suffix.lower() != ".tbx"
    lines = _table_lines(path)
    head = list(islice(lines, HEAD_LINES))
    required = [column.name for column in columns if column.required]
    if header := _find_header(head, columns, header_optional):
        number, separator, names = header
        rows = _named_rows(path, chain(head[number:], lines), separator, names, columns)
    else:
        _check_headerless(path, head, columns, header_optional)
        rows = _bare_rows(path, head, lines, columns)
    for row in rows:
        if not gaps and (missing := [name for name in required if not row[name]]):
            raise row.error(f"no value for {', '.join(missing)}. Fill it in, or delete the row.")
        yield row


def _table_lines(path: str | Path) -> Iterator[Line]:
    if path == "-":
        return read_lines(path)  # Streamed, so that answers come while a pipe is open.
    if not tbx.is_tbx(file := UserFile.read(path)):
        return next((sheet.lines for sheet in read_sheets(file)), iter(()))
    concepts = [entry.concept for entry in tbx.read_entries(file)]
    languages = sorted({term.lang for concept in concepts for term in concept.terms})
    rows = (
        [next((term.text for term in concept.usable_in(lang)), "") for lang in languages]
        for concept in concepts
    )
    return enumerate(map("\t".join, (languages, *rows)), 1)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", tidy_line(name).casefold())


def _places(names: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """Find each column by its name, or else by its first alias that the header has."""
    keys = [_key(name) for name in names]
    places: dict[str, int] = {}
    for column in columns:
        for key in map(_key, (column.name, *column.aliases)):
            if key in keys and keys.index(key) not in places.values():
                places.setdefault(column.name, keys.index(key))
    return places


def _find_header(
    head: Sequence[Line], columns: Sequence[Column], optional: bool
) -> tuple[int, str, list[str]] | None:
    for number, line in head:
        # Further down a list, a column's name is only a word.
        opens_block = number == 1 or not _key(head[number - 2][1]) or head[number - 2][1][0] in "#`"
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            names = split_line(line, separator)
            places = _places(names, columns)
            complete = places and all(c.name in places for c in columns if c.required)
            if complete and (opens_block or len(names) > 1 or not optional):
                return number, separator, names
    return None


def _check_headerless(
    path: str | Path, head: Sequence[Line], columns: Sequence[Column], allowed: bool
) -> None:
    first = next((line for _, line in head if _key(line)), "")
    names = [tidy_line(name) for name in re.split(f"[{SEPARATORS}]", first)]
    half_a_header = len(names) > 1 and {*map(_key, names)} & {_key(c.name) for c in columns}
    if allowed and not half_a_header:
        return
    found = _places(names, columns)
    missing = ", ".join(c.name for c in columns if c.required and c.name not in found)
    state = f"its first row is: {', '.join(names)[:200]}" if first else "it is empty"
    raise CotransError(f"{path} has no column named {missing} ({state}). Name them in a header.")


def _named_rows(
    path: str | Path,
    lines: Iterator[Line],
    separator: str,
    names: list[str],
    columns: Sequence[Column],
) -> Iterator[Row]:
    places = _places(names, columns)
    keys = [_key(name) for name in names]
    if twice := [name for name, place in places.items() if keys.count(keys[place]) > 1]:
        raise CotransError(f"{path} has two columns named {twice[0]}. Rename or delete one.")
    header = [tidy_line(name) for name in names]
    for number, cells in _filled(split_rows(lines, separator, len(names))):
        row = Row(path, number, {name: _cell(cells, place) for name, place in places.items()})
        if any(cells[len(names) :]):
            raise row.error(
                f"{len(cells)} cells, but the header has {len(names)}. "
                f"Put a cell that holds {separator!r} in double quotes."
            )
        # Files that were joined repeat their header.
        if cells != header or len(header) == 1:
            yield row


def _bare_rows(
    path: str | Path, head: list[Line], lines: Iterator[Line], columns: Sequence[Column]
) -> Iterator[Row]:
    needed = sum(column.required for column in columns)
    separator = "\t"
    if needed > 1:
        separator = max("\t;|,", key=lambda mark: sum(mark in line for _, line in head))
    width = max((len(split_line(line, separator)) for _, line in head), default=0)
    for number, cells in split_rows(chain(head, lines), separator, width):
        if len(cells) < needed:
            cells = _typed_cells(separator.join(cells).strip(), needed)
        for _, tidy in _filled([(number, cells)]):
            yield Row(path, number, dict(zip((c.name for c in columns), tidy, strict=False)))


def _typed_cells(line: str, needed: int) -> list[str]:
    """Split a line that lacks the file's separator: "house casa", "ice cream = helado"."""
    if NO_DATA.match(line):
        return []
    readings = (line.split("\t"), TYPED_GAP.split(line), line.split())
    return next((cells for cells in readings if len(cells) == needed), [line])


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    for number, cells in rows:
        tidy = [tidy_line(cell) for cell in cells]
        if (first := next(filter(None, tidy), "")) and not NO_DATA.match(first):
            yield number, tidy


def _cell(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""
