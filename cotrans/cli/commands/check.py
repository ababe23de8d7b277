"""cotrans check"""

import logging
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.cli.options import DEFAULT_STORE, FieldOption, JsonOption, LangOption, StoreOption
from cotrans.cli.printing import aligned, print_json, print_lines, printable

if TYPE_CHECKING:
    from cotrans.check.results import CheckedDraft, Judgement
    from cotrans.formats.documents import Document

log = logging.getLogger(__name__)
# Several words, with no folder, glob or file name's ending.
_PHRASE = re.compile(r"(?!.*\.\w{1,8}$)[^/\\*]*\S [^/\\*]*", re.S)
LONGEST_FILE_NAME = 255


def command(
    drafts: Annotated[
        list[str] | None,
        typer.Argument(help="Documents, folders or quoted phrases. Default: -, standard input."),
    ] = None,
    lang: LangOption = "en",
    other: Annotated[
        str | None,
        typer.Option(help="The language that calques come from. Default: en, or es for English."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List the usual and unknown pairs too, as --json does.")
    ] = False,
    field: FieldOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find a draft's unusual word pairs and forbidden terms, and offer the usual wording."""
    model = cotrans.load(store)
    for document in _documents(drafts or ["-"], model.checker(lang, other).lang):
        checked = model.check(document, lang, other=other, field=field)
        if as_json:
            print_json({"document": checked.name} | vars(pair) for pair in checked.pairs)
        else:
            print_lines(_lines(checked, every))


def _documents(arguments: list[str], lang: str) -> Iterator["Document"]:
    from cotrans.formats.documents import read_documents, text_document

    phrases = list(filter(_is_phrase, arguments))
    for number, phrase in enumerate(phrases, 1):
        yield text_document(printable(phrase), lang, f"phrase {number}")
    if files := [argument for argument in arguments if argument not in phrases]:
        if "-" in files and sys.stdin.isatty():
            log.info("Reading the draft from the keyboard. End it with Ctrl-D.")
        yield from read_documents(files, lang)


def _is_phrase(argument: str) -> bool:
    may_be_name = len(argument.encode(errors="replace")) <= LONGEST_FILE_NAME
    return bool(_PHRASE.fullmatch(argument)) and not (may_be_name and Path(argument).exists())


def _lines(checked: "CheckedDraft", every: bool) -> Iterator[str]:
    for pair in checked.pairs if every or len(checked.pairs) < 3 else checked.doubtful:
        yield f"{checked.name}:{pair.paragraph}:{pair.start + 1}: {pair.expression}  {_note(pair)}"
        rows = [
            (each.text, f"{each.count:,}", "(inflect it)" * (not each.is_inflected))
            for each in pair.suggestions
        ]
        yield from aligned(rows, "<><")
        if pair.suggestions and pair.suggestions[0].example:
            yield f"    “{pair.suggestions[0].example}”"
    verdicts = Counter(pair.verdict for pair in checked.pairs)
    counts = ", ".join(f"{verdicts[name]:,} {name}" for name in ("doubtful", "usual", "unknown"))
    yield f"{checked.name}: {counts if verdicts else 'no word pair to judge'}"


def _note(pair: "Judgement") -> str:
    if pair.reason in ("forbidden", "approved"):
        return f"({pair.reason} in the termbase)"
    return f"({pair.verdict}: {pair.count:,} in the corpus)"
