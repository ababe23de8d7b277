"""Save a lookup's answer where --output says."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cotrans.formats.output import write_output

if TYPE_CHECKING:
    from cotrans.lookup.export.tables import Answer

OutputOption = Annotated[
    Path | None,
    typer.Option(help="Save as .csv, .xlsx or .tsv; a sketch or a difference also as .svg."),
]


def save(answer: "Answer", path: Path, *, overwrite: bool) -> None:
    from cotrans.lookup.export import export, format_of

    write_output(path, export(answer, format_of(path)), overwrite=overwrite)
