"""Read any table or TBX file as rows of terms in two languages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cotrans.errors import CotransError
from cotrans.formats import tbx
from cotrans.formats.bilingual.direction import (
    WordCounts,
    is_reversed,
    language_votes,
    wrong_language,
)
from cotrans.formats.bilingual.rows import BilingualRow, read_rows, unsaved_reason
from cotrans.formats.bilingual.tables import BilingualTable, ColumnChoice, ColumnError, open_table
from cotrans.formats.lines import UserFile
from cotrans.formats.tabular.cells import Sheet, read_sheets
from cotrans.languages import language_name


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
            table = _with_settled_languages(table, source, target, counts)
            rows = list(read_rows(table, prefix, (source, target)))
            if counts and not (table.has_header or choice) and _is_unknown_header(rows, counts):
                rows[0] = BilingualRow(rows[0].place, problem="it looks like a header")
            if not choice and _goes_backwards(table, rows, source, target, counts):
                result.notices.append(_swap(rows, sheet, source, target))
                table = table._replace(places=table.places[::-1])
            read.append((sheet, table, rows))
        except ColumnError as error:
            failed.append((sheet, error))
    if failed and not any(rows for _, _, rows in read):
        raise ColumnError(
            f"{file.name}: {failed[0][1]}. Head the columns {source} and {target}. For an "
            "import, you can also choose them with --columns.",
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
            f"{term.text!r}: {unsaved_reason(term.status)}"
            for term in unapproved
            if term.lang in (source, target)
        )
        result.rows.append(BilingualRow(place, terms, "", concept.definition, place, True, problem))
    if others := [lang for lang in found if lang not in (source, target)]:
        result.notices.append(f"Terms in other languages are left out: {', '.join(others)[:200]}.")
    return result


def _with_settled_languages(
    table: BilingualTable, source: str, target: str, counts: WordCounts | None
) -> BilingualTable:
    """Let its words tell the language of a column whose heading, such as "Synonyms", does not."""
    rows, columns = list(table.rows), []
    for column in table.layout.terms:
        if column.is_guessed and column.lang and not table.layout.repeats_flags:
            cells = [cells[column.place] for _, cells in rows if any(cells[column.place :][:1])]
            other = source if column.lang == target else target
            own = language_votes(cells, column.lang, other, counts)
            if language_votes(cells, other, column.lang, counts) > own:
                column = column._replace(lang=other)
        columns.append(column)
    return table._replace(rows=iter(rows), layout=table.layout._replace(terms=columns))


def _is_unknown_header(rows: Sequence[BilingualRow], counts: WordCounts) -> bool:
    """Tell whether a list in lower case starts with capitalised words that neither corpus uses."""
    if len(rows) < 3 or rows[0].is_literal or len({term.text for term in rows[0].terms}) < 2:
        return False
    lower = sum(all(term.text[:1].islower() for term in row.terms) for row in rows[1:])
    return lower >= 0.8 * len(rows[1:]) and all(
        term.text.istitle() and counts(term.lang, term.text.split()[0]) < 1
        for term in rows[0].terms
    )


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
