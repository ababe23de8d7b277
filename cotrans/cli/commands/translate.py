"""cotrans translate"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.cli.options import (
    DEFAULT_STORE,
    FieldOption,
    JsonOption,
    SourceOption,
    StoreOption,
    TargetOption,
)
from cotrans.cli.printing import print_json, print_lines
from cotrans.errors import CotransError

if TYPE_CHECKING:
    from cotrans.translate import Request, Translation

WeightsOption = Annotated[Path | None, typer.Option(help="The ranker's weights, from refit.")]


def command(
    expressions: Annotated[
        list[str] | None, typer.Argument(help="Quote an expression of several words.")
    ] = None,
    input_file: Annotated[
        str | None,
        typer.Option(
            "--input",
            help="An expression a line, or a table with the column expression, and perhaps "
            "relation and context. - is standard input.",
        ),
    ] = None,
    source: SourceOption = None,
    target: TargetOption = None,
    method: Annotated[
        str, typer.Option(help="best, or the paper's ct, ct-head, ct-dep, add, mult or corpus.")
    ] = "best",
    top: Annotated[int, typer.Option(help="How many candidates to give.")] = 5,
    relation: Annotated[
        str | None, typer.Option(help="The words' relation, such as amod or vobj.")
    ] = None,
    context: Annotated[
        str | None, typer.Option(help="The sentence that the expression is in.")
    ] = None,
    glossary: Annotated[
        str | None, typer.Option(help="A table of your own translations, which come first.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the contexts, and what decided the ranking.")
    ] = False,
    field: FieldOption = None,
    weights: WeightsOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Translate words and phrases, and show each answer's count and example in the corpus."""
    from cotrans.api import Cotrans
    from cotrans.translate import Request

    if not expressions and input_file is None:
        raise CotransError('Give an expression, as in: cotrans translate "hard drugs", or --input.')
    # Bytes that are not UTF-8 reach an argument as surrogates, which cannot be printed.
    typed = (text.encode(errors="replace").decode() for text in expressions or [])
    requests = chain(
        (Request(text, relation, context) for text in typed),
        _read_requests(input_file, relation, context) if input_file else (),
    )
    results = Cotrans(store).translate_all(
        requests,
        source=source,
        target=target,
        method=method,
        top=top,
        glossary=glossary,
        explain=explain,
        weights=weights,
        field=field,
    )
    if as_json:
        print_json(results)
    else:
        print_lines(chain.from_iterable(map(_lines, results)))


def _read_requests(path: str, relation: str | None, context: str | None) -> Iterator["Request"]:
    from cotrans.formats.tabular import Column, read_table
    from cotrans.translate import Request

    columns = [
        Column("expression", ("expressions",)),
        Column("relation", required=False),
        Column("context", ("sentence",), required=False),
    ]
    for row in read_table(path, columns, header_optional=True, gaps=True):
        yield Request(row["expression"], row["relation"] or relation, row["context"] or context)


def _lines(result: "Translation") -> Iterator[str]:
    from cotrans.formats.text import tidy_line

    notes = []
    if result.reading and result.reading["relation"]:
        notes.append("{relation}: {head}, {dependent}".format_map(result.reading))
    if result.compositionality is not None:
        notes.append(f"compositionality {result.compositionality:.2f}")
    yield tidy_line(result.expression[:300]) + (f"  ({'; '.join(notes)})" if notes else "")
    if result.message:
        yield f"  {result.message}"
    if result.related:
        yield f"  Related terms, which are not translations: {', '.join(result.related)}"
    for found in result.contexts or []:
        slot = f"{found['word']} as {found['role']} of {found['relation']}"
        yield f"  {slot}: {', '.join(found['collocates']) or 'no contexts'}"
    width = max((len(candidate.text) for candidate in result.candidates), default=0)
    for place, candidate in enumerate(result.candidates, 1):
        sure = candidate.confidence
        figure = f"score {candidate.score:.3f}" if sure is None else f"confidence {sure:.2f}"
        origin = "" if candidate.origin == "corpus" else f"  from the {candidate.origin}"
        count = f"count {candidate.count}" + (
            f" of {candidate.counted!r}" if candidate.counted else ""
        )
        count += f" in the field {candidate.field}" * bool(candidate.field)
        guessed = f"  unattested: {', '.join(candidate.unattested)}" * bool(candidate.unattested)
        yield f"  {place}. {candidate.text:<{width}}  {figure}  {count}{origin}{guessed}"
        if result.contexts is not None:
            aligned = (f"{w.source} = {w.target or '-'} ({w.by})" for w in candidate.alignment)
            yield f"     {'; '.join(aligned)}"
        if candidate.example and (place == 1 or result.contexts is not None):
            title = f" [{candidate.title}]" if candidate.title else ""
            yield f"     {candidate.example}{title}"
        if candidate.reasons:
            yield "     " + ", ".join(
                f"{name} {push:+.1f}" for name, push in candidate.reasons.items()
            )
