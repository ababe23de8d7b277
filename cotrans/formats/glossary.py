"""Turn a user's glossary or termbase file into concepts."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cotrans.errors import CotransError
from cotrans.formats.bilingual.direction import WordCounts
from cotrans.formats.bilingual.labels import status_of, universal_pos
from cotrans.formats.bilingual.reader import BilingualFile, read_bilingual
from cotrans.formats.bilingual.rows import BilingualRow
from cotrans.formats.bilingual.tables import ColumnChoice, ColumnError
from cotrans.formats.concepts import (
    ADMITTED,
    LONGEST_NOTE,
    MOST_TERMS,
    PREFERRED,
    STATUSES,
    Concept,
    Designation,
    checked_term,
)
from cotrans.formats.lines import UserFile
from cotrans.formats.tabular.cells import LINE_BREAK
from cotrans.formats.tabular.workbooks import DATE_CELL
from cotrans.formats.text import tidy_line, without_accents
from cotrans.languages import language_name
from cotrans.languages.description import description

_OUTSIDE_BRACKETS = r"(?![^()\[\]]{0,250}[)\]])"
_SYNONYM_MARK = re.compile(rf"(?:[|;{LINE_BREAK}]|(?<=\w{{3}}) / (?=\w{{3}})){_OUTSIDE_BRACKETS}")
_COMMA = re.compile(rf", +(?!\d){_OUTSIDE_BRACKETS}")
_LABEL = re.compile(r" [(\[]([^()\[\]]{1,20})[)\]]$")
_GENDER = re.compile(r"(m|f|masc|fem|m/f|pl|mpl|fpl)\.?")
_EMPHASIS = re.compile(r"^\*\*(?=.+\*\*$)|(?<=[\w)])\*\*$|</?(?:b|i|u|em|strong|sub|sup)>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_PLACEHOLDER = re.compile(r"n/a|N/A|tbd|NULL|[\W_]*")
_ERROR_VALUE = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|DATE!)")
# The replacement character, and UTF-8 that some program has read as Windows-1252.
_DAMAGED = re.compile("\ufffd|Ã[\x80-\xbf]|â€")


class Skipped(NamedTuple):
    place: str
    reason: str


@dataclass
class GlossaryFile:
    """What was read from a file. Each concept comes with its first row's place, as in "row 3"."""

    table: BilingualFile
    concepts: list[tuple[str, Concept]]
    skipped: list[Skipped]


def read_glossary(
    path: str | Path | UserFile,
    source: str,
    target: str,
    *,
    choice: ColumnChoice | None = None,
    counts: WordCounts | None = None,
) -> GlossaryFile:
    """Return a file's concepts and its skipped rows. Raise if no row can be used."""
    table = read_bilingual(path, source, target, choice=choice, counts=counts)
    rows, skipped = [], []
    for row in table.rows:
        problems = [row.problem] if row.problem else []
        row.terms = list(_terms(row, problems))
        if missing := [lang for lang in (source, target) if not row.text(lang)]:
            problems = problems or [f"it has no {language_name(missing[0])} term"]
        elif len(row.terms) > MOST_TERMS:
            problems = [f"it has more than {MOST_TERMS} terms"]
        else:
            rows.append(row)
        skipped += [Skipped(row.place, problem) for problem in problems]
    if not rows:
        raise ColumnError(_no_entries(table, skipped), table.columns)
    _place_statuses(rows, source, target)
    return GlossaryFile(table, _concepts(rows, source), skipped)


def is_plain(text: str) -> bool:
    """Tell whether a cell with this text is read as just this term."""
    marks = (_SYNONYM_MARK, _COMMA, _LABEL, _DAMAGED, _EMPHASIS, _ERROR_VALUE)
    is_word = any(map(str.isalpha, text)) and not _PLACEHOLDER.fullmatch(text)
    return is_word and not any(mark.search(text) for mark in marks)


def _no_entries(table: BilingualFile, skipped: Sequence[Skipped]) -> str:
    why = f" ({skipped[0].place}: {skipped[0].reason})" if skipped else ""
    if skipped and "proposed" in skipped[0].reason + skipped[-1].reason:
        remedy = "Correct a proposed translation, or mark it as accepted, to save it."
    else:
        remedy = "Give each term and its translation a row, in two columns."
    return f"{table.name} has no entries to use{why}. {remedy}"


def _terms(row: BilingualRow, problems: list[str]) -> Iterator[Designation]:
    """Yield each term of each cell. A cell that holds none adds to `problems`."""
    # "yes, sir = sí, señor" is one pair.
    splits_commas = len({term.lang for term in row.terms if _COMMA.search(term.text)}) == 1
    for cell in row.terms:
        is_translation = cell.lang != row.terms[0].lang
        texts = [cell.text] if row.is_literal else _synonyms(cell, splits_commas, is_translation)
        for place, text in enumerate(texts):
            status = ADMITTED if place and cell.status == PREFERRED else cell.status
            note, example = cell.note[:LONGEST_NOTE], cell.example[:LONGEST_NOTE]
            details = ("", "") if place else (note, example)
            term = Designation(cell.lang, text, status, cell.pos, *details)
            try:
                term = term._replace(text=checked_term(text))
                yield term if row.is_literal else _unlabelled(term)
            except CotransError as error:
                problems.append(str(error))


def _synonyms(cell: Designation, splits_commas: bool, is_translation: bool) -> list[str]:
    """Return the terms that a cell lists, without markup and placeholders."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell.text)
    cells = (_EMPHASIS.sub("", tidy_line(part)) for part in _SYNONYM_MARK.split(text))
    parts = [part for part in cells if not _PLACEHOLDER.fullmatch(part)]
    if len(parts) == 1 and splits_commas:
        listed, language = _COMMA.split(parts[0]), description(cell.lang)
        # None of "health, safety and care", "freno, disco de" or "pump, centrifugal" is a list.
        last = listed[-1].split()
        is_phrase = language.conjunctions & {*last} or last[-1] in language.linking_words
        is_name = listed[0][:1].isupper() and any(part[:1].isupper() for part in listed[1:])
        if not (is_phrase or is_name) and (is_translation or all(" " in part for part in listed)):
            parts = listed
    return [term for part in parts for term in _with_acronym(part)]


def _with_acronym(text: str) -> list[str]:
    """Return "wind turbine generator (WTG)" as two terms."""
    if (found := _LABEL.search(text)) and re.fullmatch(r"[A-Z]{2,8}", acronym := found[1]):
        full, letters = text[: found.start()], iter(without_accents(text[: found.start()]))
        if " " in full and without_accents(full[0]) == acronym[0].lower():
            return [full, acronym] if all(each in letters for each in acronym.lower()) else [text]
    return [text]


def _unlabelled(term: Designation) -> Designation:
    """Move a label such as "(n.)" or "(deprecated)" out of a term, and refuse a spoilt cell."""
    text = term.text
    if _ERROR_VALUE.fullmatch(text) or not any(map(str.isalpha, text)):
        raise CotransError("a cell is a date" if text == DATE_CELL else f"{text!r} is not a term")
    if _DAMAGED.search(text):
        raise CotransError(f"{text!r} has damaged characters")
    if not (found := _LABEL.search(text)) or not (label := found[1]).islower():
        return term
    bare = term._replace(text=text[: found.start()])
    if _GENDER.fullmatch(label):
        return bare
    if pos := universal_pos(label):
        return bare._replace(pos=term.pos or pos)
    is_status = status_of(label) in STATUSES[1:] or label == PREFERRED
    return bare._replace(status=status_of(label)) if is_status else term


def _place_statuses(rows: Sequence[BilingualRow], source: str, target: str) -> None:
    """Give a row's status to its translation, unless other rows show that it is the term's."""
    approved = {term.key for row in rows if row.status in ("", PREFERRED) for term in row.terms}
    for row in (row for row in rows if row.status not in ("", PREFERRED)):
        known = {term.lang for term in row.terms if term.key in approved}
        lang = source if known == {target} else target
        row.terms = [
            term._replace(status=term.status or row.status) if term.lang == lang else term
            for term in row.terms
        ]


def _concepts(rows: Sequence[BilingualRow], source: str) -> list[tuple[str, Concept]]:
    """Join the rows that have the same source terms, or the same id and a term in common."""
    groups: list[tuple[BilingualRow, dict[tuple[str, str], Designation]]] = []
    latest: dict[object, dict[tuple[str, str], Designation]] = {}
    for row in rows:
        keys = [term.key for term in row.terms]
        pos = next((term.pos for term in row.terms if term.pos), "")
        name = row.concept or (*(key for key in keys if key[0] == source), pos, row.definition)
        terms = latest.get(name, {})
        if terms.keys().isdisjoint(keys) or len(terms.keys() | keys) > MOST_TERMS:
            groups.append((row, terms := {}))
            latest[name] = terms
        for key, term in zip(keys, row.terms, strict=True):
            # Of two statements about one term, a stated status outweighs none.
            first = terms.setdefault(key, term)
            terms[key] = Designation(*(old or new for old, new in zip(first, term, strict=True)))
    return [
        (row.place, Concept(_with_statuses([*terms.values()]), row.definition[:LONGEST_NOTE]))
        for row, terms in groups
    ]


def _with_statuses(terms: list[Designation]) -> tuple[Designation, ...]:
    """Where the file does not say, a language's first term is preferred and the rest admitted."""
    decided = {term.lang for term in terms if term.status == PREFERRED}
    for place, term in enumerate(terms):
        if not term.status:
            terms[place] = term._replace(status=ADMITTED if term.lang in decided else PREFERRED)
            decided.add(term.lang)
    return tuple(terms)
