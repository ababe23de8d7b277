"""A table's lines, and the cells of each."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cotrans.formats.lines import Line, existing_file, read_lines
from cotrans.formats.tabular.workbooks import READERS

_MOST_LINES_IN_A_CELL = 20


def table_lines(path: str | Path) -> Iterator[Line]:
    """Yield a table's lines. Those of a workbook or a termbase have tabs between their cells."""
    if read_rows := READERS.get(Path(path).suffix.lower()):
        rows = read_rows(existing_file(path))
        return enumerate(("\t".join(map(_cell_text, row)) for row in rows), 1)
    return read_lines(path)


def _cell_text(value: object) -> str:
    text = "" if value is None else " ".join(str(value).split())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text


def split_line(line: str, separator: str) -> list[str]:
    """Honour quotes where they are well formed; elsewhere they are part of the text."""
    return ('"' in line and _quoted(line, separator)) or line.split(separator)


def split_rows(
    lines: Iterator[Line], separator: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells. A quoted cell may span lines, but a stray quote swallows none."""
    ahead: list[Line] = []
    while entry := ahead.pop(0) if ahead else next(lines, None):
        number, line = entry
        if width > 1 and '"' in line and not _quoted(line, separator):
            cells = line.split(separator)
            if len(cells) < width or cells[-1].startswith('"'):
                ahead += islice(lines, _MOST_LINES_IN_A_CELL - len(ahead))
                line = _completed(line, ahead, separator, width)
        yield number, split_line(line, separator)


def _completed(line: str, ahead: list[Line], separator: str, width: int) -> str:
    """Take from `ahead` the lines that close an open quote, if they make one whole row."""
    joined = line
    for taken, (_, following) in enumerate(ahead, start=1):
        if separator in following.partition('"')[0] and separator == "\t":
            break
        joined += f" {following}"
        if len(_quoted(joined, separator)) == width:
            del ahead[:taken]
            return joined
    return line


def _quoted(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return []
