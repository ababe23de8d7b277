"""Options and printing that the sketch, concordance and glossary commands share."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Annotated

import orjson
import typer

PosOption = Annotated[
    str | None, typer.Option(help="NOUN, PROPN, VERB, ADJ or ADV. Default: the likeliest.")
]
RelationOption = Annotated[
    str | None, typer.Option(help="Only this one, such as amod, nmod:of, or nmod for all of those.")
]
RoleOption = Annotated[str | None, typer.Option(help="The word's own role: head or dependent.")]


def print_json(rows: Iterable[object]) -> None:
    print_lines(orjson.dumps(row).decode() for row in rows)


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def aligned(rows: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    """Pad rows into indented columns. `sides` has "<" or ">" for each."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = zip(row, sides, widths, strict=False)
        yield "".join(f"  {cell:{side}{width}}" for cell, side, width in cells).rstrip()
