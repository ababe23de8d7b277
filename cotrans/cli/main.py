"""Run a command, and turn a user's mistake into a short message."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

from cotrans.cli.interrupts import quiet_interrupts
from cotrans.errors import CotransError
from cotrans.extras import naming_extras


def main(arguments: Sequence[str] | None = None) -> None:
    with quiet_interrupts():
        _run(sys.argv[1:] if arguments is None else arguments)


def _run(arguments: Sequence[str]) -> None:
    # Collections while modules load, and the last one at exit, take a fifth of a query's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Imported here, so that Ctrl-C is already caught while they load.
    import logging

    from cotrans.cli.application import application

    # On Windows, a pipe or a file would get the ANSI code page.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    logging.basicConfig(format="%(message)s", stream=sys.stderr)
    logging.getLogger("cotrans").setLevel(logging.INFO)
    try:
        with naming_extras():
            application(arguments)(list(arguments), prog_name="cotrans")
    except (CotransError, OSError) as error:
        sys.exit(f"Error: {error}")
    except SystemExit as stop:
        # Databricks may mark a task that calls sys.exit(0) as failed.
        if stop.code:
            raise
