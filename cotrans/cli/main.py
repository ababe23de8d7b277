"""Gather the commands, and turn a user's mistake into a short message."""

import atexit
import gc
import importlib
import io
import logging
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from cotrans.cli import commands
from cotrans.errors import CotransError


def application(arguments: Sequence[str]) -> typer.Typer:
    """Load only the command that was asked for, since queries must start quickly."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_cotrans)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in names if name in arguments[:1]] or names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cotrans {version('cotrans')}")
        raise typer.Exit


def _cotrans(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Learn how words combine, and translate expressions with that."""


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Collections while modules load, and the last one at exit, take a fifth of a query's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    logging.basicConfig(format="%(message)s", stream=sys.stderr)
    logging.getLogger("cotrans").setLevel(logging.INFO)
    try:
        application(arguments)(list(arguments), prog_name="cotrans")
    except (CotransError, OSError) as error:
        sys.exit(f"Error: {error}")
    except SystemExit as stop:
        # Databricks may mark a task that calls sys.exit(0) as failed.
        if stop.code:
            raise
