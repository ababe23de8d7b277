"""Options of the commands that write a store. Left out, each comes from the recipe."""

from pathlib import Path
from typing import Annotated

import typer

from cotrans.store import DEFAULT_STORE

ConfOption = Annotated[
    Path | None, typer.Option("--conf", help="A recipe in TOML. Flags override it.")
]
RecipeStoreOption = Annotated[
    str | None,
    typer.Option(
        "--store", help="A folder, a URI, or catalog.schema@FOLDER.", show_default=DEFAULT_STORE
    ),
]
TopOption = Annotated[
    int | None,
    typer.Option(
        "--top", "--top-n", help="Contexts kept for a word, relation and role.", show_default="50"
    ),
]
EngineOption = Annotated[
    str | None,
    typer.Option("--engine", help="The parser: compiled or spacy.", show_default="compiled"),
]
ForceOption = Annotated[
    bool,
    typer.Option(
        "--force",
        help="Accept a corpus of half the last one's size or less, and incomplete or mixed dumps.",
    ),
]
