"""cotrans glossary"""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.api import direction
from cotrans.cli.options import DEFAULT_STORE, JsonOption, SourceOption, StoreOption, TargetOption
from cotrans.cli.printing import print_json
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.terminology.edits import Edits

log = logging.getLogger(__name__)


def command(
    document: Annotated[
        str | None,
        typer.Argument(help="UTF-8 text; - is standard input. Without one: the store's glossary."),
    ] = None,
    source: SourceOption = None,
    target: TargetOption = None,
    output: Annotated[Path | None, typer.Option(help="Default: standard output.")] = None,
    kind: Annotated[
        str | None,
        typer.Option("--format", help="tsv, csv, xlsx or tbx. Default: --output's ending, or tsv."),
    ] = None,
    top: Annotated[int, typer.Option(help="How many of the document's terms to give.")] = 50,
    words: Annotated[bool, typer.Option(help="List single nouns too.")] = True,
    accept: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="TERM TRANSLATION", help="Save an entry in the store's glossary."),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option("--import", help="Save the entries of a TSV, CSV, XLSX or TBX file."),
    ] = None,
    remove: Annotated[str | None, typer.Option(metavar="TERM", help="Drop an entry.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Make a glossary from a document, or edit and export the one that translate uses."""
    model, (source, target) = cotrans.load(store), direction(source, target)
    model.store.model_folder(source, target)
    if accept or table or remove:
        if document or output or kind:
            raise CotransError("Edit the store's glossary in one command, and export in another.")
        _edit(model.glossary(source, target), accept, table, remove)
        return
    kind = _format(kind, output, document, as_json)
    terms = None
    if document:
        terms = model.terms(_read(document), source=source, target=target, top=top, words=words)
    saved = model.glossary(source, target).entries()
    if not (saved if terms is None else terms):
        log.info("No key terms in the document." if document else "The store's glossary is empty.")
    if as_json:
        print_json((entry._asdict() for entry in saved) if terms is None else terms)
    else:
        content = model.export(kind, terms, source=source, target=target)
        (output.write_bytes if output else sys.stdout.buffer.write)(content)


def _format(kind: str | None, output: Path | None, document: str | None, as_json: bool) -> str:
    """Settle this before a long document is parsed."""
    from cotrans.lookup.checks import choice
    from cotrans.terminology.exports import MEDIA_TYPES

    if as_json and (kind or output):
        raise CotransError("--json prints to standard output. Drop it, or --format and --output.")
    if output and document and output.resolve() == Path(document).resolve():
        raise CotransError(f"{output} is the document itself. Give another --output.")
    ending = output.suffix.lower().removeprefix(".") if output else ""
    # OmegaT's own glossaries end in these.
    named = "tsv" if ending in ("", "txt", "tab", "utf8") else ending
    kind = choice("format", kind or named, MEDIA_TYPES)
    if kind == "xlsx" and not output and sys.stdout.isatty():
        raise CotransError("A workbook cannot be shown here. Add --output glossary.xlsx.")
    return kind


def _read(path: str) -> str:
    from cotrans.formats.lines import read_lines
    from cotrans.terminology.gather import LONGEST_DOCUMENT

    lines, size = [], 0
    for _, line in read_lines(path, LONGEST_DOCUMENT):
        lines.append(line)
        if (size := size + len(line) + 1) > LONGEST_DOCUMENT + 1:
            break  # This much is enough to be refused.
    return "\n".join(lines)


def _edit(
    edits: "Edits", accept: tuple[str, str] | None, table: str | None, remove: str | None
) -> None:
    from cotrans.translate import Glossary

    if remove and not edits.remove(remove):
        raise CotransError(f"The glossary has no {remove!r}. List it with: cotrans glossary")
    # Of a file's entries for one term, the first wins, as it does with translate --glossary.
    read = Glossary.read(table, edits.source, edits.target).entries[::-1] if table else []
    entries = [(entry.term, entry.translation) for entry in read]
    if entries := entries + ([accept] if accept else []):
        edits.save(entries)
    log.info("Entries in the %s-%s glossary: %d", edits.source, edits.target, len(edits.entries()))
