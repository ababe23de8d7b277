"""A table's lines, and the cells of each."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.lines import Line, UserFile
from cotrans.formats.tabular.workbooks import ZIP_SIGNATURE, workbook_sheets

SEPARATORS = "\t,;|"
HEAD_LINES = 30
LINE_BREAK = "\u2028"
"""Stands for a line break inside a cell."""
NO_DATA = re.compile(r"#(?:\s|#|$)|```|sep=.$|[-=:]{3,}$")
"""A comment, a code fence, a spreadsheet's hint or a rule under a header."""
TYPED_GAP = re.compile(r" +(?:[-–—=→]|->|=>) +| {2,}")
_MOST_LINES_IN_A_CELL = 20
# A spreadsheet runs these, also after it has taken quotes off. OmegaT skips a line with "#".
_ACTIVE = re.compile(r"'*(?:[\s\"]*[=+\-@＝＋－＠]|#)")
_OTHER_FORMATS = (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".sdltb")


class Sheet(NamedTuple):
    """A sheet's name and lines, with tabs between cells. A text file is one unnamed sheet."""

    name: str
    lines: Iterator[Line]


def read_sheets(file: UserFile) -> list[Sheet]:
    suffix = Path(file.name).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise CotransError(f"{file.name}: cotrans reads no {suffix} file. Save it as XLSX or CSV.")
    if suffix != ".xlsx" and not file.content.startswith(ZIP_SIGNATURE):
        return [Sheet("", file.lines())]
    return [
        Sheet(name, enumerate(("\t".join(map(_cell_text, row)) for row in rows), 1))
        for name, rows in workbook_sheets(*file)
    ]


def _cell_text(value: str) -> str:
    text = LINE_BREAK.join(value.replace("\t", " ").splitlines())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text


def guarded(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{cell}" if _ACTIVE.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _ACTIVE.match(cell) else cell


def split_line(line: str, separator: str) -> list[str]:
    """Return a line's cells. Quotes that are not well formed count as text."""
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
        joined += LINE_BREAK + following
        if len(_quoted(joined, separator)) == width:
            del ahead[:taken]
            return joined
    return line


def _quoted(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return []
