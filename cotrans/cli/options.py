"""Options that several commands share."""

from typing import Annotated

import typer

from cotrans.store import DEFAULT_STORE as DEFAULT_STORE

StoreOption = Annotated[
    str, typer.Option("--store", help="A folder, a URI, or catalog.schema@FOLDER.")
]
LangOption = Annotated[str, typer.Option("--lang", help="A language code, such as en or es.")]
SourceOption = Annotated[str, typer.Option("--from", help="The language of the input.")]
TargetOption = Annotated[str, typer.Option("--to", help="The language of the answers.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
