"""The lines of a file that a user saved or typed, and the cells of a line."""

import csv
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count, islice
from pathlib import Path

from cotrans.corpus.files import decompressed
from cotrans.corpus.limits import MAX_TABLE_LINE
from cotrans.corpus.workbooks import READERS
from cotrans.errors import CotransError

Line = tuple[int, str]

_MOST_LINES_IN_A_CELL = 20
_RESAVE = 'Save it as UTF-8 text ("CSV UTF-8" in a spreadsheet).'


def read_lines(path: str | Path, longest: int = MAX_TABLE_LINE) -> Iterator[Line]:
    """Yield numbered lines without their ends. The path "-" is standard input."""
    opened = nullcontext(sys.stdin.buffer) if path == "-" else _existing(path).open("rb")
    with opened as raw, decompressed(raw, str(path)) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        try:
            for number in count(1):
                if not (line := text.readline(longest + 1)):
                    return
                if len(line) > longest:
                    raise CotransError(
                        f"{path}, line {number}: longer than {longest:,} characters. "
                        "Put one entry or paragraph on each line."
                    )
                yield number, line.rstrip("\n")
        except UnicodeDecodeError as error:
            raise CotransError(f"{path} is not UTF-8 text. {_RESAVE}") from error
        finally:
            # The wrapper would otherwise close standard input.
            text.detach()


def table_lines(path: str | Path) -> Iterator[Line]:
    """Yield a table's lines. Those of a workbook or a termbase have tabs between their cells."""
    if read_rows := READERS.get(Path(path).suffix.lower()):
        return enumerate(("\t".join(map(_cell_text, row)) for row in read_rows(_existing(path))), 1)
    return read_lines(path)


def _cell_text(value: object) -> str:
    text = "" if value is None else " ".join(str(value).split())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text


def _existing(path: str | Path) -> Path:
    file = Path(path).expanduser()
    if file.is_dir() or not file.exists():
        state = "is a folder, not a file" if file.is_dir() else "does not exist"
        raise CotransError(f"{path} {state}. Check the path.")
    return file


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
