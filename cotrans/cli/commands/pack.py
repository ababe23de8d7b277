"""cotrans pack"""

import re
from pathlib import Path
from typing import Annotated

import typer

from cotrans.cli.options import (
    DEFAULT_STORE,
    OverwriteOption,
    SourceOption,
    StoreOption,
    TargetOption,
)
from cotrans.errors import CotransError
from cotrans.store import Store

_SIZE = re.compile(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmg])(i?)b?|(b))?", re.A)


def command(
    output: Annotated[Path, typer.Option(help="The file to write, such as en-es.cotrans.")],
    store: StoreOption = DEFAULT_STORE,
    size: Annotated[str, typer.Option(help="The largest size, as in 400MB or 1.5GB.")] = "600MB",
    source: SourceOption = None,
    target: TargetOption = None,
    termbase: Annotated[
        bool, typer.Option("--termbase", help="Include the store's termbase.")
    ] = False,
    licence: Annotated[
        list[Path] | None,
        typer.Option("--licence", "--license", help="A licence file to include. May repeat."),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write a pair's model as one file, which any query opens with --store FILE."""
    from cotrans.api import direction
    from cotrans.packing import write_pack

    opened, languages = Store(store), direction(source, target)
    if len(pairs := list(opened.manifest().models)) == 1 and not (source or target):
        languages = direction(*pairs[0].split("-"))
    notice = write_pack(
        opened,
        output,
        languages,
        parse_size(size),
        with_termbase=termbase,
        licences={f"{n}. {path.name}": _text(path) for n, path in enumerate(licence or [], 1)},
        overwrite=overwrite,
    )
    print(f"{notice}\nWrote {output}, {output.stat().st_size / 1e6:,.1f} MB.")


def _text(path: Path) -> str:
    from cotrans.formats.lines import read_lines

    return "\n".join(text for _, text in read_lines(path))


def parse_size(text: str) -> int:
    """Return bytes. A bare number is of megabytes, unless it is a million or more."""
    if not (found := _SIZE.fullmatch(text.strip().lower())):
        raise CotransError(f"{text!r} is not a size. Give one such as 400MB or 1.5GB.")
    number, prefix, is_binary, is_bytes = float(found[1]), *found.groups()[1:]
    if is_bytes or (not prefix and number >= 1e6):
        return int(number)
    return int(number * (1024 if is_binary else 1000) ** ("kmg".index(prefix or "m") + 1))
