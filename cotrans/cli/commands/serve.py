"""cotrans serve"""

from typing import Annotated

import typer

from cotrans.cli.options import DEFAULT_STORE, StoreOption


def command(
    store: StoreOption = DEFAULT_STORE,
    host: Annotated[
        str, typer.Option(help="The address to listen on. There is no login.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name by which others reach this machine.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes for lookups. Default: one a core, up to 4.")
    ] = None,
) -> None:
    """Open the workbench and its JSON API over a store."""
    from cotrans.web.server import serve

    serve(store, host, port, allow_host or [], workers)
