"""Gather the commands."""

import importlib
import pkgutil
from collections.abc import Sequence
from typing import Annotated

import typer

from cotrans.cli import commands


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
