"""Print answers as JSON Lines or as columns."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import orjson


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


def printable(argument: str) -> str:
    """Bytes that are not UTF-8 reach an argument as surrogates."""
    return " ".join(argument.encode(errors="replace").decode().split())
