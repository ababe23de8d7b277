"""cotrans concordance"""

from typing import TYPE_CHECKING, Annotated

import typer

import cotrans
from cotrans.cli.options import (
    DEFAULT_STORE,
    JsonOption,
    PosOption,
    RelationOption,
    RoleOption,
    StoreOption,
    WordLangOption,
)
from cotrans.cli.printing import print_json, print_lines

if TYPE_CHECKING:
    from cotrans.lookup.concordance import Line


def command(
    word: Annotated[str, typer.Argument(help='A word, or a pair such as "make a decision".')],
    collocate: Annotated[str | None, typer.Argument(help="A word that is linked to it.")] = None,
    lang: WordLangOption = "en",
    pos: PosOption = None,
    relation: RelationOption = None,
    role: RoleOption = None,
    top: Annotated[int, typer.Option(help="How many lines to give.")] = 20,
    offset: Annotated[int, typer.Option(help="How many lines to skip.")] = 0,
    width: Annotated[int, typer.Option(min=1, help="Characters on each side.")] = 45,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show a word or a collocation in the corpus's sentences."""
    slots = {"pos": pos, "relation": relation, "role": role}
    found = cotrans.load(store).concordance(
        word, lang, collocate=collocate, top=top, offset=offset, **slots
    )
    if as_json:
        print_json(found.lines)
        return
    words = " + ".join(f"{each.lemma}/{each.pos}" for each in (found.word, found.collocate) if each)
    relation = f" ({found.relation})" if found.relation else ""
    lines = [_in_context(line, width) for line in found.lines]
    more = [f"More with --offset {offset + top}."] if found.has_more else []
    print_lines([f"{words}{relation} {found.count:,}", *lines, *more])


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
