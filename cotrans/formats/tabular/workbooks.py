"""The rows of an XLSX workbook."""

import io
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from typing import Any
from zipfile import BadZipFile, ZipFile

from cotrans.errors import CotransError
from cotrans.formats.limits import MAX_TABLE_BYTES, MAX_TABLE_LINE

ZIP_SIGNATURE = b"PK\x03\x04"
DATE_CELL = "#DATE!"
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 256
# Real sheets unpack to about ten times their size.
_MOST_GROWTH, _SMALL = 100, 10_000_000


def workbook_sheets(name: str, content: bytes) -> list[tuple[str, Iterator[Sequence[str]]]]:
    """Return each sheet's name and rows. A formula counts as the value that was saved with it."""
    from openpyxl import load_workbook

    with _named_faults(name), warnings.catch_warnings(action="ignore"):
        # zipfile never unpacks more than the size that an archive declares.
        size = sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist())
        if size > min(MAX_TABLE_BYTES, max(_SMALL, _MOST_GROWTH * len(content))):
            raise CotransError(
                f"{name} would unpack to {size / 1e6:,.0f} MB, which is too large for a workbook "
                f"of {len(content) / 1e6:.1f} MB. Save the sheet as CSV."
            )
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return [(sheet.title, _rows(name, sheet)) for sheet in book.worksheets]


def _rows(name: str, sheet: Any) -> Iterator[Sequence[str]]:
    # Some programs save a wrong size for the sheet, which would hide its rows.
    sheet.reset_dimensions()
    size, empty = 0, (None,) * _MOST_COLUMNS
    with _named_faults(name):
        for row in sheet.iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True):
            width = 0 if tuple(row) == empty else _MOST_COLUMNS
            while width and row[width - 1] is None:
                width -= 1
            cells = [_text(value) for value in row[:width]]
            # Cells may share one long string, so the archive's size does not bound theirs.
            size += (length := sum(map(len, cells)))
            if length > MAX_TABLE_LINE or size > MAX_TABLE_BYTES:
                raise CotransError(f"{name} has too much text in sheet {sheet.title!r}. Split it.")
            yield cells


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return DATE_CELL
    return "" if value is None else str(value)


@contextmanager
def _named_faults(name: str) -> Iterator[None]:
    try:
        yield
    # Parsers' errors are kinds of SyntaxError, and openpyxl has none of its own for a bad part.
    except (
        *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
        *(LookupError, ValueError, TypeError, AttributeError),
    ) as error:
        raise CotransError(f"{name} is not a whole XLSX workbook. Save it again.") from error
