"""Options of the commands that download."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option


@dataclass(frozen=True)
class Sites:
    output: Annotated[Path, Option(help="The folder to fetch into.")] = Path("downloads")
    mirror: Annotated[
        str, Option(envvar="COTRANS_MIRROR", help="Wikimedia's dump site, or a mirror.")
    ] = "https://dumps.wikimedia.org"
    apertium: Annotated[
        str, Option(envvar="COTRANS_APERTIUM", help="Apertium's address in GitHub's API.")
    ] = "https://api.github.com/repos/apertium"
    freedict_database: Annotated[
        str, Option(envvar="COTRANS_FREEDICT", help="FreeDict's list of releases.")
    ] = "https://freedict.org/freedict-database.json"
    contact: Annotated[
        str, Option(envvar="COTRANS_CONTACT", help="Your address, for the User-Agent.")
    ] = ""


def with_site_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each field of `Sites` as an option, and pass them as the command's first argument."""
    shared = inspect.signature(Sites).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def run(**options: Any) -> None:
        command(Sites(**{name: options.pop(name) for name in shared}), **options)

    run.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    return run
