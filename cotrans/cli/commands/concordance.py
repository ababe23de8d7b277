"""cotrans concordance"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.cli.options import (
    DEFAULT_STORE,
    FieldOption,
    JsonOption,
    OverwriteOption,
    PosOption,
    RelationOption,
    RoleOption,
    StoreOption,
    WordLangOption,
)
from cotrans.cli.printing import print_json, print_lines
from cotrans.cli.saving import OutputOption, save

if TYPE_CHECKING:
    from cotrans.lookup.concordance import Concordance, Line


def command(
    word: Annotated[str, typer.Argument(help="A word, a phrase, or a query in CQL.")],
    collocate: Annotated[str | None, typer.Argument(help="A word that is linked to it.")] = None,
    lang: WordLangOption = "en",
    pos: PosOption = None,
    collocate_pos: PosOption = None,
    relation: RelationOption = None,
    role: RoleOption = None,
    containing: Annotated[
        str | None, typer.Option(help="Keep the sentences that have this word, phrase or query.")
    ] = None,
    without: Annotated[
        str | None, typer.Option(help="Drop the sentences that have this word, phrase or query.")
    ] = None,
    sample: Annotated[int | None, typer.Option(help="Keep this many lines, at random.")] = None,
    sort: Annotated[
        str, typer.Option(help="best (examples first), corpus, left, right or random.")
    ] = "best",
    seed: Annotated[int, typer.Option(help="The seed for --sample and --sort random.")] = 0,
    top: Annotated[
        int | None, typer.Option(help="How many lines. Default: 20; in a file, 10,000.")
    ] = None,
    offset: Annotated[int, typer.Option(help="How many lines to skip.")] = 0,
    width: Annotated[int, typer.Option(min=1, help="Characters of context on each side.")] = 45,
    output: OutputOption = None,
    overwrite: OverwriteOption = False,
    field: FieldOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show a word, a collocation, a phrase or a CQL query in the corpus's sentences."""
    from cotrans.lookup.concordance import MOST_LINES

    if top is None:
        top = MOST_LINES if output else 20
    found = cotrans.load(store).concordance(
        word,
        lang,
        collocate=collocate,
        field=field,
        **{"pos": pos, "collocate_pos": collocate_pos, "relation": relation, "role": role},
        **{"containing": containing, "without": without, "sample": sample, "seed": seed},
        **{"sort": sort, "top": top, "offset": offset},
    )
    if output:
        save(found, output, overwrite=overwrite)
        if found.has_more:
            print(f"Saved {top:,} lines. More with --offset {offset + top}.", file=sys.stderr)
    elif as_json:
        print_json(found.lines)
    else:
        lines = [_in_context(line, width) for line in found.lines]
        more = [f"More with --offset {offset + top}."] if found.has_more else []
        print_lines([_heading(found), *lines, *more])
    if found.note:
        print(found.note, file=sys.stderr)


def _heading(found: "Concordance") -> str:
    words = (each for each in (found.word, found.collocate) if each)
    sought = " + ".join(f"{each.lemma}/{each.pos}" if each.pos else each.lemma for each in words)
    relation = f" ({found.relation})" if found.relation else ""
    kept = f", of which {found.total:,} are kept" if found.total not in (None, found.count) else ""
    heading = f"{sought}{relation} {found.count:,}{kept}"
    if pair := found.linked:
        return f"{heading}; in any wording, {pair.word} + {pair.collocate} {pair.count:,}"
    return heading


def _in_context(line: "Line", width: int) -> str:
    """Line the first mark up, and bracket each."""
    text = line.text
    for start, end in reversed(line.marks):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    start, end = (
        (line.marks[0][0], line.marks[-1][1] + 2 * len(line.marks)) if line.marks else (0, 0)
    )
    shown = f"{text[:start][-width:]:>{width}}{text[start : end + width]}"
    return f"{shown:<{2 * width + 20}}  {line.title}".rstrip()
