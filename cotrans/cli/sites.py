"""Options of the commands that download."""

from pathlib import Path
from typing import Annotated

import typer

DOWNLOADS = Path("downloads")
WIKIMEDIA = "https://dumps.wikimedia.org"
APERTIUM = "https://api.github.com/repos/apertium"
FREEDICT = "https://freedict.org/freedict-database.json"

OutputOption = Annotated[Path, typer.Option(help="The folder to fetch into.")]
MirrorOption = Annotated[
    str, typer.Option(envvar="COTRANS_MIRROR", help="Wikimedia's dump site, or a mirror.")
]
ApertiumOption = Annotated[
    str, typer.Option(envvar="COTRANS_APERTIUM", help="Apertium's address in GitHub's API.")
]
FreedictOption = Annotated[
    str, typer.Option(envvar="COTRANS_FREEDICT", help="FreeDict's list of releases.")
]
ContactOption = Annotated[
    str, typer.Option(envvar="COTRANS_CONTACT", help="Your address, for the User-Agent.")
]
