"""Read any table or TBX file as rows of terms in two languages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats import tbx
from cotrans.formats.bilingual.columns import Layout, TermColumn
from cotrans.formats.bilingual.direction import WordCounts, is_reversed, wrong_language
from cotrans.formats.bilingual.headings import language_of
from cotrans.formats.bilingual.labels import PROPOSED, REJECTED, status_of, universal_pos
from cotrans.formats.bilingual.tables import BilingualTable, ColumnChoice, ColumnError, open_table
from cotrans.formats.concepts import PREFERRED, STATUSES, Designation
from cotrans.formats.lines import UserFile
from cotrans.formats.tabular.cells import Sheet, read_sheets, unguarded
from cotrans.formats.text import tidy_line, without_accents
from cotrans.languages import language_name

_YES, _NO = ("yes", "y", "true", "x", "1", "si"), ("no", "n", "false", "0")


@dataclass(slots=True)
class BilingualRow:
    """A term's `text` is its whole cell, and its `status` is "" unless the file states one."""

    place: str
    terms: list[Designation] = field(default_factory=list)
    status: str = ""
    """A status that the file gives to the row, without saying to which term."""
    definition: str = ""
    concept: str = ""
    """The same in the rows of one concept, if the file has such a column."""
    is_literal: bool = False
    """Each cell is one term, whatever punctuation it has."""
    problem: str = ""
    """Why the row, or a part of it, is left out."""

    def text(self, lang: str) -> str:
        return next((term.text for term in self.terms if term.lang == lang), "")


@dataclass
class BilingualFile:
    name: str
    rows: list[BilingualRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The first table's first row."""
    has_header: bool = False
    chosen: list[int] = field(default_factory=list)
    """The numbers of the columns that were read as the source and the target."""


def read_bilingual(
    path: str | Path | UserFile,
    source: str,
    target: str,
    *,
    choice: ColumnChoice | None = None,
    counts: WordCounts | None = None,
) -> BilingualFile:
    """Read every sheet. With a corpus's `counts`, a few rows tell which column is which."""
    file = UserFile.read(path)
    if tbx.is_tbx(file):
        return _read_termbase(file, source, target)
    sheets = read_sheets(file)
    read: list[tuple[Sheet, BilingualTable, list[BilingualRow]]] = []
    failed: list[tuple[Sheet, ColumnError]] = []
    result = BilingualFile(file.name)
    for sheet in sheets:
        try:
            table = open_table(sheet.lines, source, target, choice)
            prefix = f"{sheet.name}, row" if len(sheets) > 1 else "row"
            rows = list(_table_rows(table, prefix, (source, target)))
            if not choice and _goes_backwards(table, rows, source, target, counts):
                result.notices.append(_swap(rows, sheet, source, target))
                table = table._replace(places=table.places[::-1])
            read.append((sheet, table, rows))
        except ColumnError as error:
            failed.append((sheet, error))
    if failed and not any(rows for _, _, rows in read):
        raise ColumnError(
            f"{file.name}: {failed[0][1]}. Head the columns {source} and {target}, or for an "
            "import choose them with --columns.",
            failed[0][1].columns,
        )
    has_header = any(table.has_header for _, table, _ in read)
    for sheet, table, rows in read:
        # Beside sheets of terms, one with no header is likelier a legend or a list of changes.
        if rows and has_header and not table.has_header:
            failed.append((sheet, ColumnError("it has no header that names the languages")))
            continue
        if rows and not result.rows:
            result.columns, result.has_header = table.first_row, table.has_header
            result.chosen = [place + 1 for place in table.places]
        result.rows += rows
    result.rows += [BilingualRow(f"sheet {sheet.name}", problem=str(why)) for sheet, why in failed]
    return result


def _read_termbase(file: UserFile, source: str, target: str) -> BilingualFile:
    entries = tbx.read_entries(file)
    found = sorted(
        {term.lang for entry in entries for term in (*entry.concept.terms, *entry.unapproved)}
    )
    missing = [language_name(lang) for lang in (source, target) if lang not in found]
    if missing:
        raise CotransError(
            f"{file.name} has no terms in {' or '.join(missing)} "
            f"(it has {', '.join(found)[:200] or 'none'}). Check --from and --to."
        )
    result = BilingualFile(file.name)
    for number, (concept, unapproved) in enumerate(entries, 1):
        terms = [term for term in concept.terms if term.lang in (source, target)]
        place = f"entry {number}"
        problem = "; ".join(
            f"{term.text!r}: {_unsaved(term.status)}"
            for term in unapproved
            if term.lang in (source, target)
        )
        result.rows.append(BilingualRow(place, terms, "", concept.definition, place, True, problem))
    if others := [lang for lang in found if lang not in (source, target)]:
        result.notices.append(f"Terms in other languages are left out: {', '.join(others)[:200]}.")
    return result


def _table_rows(
    table: BilingualTable, prefix: str, languages: tuple[str, str]
) -> Iterator[BilingualRow]:
    rows = (
        _row(f"{prefix} {number}", cells, table, prefix, languages) for number, cells in table.rows
    )
    if len(table.layout.terms) > 1:
        yield from rows
        return
    # With a row for each term, as IATE exports them, an entry is the rows that share an id.
    entries: dict[str, BilingualRow] = {}
    for row in rows:
        if (entry := entries.setdefault(row.concept or row.place, row)) is not row:
            entry.terms += row.terms
            entry.definition = entry.definition or row.definition
            entry.problem = entry.problem or row.problem
    yield from entries.values()


def _row(
    place: str, cells: list[str], table: BilingualTable, sheet: str, languages: tuple[str, str]
) -> BilingualRow:
    if table.width and any(map(str.strip, cells[table.width :])):
        return BilingualRow(place, problem="it has too many cells; put a term's comma in quotes")
    shared = _values(cells, table.layout.shared)
    row = BilingualRow(place, definition=shared.get("definition", ""))
    row.concept = f"{sheet} {shared['id']}" if "id" in shared else ""
    stated = [shared.get("status", "")]
    for column in table.layout.terms:
        text = cells[column.place].strip() if column.place < len(cells) else ""
        if (flag := _flag(text, column, table.layout)) is not None:
            stated.append(flag)
        elif text:
            _add_term(row, text, column, _values(cells, column.details), shared, languages)
    proposal = shared.get("proposed")
    status = next(filter(None, stated), "")
    row.status = status and (status_of(status) or status)
    if proposal and row.status in ("", PROPOSED):
        is_corrected = proposal not in (tidy_line(term.text) for term in row.terms[1:])
        row.status = "" if is_corrected else PROPOSED
    if row.status and row.status not in STATUSES:
        row.problem, row.terms = _unsaved(row.status), []
    return row


def _values(cells: Sequence[str], places: dict[str, int]) -> dict[str, str]:
    found = ((role, cells[at]) for role, at in places.items() if at < len(cells) and cells[at])
    return {role: text for role, cell in found if (text := unguarded(tidy_line(cell)))}


def _flag(text: str, column: TermColumn, layout: Layout) -> str | None:
    """Return the status that a yes or a no gives, under a heading such as "Forbidden"."""
    is_only = column.status and sum(other.lang == column.lang for other in layout.terms) == 1
    if not column.status or is_only or (answer := without_accents(text)) not in (*_YES, *_NO):
        return None
    return column.status if answer in _YES else PROPOSED if column.status == PREFERRED else ""


def _add_term(
    row: BilingualRow,
    text: str,
    column: TermColumn,
    own: dict[str, str],
    shared: dict[str, str],
    languages: tuple[str, str],
) -> None:
    lang = column.lang or language_of(own.get("language", ""))
    stated = own.get("status", "")
    status = (status_of(stated) or stated) if stated else column.status
    if lang not in languages:
        return
    if status and status not in STATUSES:
        row.problem = f"{tidy_line(text)[:80]!r}: {_unsaved(status)}"
        return
    # A row's example shows its first term, and its note is on the translation.
    is_first = not row.terms
    is_translation = bool(row.terms) and all(term.lang != lang for term in row.terms)
    pos = universal_pos(own.get("pos") or shared.get("pos", ""))
    note = own.get("note") or (shared.get("note", "") if is_translation else "")
    example = own.get("example") or (shared.get("example", "") if is_first else "")
    row.is_literal |= is_first and stated in STATUSES
    row.terms.append(Designation(lang, unguarded(text), status, pos, note, example))


def _unsaved(status: str) -> str:
    known = {PROPOSED: "it is only proposed", REJECTED: "it is rejected"}
    return known.get(status) or f"the status {status[:40]!r} is not {', '.join(STATUSES)}"


def _goes_backwards(
    table: BilingualTable,
    rows: Sequence[BilingualRow],
    source: str,
    target: str,
    counts: WordCounts | None,
) -> bool:
    """Tell whether the words contradict the columns' order. Raise if they fit neither order."""
    pairs = [pair for row in rows if all(pair := (row.text(source), row.text(target)))]
    if is_reversed(pairs, source, target, counts, is_named=table.layout.names_languages):
        return True
    if not table.layout.names_languages and (why := wrong_language(pairs, source, target, counts)):
        raise ColumnError(why, table.first_row)
    return False


def _swap(rows: Sequence[BilingualRow], sheet: Sheet, source: str, target: str) -> str:
    other = {source: target, target: source}
    for row in rows:
        row.terms = [term._replace(lang=other[term.lang]) for term in row.terms]
    name = f"Sheet {sheet.name}" if sheet.name else "The file"
    return f"{name} goes from {target} to {source}, so its columns are swapped."
