"""Write a table for a spreadsheet, in which text stays text. The first row is the header."""

import csv
import io
import re
from collections.abc import Sequence

from cotrans.formats.tabular.cells import guarded

MEDIA_TYPES = {
    "tsv": "text/tab-separated-values; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
Table = Sequence[Sequence[object]]


def plain(text: str) -> str:
    """Put a space for each tab, line break or character that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def as_tsv(table: Table) -> bytes:
    """Write what a spreadsheet takes from the clipboard."""
    text = io.StringIO()
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(map(_guarded_row, table))
    return text.getvalue().encode()


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded_row, table))
    # Without the byte order mark, Excel takes UTF-8 for a local code page.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(table: Table, name: str) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
        for number, row in enumerate(table):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    # `write` would take "{=…}" for a formula. An import takes one guard off.
                    sheet.write_string(number, column, guarded(cell) if cell[0] == "'" else cell)
                else:
                    sheet.write(number, column, cell)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
    return content.getvalue()


def _guarded_row(row: Sequence[object]) -> list[object]:
    return [guarded(plain(cell)) if isinstance(cell, str) else cell for cell in row]
