"""Write a termbase, or a document's terms, for other tools: OmegaT's TSV, CSV, XLSX and TBX."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from cotrans.formats.bilingual.columns import looks_like_header
from cotrans.formats.bilingual.comments import COLUMNS, LANGUAGE_COLUMNS, TAGS, write_comment
from cotrans.formats.bilingual.labels import PROPOSED
from cotrans.formats.concepts import PREFERRED, Concept, Designation
from cotrans.formats.glossary import is_plain
from cotrans.formats.tabular import writers
from cotrans.formats.tabular.cells import guarded
from cotrans.formats.tabular.writers import as_csv, as_xlsx, plain
from cotrans.formats.tbx import write_tbx
from cotrans.lookup.checks import choice

if TYPE_CHECKING:
    from cotrans.terminology.terms import Term

MEDIA_TYPES = writers.MEDIA_TYPES | {"tbx": "application/x-tbx+xml"}
_DOCUMENT_COLUMNS = (
    *("term", "translation", "example", "status", "confidence", "document_count"),
    *("corpus_count", "keyness", "pos", "proposed", "term note"),
)
Fields = dict[str, Any]


def export(
    entries: Sequence["Concept | Term | tuple[str, str]"], kind: str, source: str, target: str
) -> bytes:
    """Return a file's bytes. In every format, a translation that is only proposed is marked."""
    kind = choice("format", kind, MEDIA_TYPES)
    concepts = [_concept(entry, source, target) for entry in entries]
    whole = [each for each in concepts if {source, target} <= {term.lang for term in each.terms}]
    if kind == "tbx":
        return write_tbx(whole, (source, target))
    if terms := [entry for entry in entries if not isinstance(entry, tuple)]:
        rows = [_document_row(term) for term in terms]
        rows += (
            row
            for entry, concept in zip(entries, concepts, strict=True)
            if isinstance(entry, tuple)
            for row in _concept_rows(concept, 0, source, target)
        )
    else:
        numbered = enumerate(whole, 1)
        rows = [row for at, each in numbered for row in _concept_rows(each, at, source, target)]
    if kind == "tsv":
        return _tsv([row for row in rows if row["translation"]])
    columns = (*(_DOCUMENT_COLUMNS if terms else COLUMNS), *LANGUAGE_COLUMNS)
    languages = dict(zip(LANGUAGE_COLUMNS, (source, target), strict=True))
    table = [columns, *([*map((row | languages).get, columns)] for row in rows)]
    return as_csv(table) if kind == "csv" else as_xlsx(table, f"{source}-{target}")


def _concept(entry: "Concept | Term | tuple[str, str]", source: str, target: str) -> Concept:
    if isinstance(entry, Concept):
        terms, definition = entry[:2]
    elif isinstance(entry, tuple):
        terms, definition = (Designation(source, entry[0]), Designation(target, entry[1])), ""
    else:
        term = Designation(source, entry.term, note=_note(entry), example=entry.example.text)
        status = PREFERRED if entry.accepted or entry.origin == "user" else PROPOSED
        translation = Designation(target, entry.translation or "", status)
        terms, definition = (term, translation) if translation.text else (term,), ""
    return Concept(tuple(Designation(*map(plain, term)) for term in terms), plain(definition))


def _note(term: "Term") -> str:
    if term.long_form:
        return f"Short for {term.long_form}."
    return f"Acronym: {term.acronym}." if term.acronym else ""


def _concept_rows(concept: Concept, number: int, source: str, target: str) -> Iterator[Fields]:
    """Yield a row for each pair of a source term and a target term."""
    pairs = list(product(concept.terms_in(source), concept.terms_in(target)))
    preferred = [term.lang for term in concept.terms if term.status == PREFERRED]
    for pair in pairs:
        row: Fields = {"definition": concept.definition, "concept": number, "pairs": len(pairs)}
        row["is_tied"] = len(preferred) > len(set(preferred))
        for side, term in zip(("term", "translation"), pair, strict=True):
            row[side] = term.text
            row |= {f"{side} {name}": getattr(term, name) for name in Designation._fields[2:]}
        yield row


def _document_row(term: "Term") -> Fields:
    translation = plain(term.translation or "")
    status = "accepted" if term.accepted else "corrected" if term.origin == "user" else PROPOSED
    texts = plain(term.term), translation, plain(term.example.text), translation and status
    figures = term.confidence, term.count, term.corpus_count, term.keyness
    # An import saves a proposed row only if its translation no longer equals this copy.
    proposed = translation if status == PROPOSED else ""
    return dict(
        zip(
            _DOCUMENT_COLUMNS,
            (*texts, *figures, term.pos, proposed, plain(_note(term))),
            strict=True,
        )
    )


def _tsv(rows: list[Fields]) -> bytes:
    """Write OmegaT's three unquoted columns, with a row's details as tags in the comment."""
    lines: list[str] = []
    repeats = Counter(Designation("", row["term"]).key for row in rows)
    for row in rows:
        pair = row["term"], row["translation"]
        tags = {name: str(row.get(name, "")) for name in TAGS}
        is_lone = row.get("pairs") == 1 and repeats[Designation("", pair[0]).key] == 1
        is_header = not lines and (looks_like_header(pair) or all(map(str.istitle, pair)))
        # An import needs no tag to take a plain term for its language's one preferred term.
        if all(map(is_plain, pair)) and not is_header and not row.get("is_tied"):
            for name in ("term status", "translation status"):
                tags[name] = tags[name].removeprefix(PREFERRED)
        if is_lone:
            del tags["concept"]
        # In a spreadsheet, an opening quote would swallow the next rows.
        comment = write_comment(tags, re.sub('^"', "“", row.get("example", "")))
        lines.append("\t".join(guarded(cell) for cell in (*pair, comment) if cell) + "\n")
    return "".join(lines).encode()
