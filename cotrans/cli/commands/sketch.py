"""cotrans sketch"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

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
    SourceOption,
    StoreOption,
)
from cotrans.cli.printing import aligned, print_json, print_lines
from cotrans.cli.saving import OutputOption, save
from cotrans.errors import CotransError
from cotrans.languages import language_name

if TYPE_CHECKING:
    from cotrans.lookup.sketch import Collocation, Sketch
    from cotrans.lookup.sketch.difference import Difference

GROUPS_ON_SCREEN = 12
LABELS = {"count": "count", "loglik": "loglik", "ppmi": "PPMI", "logdice": "logDice"}


def command(
    word: Annotated[str, typer.Argument(help='Quote several words: "give up".')],
    other: Annotated[str | None, typer.Argument(help="A second word, for the difference.")] = None,
    lang: SourceOption = None,
    to: Annotated[
        str | None, typer.Option(help="Translate collocations into this language.")
    ] = None,
    pos: PosOption = None,
    relation: RelationOption = None,
    role: RoleOption = None,
    sort: Annotated[str, typer.Option(help="logdice, loglik, ppmi or count.")] = "logdice",
    top: Annotated[int, typer.Option(help="Collocates to show in each relation.")] = 10,
    every: Annotated[bool, typer.Option("--all", help="Show every collocate.")] = False,
    groups: Annotated[
        int | None, typer.Option(help="Relations to show. Default: 12, and all in a file or JSON.")
    ] = None,
    min_count: Annotated[
        int | None,
        typer.Option(help="Leave out rarer pairs. Default: 1 to 3, by the word's count."),
    ] = None,
    output: OutputOption = None,
    overwrite: OverwriteOption = False,
    field: FieldOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show a word's collocates by relation, with translations, or against another word's."""
    if other and (to or sort.lower() != "logdice"):
        raise CotransError("A difference compares logDice in one language. Drop --to and --sort.")
    model = cotrans.load(store)
    if every:
        from cotrans.lookup.sketch import MOST_SHOWN

        top, groups = MOST_SHOWN, groups or MOST_SHOWN
        min_count = 1 if min_count is None else min_count
    groups = GROUPS_ON_SCREEN if groups is None and not (as_json or output) else groups
    slots = {"pos": pos, "relation": relation, "role": role}
    options: dict[str, Any] = slots | {"top": top, "groups": groups, "min_count": min_count}
    found: Sketch | Difference
    if other:
        found = model.difference(word, other, lang or "en", field=field, **options)
        lines = _difference_lines(found)
    else:
        found = model.sketch(word, lang, to=to, sort=sort, field=field, **options)
        lines = _sketch_lines(found, sort.strip().lower())
    if output:
        save(found, output, overwrite=overwrite)
    elif as_json:
        print_json(found.rows())
    else:
        print_lines([*lines, *_closing(found)])


def _sketch_lines(sketch: "Sketch", sort: str) -> Iterator[str]:
    word, score = sketch.word, "logdice" if sort == "count" else sort
    others = ", ".join(f"{each.lemma}/{each.pos} {each.count:,}" for each in sketch.other_readings)
    yield f"{word.lemma}/{word.pos} {word.count:,}" + (f"  (also {others})" if others else "")
    for group in sketch.groups:
        yield f"\n{group.heading} ({group.relation})"
        rows = [_cells(found, score) for found in group.collocations]
        yield from aligned([["", "count", LABELS[score]], *rows], "<>><<")


def _cells(found: "Collocation", score: str) -> list[str]:
    cells = [found.collocate, f"{found.count:,}", f"{getattr(found, score):.2f}"]
    if not (best := found.translation):
        return [*cells, found.surface]
    figures = f"confidence {best.confidence:.2f}, count {best.count:,}"
    return [*cells, best.expression, f"{best.text}  ({figures})"]


def _difference_lines(difference: "Difference") -> Iterator[str]:
    words = difference.words
    yield " against ".join(f"{word.lemma}/{word.pos} {word.count:,}" for word in words)
    for group in difference.groups:
        yield f"\n{group.heading} ({group.relation})"
        rows = [["", words[0].lemma, "logDice", words[1].lemma, "logDice"]]
        for found in group.contrasts:
            scores = ["-" if score is None else f"{score:.2f}" for score in found.logdice]
            counts = [f"{count:,}" for count in found.counts]
            rows.append([found.collocate, counts[0], scores[0], counts[1], scores[1]])
        yield from aligned(rows, "<>>>>")


def _closing(found: "Sketch | Difference") -> Iterator[str]:
    yield "" if found.groups else f"No collocates in the {language_name(found.lang)} corpus."
    if found.min_count > 1:
        yield f"Pairs seen under {found.min_count} times are left out: see --min-count."
    if found.has_more:
        yield "There are more relations: see --groups."
