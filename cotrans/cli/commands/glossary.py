"""cotrans glossary"""

import logging
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import cotrans
from cotrans.api import direction
from cotrans.cli.options import (
    DEFAULT_STORE,
    FieldOption,
    JsonOption,
    OverwriteOption,
    SourceOption,
    StoreOption,
    TargetOption,
)
from cotrans.cli.printing import aligned, print_json, print_lines
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.formats.documents import Document
    from cotrans.terminology.termbase import EditReport, Termbase
    from cotrans.terminology.termbase.draft import Draft

log = logging.getLogger(__name__)
Pair = tuple[str, str] | None
PAIR = "TERM TRANSLATION"
MOST_UNTOUCHED_ROWS = 10


def _editing(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Editing the termbase")


def command(
    documents: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, folders or globs of text, Markdown, HTML, DOCX, ODT, PDF, XLIFF or PO; "
            "- is standard input. Without any: the store's termbase."
        ),
    ] = None,
    source: SourceOption = None,
    target: TargetOption = None,
    output: Annotated[
        Path | None, typer.Option(help="The file to write. Default: standard output.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--format", help="tsv, csv, xlsx or tbx. Default: --output's ending, or tsv."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(help="Give this many terms. Default: up to 50 above the threshold."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Give every term above the threshold.")
    ] = False,
    words: Annotated[bool, typer.Option(help="List single words too.")] = True,
    saved: Annotated[
        bool,
        typer.Option("--saved", help="With --field: export its termbase, and propose no terms."),
    ] = False,
    concepts: Annotated[
        bool, typer.Option("--concepts", help="Print whole entries, as JSON Lines.")
    ] = False,
    accept: Annotated[Pair, _editing(metavar=PAIR, help="Save the preferred translation.")] = None,
    admit: Annotated[Pair, _editing(metavar=PAIR, help="Save an accepted alternative.")] = None,
    forbid: Annotated[Pair, _editing(metavar=PAIR, help="Never offer this translation.")] = None,
    pos: Annotated[str, _editing(help="The saved pair's part of speech.")] = "",
    note: Annotated[str, _editing(help="A note on the saved translation.")] = "",
    example: Annotated[str, _editing(help="A sentence with the saved term.")] = "",
    remove: Annotated[str | None, _editing(metavar="TERM", help="Drop a source term.")] = None,
    table: Annotated[
        str | None, _editing("--import", help="Save the entries of a TSV, CSV, XLSX or TBX file.")
    ] = None,
    columns: Annotated[
        Pair, _editing(metavar="SOURCE TARGET", help="The columns to import, by name or number.")
    ] = None,
    dry_run: Annotated[bool, _editing("--dry-run", help="Report, and save nothing.")] = False,
    revision: Annotated[
        int | None, _editing(help="Refuse to replace what was saved after this change.")
    ] = None,
    undo: Annotated[bool, _editing("--undo", help="Take back the last change.")] = False,
    change: Annotated[int | None, _editing(help="With --undo: take back this change.")] = None,
    history: Annotated[bool, _editing("--history", help="List the changes.")] = False,
    overwrite: OverwriteOption = False,
    field: FieldOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Propose a glossary from documents, or edit and export the termbase that translate uses."""
    model, (source, target) = cotrans.load(store), direction(source, target)
    model.store.model_folder(source, target)
    termbase = model.glossary(source, target, field)
    statuses = {"preferred": accept, "admitted": admit, "forbidden": forbid}
    pairs = {status: pair for status, pair in statuses.items() if pair}
    is_edit = bool(pairs) or table is not None or remove is not None
    if sum(map(bool, (is_edit, undo, history, concepts, documents or output or kind))) > 1:
        raise CotransError("Edit, undo, list and export the termbase in separate commands.")
    _check_needs(
        (
            "--pos, --note and --example need --accept, --admit or --forbid",
            pos + note + example,
            pairs,
        ),
        (
            "--all and --top need a document or a field",
            every or top is not None,
            documents or field,
        ),
        ("--saved needs --field, and no document", saved, field and not documents),
        ("--columns needs --import", columns, table),
        ("--change needs --undo", change is not None, undo),
        ("--dry-run needs an edit, such as --import", dry_run, is_edit or undo),
        ("--revision needs an edit, such as --accept", revision is not None, is_edit),
    )

    def edit(draft: "Draft") -> None:
        if remove is not None and not draft.remove(remove):
            raise CotransError(_no_such_term(termbase, remove))
        for status, pair in pairs.items():
            draft.save(*pair, status=status, pos=pos, note=note, example=example)

    if is_edit:
        file = None if table is None else termbase.read_file(table, columns)
        options: dict[str, Any] = {"overwrite": overwrite, "revision": revision, "dry_run": dry_run}
        _print_report(termbase.edit(edit, imported=file, **options), dry_run, as_json)
    elif undo:
        _print_report(termbase.undo(change, dry_run=dry_run), dry_run, as_json)
    elif history:
        _print_history(termbase, as_json)
    elif concepts:
        from cotrans.terminology.termbase.journal import plain_concept

        print_json(map(plain_concept, termbase.concepts()))
    else:
        from cotrans.formats.output import write_output

        kind, terms = _format(kind, output, documents or [], as_json, overwrite), None
        if documents or (field and not saved):
            from cotrans.formats.documents import read_documents

            read = _unless_output(read_documents(documents, source), output) if documents else None
            terms = model.terms(
                read,
                source=source,
                target=target,
                field=field,
                top=top,
                all=every or not (documents or top),
                words=words,
            )
        exported = termbase.concepts() if terms is None else terms
        if not exported:
            log.info("No key terms in the text." if terms == [] else "The termbase is empty.")
        if as_json:
            print_json((each._asdict() for each in termbase.entries()) if terms is None else terms)
        elif output:
            content = model.export(kind, exported, source=source, target=target)
            write_output(output, content, overwrite=overwrite)
            kept = "termbase entries" if terms is None else "proposed terms"
            log.info("Wrote %s (%s: %s).", output, kept, f"{len(exported):,}")
        else:
            sys.stdout.buffer.write(model.export(kind, exported, source=source, target=target))


def _check_needs(*rules: tuple[str, object, object]) -> None:
    """Each rule is a message, an option's value, and the value of the option that it needs."""
    for message, given, needed in rules:
        if given and not needed:
            raise CotransError(f"{message}.")


def _format(
    kind: str | None, output: Path | None, documents: list[str], as_json: bool, overwrite: bool
) -> str:
    """Return the format to write. This checks --output before a long document is parsed."""
    from cotrans.formats.output import check_output
    from cotrans.lookup.checks import choice
    from cotrans.terminology.exports import MEDIA_TYPES

    if as_json and (kind or output):
        raise CotransError("--json prints to standard output. Drop it, or --format and --output.")
    if output and output.resolve() in (Path(each).resolve() for each in documents):
        raise CotransError(f"{output} is the document itself. Give another --output.")
    if output:
        check_output(output, overwrite=overwrite)
    ending = output.suffix.lower().removeprefix(".") if output else ""
    # OmegaT's own glossaries end in these.
    named = "tsv" if ending in ("", "txt", "tab", "utf8") else ending
    kind = choice("format", kind or named, MEDIA_TYPES)
    if kind == "xlsx" and not output and sys.stdout.isatty():
        raise CotransError("A workbook cannot be shown here. Add --output glossary.xlsx.")
    return kind


def _unless_output(documents: Iterable["Document"], output: Path | None) -> Iterator["Document"]:
    """A folder or a glob may hold the file that --output would replace."""
    for document in documents:
        if output and output.resolve() == Path(document.name).resolve():
            raise CotransError(f"{output} is one of the documents. Give another --output.")
        yield document


def _no_such_term(termbase: "Termbase", text: str) -> str:
    alike = [each.term for each in termbase.entries() if each.term.casefold() == text.casefold()]
    remedy = f"It has {alike[0]!r}." if alike else "List it with: cotrans glossary"
    return f"The termbase has no {text!r}. {remedy}"


def _print_report(report: "EditReport", dry_run: bool, as_json: bool) -> None:
    """The report is the answer of a dry run or of --json, and otherwise a message."""
    from cotrans.formats.bilingual.rows import ONLY_PROPOSED

    for notice in report.notices:
        log.info("%s", notice)
    # Most rows of a sheet of terms are never looked at, and would bury the others.
    untouched = sum(line.detail == ONLY_PROPOSED for line in report.lines)
    is_summed = untouched > MOST_UNTOUCHED_ROWS
    lines = [
        f"{line.place}{': ' * bool(line.place)}{line.action}: "
        + (
            f"{line.entry} ({line.detail})"
            if line.entry and line.detail
            else line.entry + line.detail
        )
        for line in report.lines
        if line.action != "unchanged" and not (is_summed and line.detail == ONLY_PROPOSED)
    ]
    if is_summed:
        lines.append(f"{untouched:,} rows: skipped: they are only proposed")
    if as_json:
        print_json(report.lines)
    elif dry_run:
        print_lines(lines)
        sys.stdout.flush()
    elif lines:
        log.info("%s", "\n".join(lines))
    counts = report.counts()
    totals = ", ".join(f"{action} {count:,}" for action, count in sorted(counts.items()))
    if report.change:
        outcome = f"Saved as change {report.change}; --undo --change {report.change} takes it back."
    else:
        outcome = "This was a dry run: nothing is saved." if dry_run else "Nothing was changed."
    log.info("%s. %s", totals.capitalize(), outcome)
    if counts["conflict"]:
        log.warning("In each conflict the saved entry stays. Add --overwrite to take the file's.")


def _print_history(termbase: "Termbase", as_json: bool) -> None:
    revision = termbase.storage.current()
    changes = [(each, each.number in revision.undone) for each in reversed(revision.history)]
    if as_json:
        print_json(each._asdict() | {"undone": undone} for each, undone in changes)
        return
    rows = [
        (
            str(each.number),
            each.time,
            f"+{each.added} ~{each.changed} -{each.removed}",
            each.description + " (undone)" * undone,
        )
        for each, undone in changes
    ]
    print_lines(aligned(rows, "><<<") if rows else ["The termbase has no changes yet."])
