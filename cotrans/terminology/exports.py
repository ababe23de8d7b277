"""Write a glossary for other tools: OmegaT's TSV, CSV, XLSX and TBX."""

import csv
import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from cotrans.lookup.checks import choice
from cotrans.terminology.edits import Entry

if TYPE_CHECKING:
    from cotrans.terminology.terms import Term

MEDIA_TYPES = {
    "tsv": "text/tab-separated-values; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tbx": "application/x-tbx+xml",
}
# A spreadsheet runs these, also after it has taken quotes off. OmegaT skips a line with "#".
_ACTIVE = re.compile(r"[\s\"]*[=+\-@＝＋－＠]|#")
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


class Row(NamedTuple):
    term: str
    translation: str
    example: str = ""
    status: str = "accepted"
    confidence: float | None = None
    document_count: int | None = None
    corpus_count: int | None = None
    keyness: float | None = None


def export(entries: Sequence["Entry | Term"], kind: str, source: str, target: str) -> bytes:
    """CSV and XLSX keep untranslated terms, for someone to fill in. TSV and TBX have only pairs."""
    kind = choice("format", kind, MEDIA_TYPES)
    rows = [_row(entry) for entry in entries]
    if kind in ("csv", "xlsx"):
        # Saved entries have nothing but their two sides.
        width = 2 if all(isinstance(entry, Entry) for entry in entries) else len(Row._fields)
        table = [row[:width] for row in (Row._fields, *rows)]
        return _csv(table) if kind == "csv" else _xlsx(table, f"{source}-{target}")
    pairs = [row for row in rows if row.translation]
    return _tsv(pairs) if kind == "tsv" else _tbx(pairs, source, target)


def _row(entry: "Entry | Term") -> Row:
    if isinstance(entry, Entry):
        return Row(_plain(entry.term), _plain(entry.translation))
    term, text, example = map(_plain, (entry.term, entry.translation or "", entry.example.text))
    status = "accepted" if entry.accepted else "proposed" if entry.translation else ""
    figures = entry.confidence, entry.count, entry.corpus_count, entry.keyness
    return Row(term, text, example, status, *figures)


def _plain(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _ACTIVE.match(cell) else cell


def _tsv(rows: list[Row]) -> bytes:
    # OmegaT has no quoting, and in a spreadsheet an opening quote would swallow the next rows.
    lines = ((row.term, row.translation, re.sub('^"', "“", row.example)) for row in rows)
    return "".join("\t".join(str(_inert(c)) for c in line if c) + "\n" for line in lines).encode()


def _csv(table: Sequence[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in table)
    # Without the byte order mark, Excel takes UTF-8 for a local code page.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(table: Sequence[Sequence[object]], name: str) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
        for number, row in enumerate(table):
            for column, cell in enumerate(row):
                # `write` would take "{=…}" for a formula, whatever the workbook's options.
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
    return content.getvalue()


def _tbx(rows: list[Row], source: str, target: str) -> bytes:
    add = ElementTree.SubElement
    root = ElementTree.Element("martif", {"type": "TBX", _LANG: source})
    add(add(add(add(root, "martifHeader"), "fileDesc"), "sourceDesc"), "p").text = "cotrans"
    body = add(add(root, "text"), "body")
    for number, row in enumerate(rows, 1):
        entry = add(body, "termEntry", id=f"c{number}")
        for lang, text, context in ((source, row.term, row.example), (target, row.translation, "")):
            term = add(add(entry, "langSet", {_LANG: lang}), "tig")
            add(term, "term").text = text
            if context:
                add(term, "descrip", type="context").text = context
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"
