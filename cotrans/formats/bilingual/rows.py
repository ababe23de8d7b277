"""Read a table's rows by its layout: which cell is a term, and what the others say of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cotrans.formats.bilingual.columns import Layout, TermColumn
from cotrans.formats.bilingual.headings import language_of
from cotrans.formats.bilingual.labels import PROPOSED, REJECTED, status_of, universal_pos
from cotrans.formats.bilingual.tables import BilingualTable
from cotrans.formats.concepts import PREFERRED, STATUSES, Designation
from cotrans.formats.tabular.cells import unguarded
from cotrans.formats.text import tidy_line, without_accents

_YES, _NO = ("yes", "y", "true", "x", "1", "si"), ("no", "n", "false", "0")
# memoQ's Term_Info column holds matching rules, and NonTerm for a forbidden term.
_MEMOQ_FLAGS = re.compile(r"Case(Permissive|Sense|Insense)|HalfPrefix|NonTerm")
ONLY_PROPOSED = "it is only proposed"


@dataclass(slots=True)
class BilingualRow:
    """One row's terms. A `text` is a whole cell, and a `status` is "" unless the file has one."""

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


def read_rows(
    table: BilingualTable, prefix: str, languages: tuple[str, str]
) -> Iterator[BilingualRow]:
    """Yield each row, joined with the later ones that have its id and only one language."""
    latest: dict[str, BilingualRow] = {}
    is_long = len(table.layout.terms) == 1  # A row for each term, as IATE exports them.
    for number, cells in table.rows:
        row = _row(f"{prefix} {number}", cells, table, prefix, languages)
        entry = latest.get(row.concept) if row.concept else None
        if entry and (is_long or len({term.lang for term in row.terms}) == 1):
            entry.terms += (term._replace(status=term.status or row.status) for term in row.terms)
            entry.definition = entry.definition or row.definition
            entry.problem = entry.problem or row.problem
        else:
            latest[row.concept] = row
            yield row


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
        if column.status and (flag := _flag(text, column, table.layout)) is not None:
            if flag in STATUSES and row.terms and table.layout.repeats_flags:
                row.terms[-1] = row.terms[-1]._replace(status=flag)
            elif not table.layout.repeats_flags:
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
        row.problem, row.terms = unsaved_reason(row.status), []
    return row


def _values(cells: Sequence[str], places: dict[str, int]) -> dict[str, str]:
    if not places:
        return {}
    found = ((role, cells[at]) for role, at in places.items() if at < len(cells) and cells[at])
    return {role: text for role, cell in found if (text := unguarded(tidy_line(cell)))}


def _flag(text: str, column: TermColumn, layout: Layout) -> str | None:
    """Return the status that a yes or a no gives, under a heading such as "Forbidden"."""
    is_only = sum(other.lang == column.lang for other in layout.terms) == 1
    if is_only or (answer := without_accents(text)) not in (*_YES, *_NO):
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
    if _MEMOQ_FLAGS.match(own.get("note", "")):
        stated = "deprecated" if "NonTerm" in own.pop("note") else stated
    status = (status_of(stated) or stated) if stated else column.status
    if lang not in languages:
        return
    if status and status not in STATUSES:
        row.problem = f"{tidy_line(text)[:80]!r}: {unsaved_reason(status)}"
        return
    # A row's example shows its first term, and its note is on the translation.
    is_first = not row.terms
    is_translation = bool(row.terms) and all(term.lang != lang for term in row.terms)
    pos = universal_pos(own.get("pos") or shared.get("pos", ""))
    note = own.get("note") or (shared.get("note", "") if is_translation else "")
    example = own.get("example") or (shared.get("example", "") if is_first else "")
    row.is_literal |= is_first and stated in STATUSES
    row.terms.append(Designation(lang, unguarded(text), status, pos, note, example))


def unsaved_reason(status: str) -> str:
    known = {PROPOSED: ONLY_PROPOSED, REJECTED: "it is rejected"}
    return known.get(status) or f"the status {status[:40]!r} is not {', '.join(STATUSES)}"
